import type { ReactNode } from "react";

export function PreviewSection({ title, children }: { title: string; children: ReactNode }) {
  return (
    <section className="grid grid-cols-1 gap-1">
      <h3 className="truncate text-xs font-medium text-muted">{title}</h3>
      {children}
    </section>
  );
}

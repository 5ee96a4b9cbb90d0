import type { ReactNode } from "react";

type Props = { icon?: ReactNode; title: string; actions?: ReactNode; children?: ReactNode };

/** Says that there is nothing here, and what to do next. */
export function EmptyState({ icon, title, actions, children }: Props) {
  return (
    <div className="mx-auto flex max-w-md flex-col items-center gap-2 px-4 py-12 text-center">
      {icon && <div className="mb-1 rounded-xl border bg-sunken p-3 text-muted [&_svg]:size-5">{icon}</div>}
      <p className="text-base font-semibold">{title}</p>
      {children && <div className="text-muted">{children}</div>}
      {actions && <div className="mt-2 flex flex-wrap justify-center gap-2">{actions}</div>}
    </div>
  );
}

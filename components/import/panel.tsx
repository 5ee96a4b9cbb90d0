import type { ReactNode } from "react";

/** A headed list of `<li>` rows. */
export function Panel({ title, about, children }: { title: string; about?: string; children: ReactNode }) {
  return (
    <section aria-label={title}>
      <h2 className="font-semibold">{title}</h2>
      {about && <p className="text-xs text-muted">{about}</p>}
      <ul className="mt-2 divide-y rounded-lg border bg-raised *:px-3.5 *:py-2.5">{children}</ul>
    </section>
  );
}

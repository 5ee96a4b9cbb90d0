import type { ReactNode } from "react";

type Props = { label: string; columns: string[]; children: ReactNode };

/** A plain table of `<tr>` rows, which scrolls sideways on a narrow screen. */
export function Table({ label, columns, children }: Props) {
  return (
    <div role="group" aria-label={label} tabIndex={0} className="scroll-cue overflow-x-auto">
      <table className="w-full text-left [&_td]:border-t [&_td]:py-2 [&_td]:pr-4 [&_td]:align-top [&_td:last-child]:pr-0">
        <thead>
          <tr>
            {columns.map((column) => (
              <th
                key={column}
                scope="col"
                className="pr-4 pb-2 text-xs font-medium whitespace-nowrap text-muted"
              >
                {column}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>{children}</tbody>
      </table>
    </div>
  );
}

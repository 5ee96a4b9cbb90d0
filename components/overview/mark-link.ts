import { formatCount } from "@/lib/format";
import type { Mark } from "@/lib/overview/overview";
import { searchHref } from "@/lib/routes";

type Place = { row: number; column: number; isFirst: boolean };

/** The attributes of an `<a>` inside `Marks`. */
export function markLink({ count, query }: Mark, label: string, { row, column, isFirst }: Place) {
  return {
    href: searchHref(query),
    "aria-label": `${label}: ${formatCount(count, "thread")}`,
    "data-mark": `${row},${column}`,
    tabIndex: isFirst ? 0 : -1,
  };
}

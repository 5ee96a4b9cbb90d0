import type { Sql } from "@/lib/db/connection";
import { directionOf, sortedPage } from "@/lib/search/run/order";
import { selectThreads } from "@/lib/search/run/select-threads";
import type { SearchRequest } from "@/lib/search/search-request";

export type ExportedQuery = Pick<SearchRequest, "q" | "sort" | "direction">;

/** A read task: every id in order, without the scores and matching lines that a page of results needs. */
export function exportedIds(
  sql: Sql,
  { q = "", sort = "activity", direction, me }: ExportedQuery & { me: string },
) {
  return sortedPage(sql, selectThreads(sql, q, me), sort, directionOf(sort, direction), {
    limit: 0,
    offset: 0,
  });
}

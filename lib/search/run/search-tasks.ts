import type { Sql } from "@/lib/db/connection";
import { DEFAULT_LIMIT, type SearchRequest } from "@/lib/search/search-request";
import type { MatchingLine } from "@/lib/search/search-result";
import { countFacets } from "./facets";
import { idList } from "./id-list";
import { matchingLines } from "./matching-lines";
import { directionOf, rankedPage, sortedPage } from "./order";
import { score } from "./rank";
import { countOf, idsFrom, selectThreads } from "./select-threads";

/** A page of a search, as thread ids. `idsOnly` spares the work of finding the lines that matched. */
export function search(sql: Sql, request: SearchRequest & { me: string; idsOnly?: boolean }) {
  const { q = "", me, limit = DEFAULT_LIMIT, offset = 0 } = request;
  const selection = selectThreads(sql, q, me);
  const { hits, notes } = selection;
  const hasWords = hits.some(({ criterion }) => criterion.type === "words" && criterion.column !== "author");
  const sort = request.sort ?? (hasWords ? "relevance" : "activity");
  const direction = directionOf(sort, request.direction);
  const total = countOf(sql, selection);
  const scores = hits.length > 0 && total > offset ? score(sql, hits) : null;
  const ids =
    sort === "relevance" && scores && selection.ids
      ? rankedPage(sql, selection.ids, scores.threads, { limit, offset })
      : sortedPage(sql, selection, sort, direction, { limit, offset });
  return {
    total,
    ids,
    lines:
      scores && !request.idsOnly
        ? matchingLines(sql, ids, hits, scores.messages)
        : new Map<number, MatchingLine>(),
    next: offset + ids.length < total ? offset + ids.length : null,
    sort,
    direction,
    notes,
    ...(request.facets && countFacets(sql, selection, total)),
  };
}

export function threadIds(sql: Sql, { q, me }: { q: string; me: string }): number[] {
  const { ids, source } = selectThreads(sql, q, me);
  return ids ?? idList(sql, idsFrom(source)).sort((a, b) => a - b);
}

export function counts(sql: Sql, { queries, me }: { queries: string[]; me: string }): number[] {
  return queries.map((query) => countOf(sql, selectThreads(sql, query, me)));
}

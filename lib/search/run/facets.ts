import type { Sql } from "@/lib/db/connection";
import { queryTerm } from "@/lib/routes";
import type { Clause } from "@/lib/search/query/criterion";
import type { Facet, Facets } from "@/lib/search/search-result";
import { seriesPattern } from "@/lib/search/version-order";
import { STATUSES } from "@/lib/triage/vocabulary";
import { sortedPage } from "./order";
import { threadsAmong, type Selection } from "./select-threads";

/** With more results than this, only `CAPPED_TO` of them are counted. */
export const MAX_EXACT_FACETS = 50_000;
const CAPPED_TO = 10_000;
const MAX_VALUES = 30;

type Column = (string | null)[];

function tally(values: Column): Map<string, number> {
  const counts = new Map<string, number>();
  for (const value of values) if (value !== null) counts.set(value, (counts.get(value) ?? 0) + 1);
  return counts;
}

function facet(field: string, counts: Map<string, number>, label = (value: string) => value): Facet {
  return [...counts]
    .sort(([a, countA], [b, countB]) => countB - countA || a.localeCompare(b))
    .slice(0, MAX_VALUES)
    .map(([value, count]) => ({ value: label(value), count, term: queryTerm(field, value) }));
}

/** By series, from each thread's `product=version`. */
export function versionFacet(runs: Column): Facet {
  const counts = new Map<string, number>();
  for (const [run, count] of tally(runs)) {
    const series = run.replace(/(?<==).*/s, seriesPattern);
    counts.set(series, (counts.get(series) ?? 0) + count);
  }
  return facet("runs", counts, (series) => series.replace("=", " ").replace(/\.\*$/, ""));
}

/** One pass over the threads. Counting here is quicker than GROUP BY, which would sort them for each facet. */
function countAll(sql: Sql, source: Clause): Facets {
  const gather = (column: string) => `json_group_array(${column}) FILTER (WHERE ${column} IS NOT NULL)`;
  const row = sql.get<Record<keyof Facets, string>>(
    `SELECT ${gather("t.status")} AS status, ${gather("t.list")} AS list, ${gather("t.symptom")} AS symptom,
       ${gather("t.product || '=' || t.version")} AS version,
       (SELECT json_group_array(tag) FROM ThreadComponent WHERE threadId IN (SELECT t.id FROM ${source.text}))
         AS component
     FROM ${source.text}`,
    ...source.values,
    ...source.values,
  );
  const column = (name: keyof Facets) => JSON.parse(row?.[name] ?? "[]") as Column;
  const counts = (name: keyof Facets) => tally(column(name));
  return {
    status: statusFacet(counts("status")),
    component: facet("component", counts("component")),
    list: facet("list", counts("list")),
    version: versionFacet(column("version")),
    symptom: facet("symptom", counts("symptom")),
  };
}

function statusFacet(counts: Map<string, number>): Facet {
  const found = facet("status", counts);
  return STATUSES.flatMap((status) => found.filter(({ value }) => value === status));
}

export function countFacets(
  sql: Sql,
  selection: Selection,
  total: number,
): { facets: Facets; facetsCapped: boolean } {
  const { source, ids } = selection;
  if (total <= MAX_EXACT_FACETS) return { facets: countAll(sql, source), facetsCapped: false };
  const some =
    ids?.slice(-CAPPED_TO) ?? sortedPage(sql, selection, "activity", "desc", { limit: CAPPED_TO, offset: 0 });
  const statuses = sql.get<Record<string, number>>(
    `SELECT ${STATUSES.map((status) => `count(*) FILTER (WHERE t.status = '${status}') AS "${status}"`).join(", ")}
     FROM ${source.text}`,
    ...source.values,
  );
  const status = statusFacet(new Map(Object.entries(statuses ?? {}).filter(([, count]) => count > 0)));
  return {
    facets: { ...countAll(sql, threadsAmong(some.sort((a, b) => a - b))), status },
    facetsCapped: true,
  };
}

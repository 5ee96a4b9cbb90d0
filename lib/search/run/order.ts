import type { Sql } from "@/lib/db/connection";
import { versionsRun } from "@/lib/search/fields/version-fields";
import { clause, type Clause } from "@/lib/search/query/criterion";
import type { Direction, Sort } from "@/lib/search/search-request";
import { STATUSES } from "@/lib/triage/vocabulary";
import { idList } from "./id-list";
import type { Selection } from "./select-threads";

export type Page = { limit: number; offset: number };

type Order = { key: string | ((sql: Sql) => Clause); direction: Direction };

/** Sorts by a value's place in a list that was put in order here, where SQL's own order is wrong. */
const placeIn = (list: readonly string[], value: string) =>
  clause(`instr(?, char(10) || ${value} || char(10))`, `\n${list.join("\n")}\n`);

const ORDERS: Record<Sort, Order> = {
  newest: { key: "t.startedAt", direction: "desc" },
  oldest: { key: "t.startedAt", direction: "asc" },
  // Where nothing can be ranked, all are equal and the latest comes first.
  relevance: { key: "t.lastActivityAt", direction: "desc" },
  activity: { key: "t.lastActivityAt", direction: "desc" },
  started: { key: "t.startedAt", direction: "desc" },
  status: { key: () => placeIn(STATUSES, "t.status"), direction: "asc" },
  subject: { key: "t.subject COLLATE NOCASE", direction: "asc" },
  component: {
    key: "(SELECT tag FROM ThreadComponent WHERE threadId = t.id ORDER BY confirmed DESC, rank LIMIT 1)",
    direction: "asc",
  },
  signature: { key: "coalesce(t.topFrame, t.topError) COLLATE NOCASE", direction: "asc" },
  version: {
    key: (sql) =>
      placeIn(
        versionsRun(sql).map(({ product, version }) => `${product} ${version}`),
        "t.product || ' ' || t.version",
      ),
    direction: "asc",
  },
  list: { key: "t.list COLLATE NOCASE", direction: "asc" },
  replies: { key: "t.messageCount", direction: "desc" },
  reporter: { key: "t.reporter COLLATE NOCASE", direction: "asc" },
  assignee: { key: "t.assignee COLLATE NOCASE", direction: "asc" },
};

/** `newest`, `oldest` and `relevance` say their own direction. */
export function directionOf(sort: Sort, asked?: Direction): Direction {
  const isFixed = sort === "newest" || sort === "oldest" || sort === "relevance";
  return (isFixed ? undefined : asked) ?? ORDERS[sort].direction;
}

/** A page of thread ids. What is unknown comes last in both directions, and the id breaks ties. */
export function sortedPage(
  sql: Sql,
  { source }: Selection,
  sort: Sort,
  direction: Direction,
  page: Page,
): number[] {
  const { key } = ORDERS[sort];
  const by = typeof key === "string" ? clause(key) : key(sql);
  const ties = by.text.endsWith("At") ? `t.id ${direction}` : "t.lastActivityAt DESC, t.id DESC";
  const text = `SELECT t.id FROM ${source.text} ORDER BY ${by.text} ${direction} NULLS LAST, ${ties} LIMIT ? OFFSET ?`;
  return idList(sql, clause(text, ...source.values, ...by.values, page.limit || -1, page.offset));
}

/** A page of thread ids by score, and among equals by their last activity. */
export function rankedPage(sql: Sql, ids: number[], scores: Float64Array, { limit, offset }: Page): number[] {
  const scoreOf = (id: number) => scores[id] ?? 0;
  const lowest =
    limit === 0
      ? 0
      : (Float64Array.from(ids, scoreOf)
          .sort()
          .at(-(offset + limit)) ?? 0);
  const contenders = ids.filter((id) => scoreOf(id) >= lowest).map((id) => `"${id}":${scoreOf(id)}`);
  const text = `SELECT t.id FROM json_each(?) scored CROSS JOIN Thread t ON t.id = CAST(scored.key AS INTEGER)
    ORDER BY scored.value DESC, t.lastActivityAt DESC, t.id DESC LIMIT ? OFFSET ?`;
  return idList(sql, clause(text, `{${contenders.join(",")}}`, limit || -1, offset));
}

import { selectRows } from "@/lib/db/bulk";
import type { Sql } from "@/lib/db/connection";
import { groupBy } from "@/lib/group-by";
import { queryTerm } from "@/lib/routes";
import { versionFacet } from "@/lib/search/run/facets";
import { threadsAmong } from "@/lib/search/run/select-threads";
import { versionOrder } from "@/lib/search/version-order";
import type { Resolution, Status } from "@/lib/triage/vocabulary";
import type { Summary } from "./browse-result";

type Row = {
  id: number;
  status: Status;
  resolution: Resolution | null;
  startedAt: number | null;
  run: string | null;
};

const COLUMNS = {
  id: "t.id",
  status: "t.status",
  resolution: "t.resolution",
  startedAt: "t.startedAt",
  run: "t.product || '=' || t.version",
};

function summaryOf(query: string, rows: Row[]): Summary {
  const starts = Float64Array.from(rows.flatMap(({ startedAt }) => startedAt ?? [])).sort();
  const time = (ms?: number) => (ms === undefined ? null : new Date(ms).toISOString());
  const outcomes = [...groupBy(rows, ({ status, resolution }) => resolution ?? status).values()].map(
    (group) => {
      const [{ status, resolution }] = group;
      const term = resolution ? queryTerm("resolution", resolution) : queryTerm("status", status);
      return { status, resolution, count: group.length, term };
    },
  );
  return {
    query,
    threads: rows.length,
    firstSeenAt: time(starts[0]),
    lastSeenAt: time(starts.at(-1)),
    versions: versionFacet(rows.flatMap(({ run }) => run ?? [])).sort((a, b) =>
      versionOrder(a.value, b.value),
    ),
    outcomes: outcomes.sort((a, b) => Number(!a.resolution) - Number(!b.resolution) || b.count - a.count),
  };
}

/** Reads these threads once, and then tells when any set of them was seen, in which versions, and how it ended. */
export function summariser(
  sql: Sql,
  threadIds: Iterable<number>,
): (query: string, ids: Iterable<number>) => Summary {
  const { text, values } = threadsAmong([...new Set(threadIds)].sort((a, b) => a - b));
  const rows = new Map(selectRows<Row>(sql, COLUMNS, `FROM ${text}`, ...values).map((row) => [row.id, row]));
  return (query, ids) =>
    summaryOf(
      query,
      [...ids].flatMap((id) => rows.get(id) ?? []),
    );
}

import type { Sql } from "@/lib/db/connection";
import type { Clause } from "@/lib/search/query/criterion";

/** A statement's column `id`. One JSON value crosses from the driver many times faster than as many rows. */
export function idList(sql: Sql, { text, values }: Clause): number[] {
  const row = sql.get<{ ids: string }>(`SELECT json_group_array(id) AS ids FROM (${text})`, ...values);
  return JSON.parse(row?.ids ?? "[]") as number[];
}

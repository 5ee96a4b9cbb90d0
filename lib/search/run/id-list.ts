import { selectValues } from "@/lib/db/bulk";
import type { Sql } from "@/lib/db/connection";
import type { Clause } from "@/lib/search/query/criterion";

/** A statement's column `id`, in the statement's order. */
export function idList(sql: Sql, { text, values }: Clause): number[] {
  return selectValues<number>(sql, "id", `FROM (${text})`, ...values);
}

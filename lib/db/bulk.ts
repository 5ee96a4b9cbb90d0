// Many rows in few calls, since libsql's cost is by the call and by the row that it hands over.
import type { Sql, SqlValue } from "@/lib/db/connection";

/** For `WHERE id IN ${LIST}`, with `asList(ids)` as its one bound value. */
export const LIST = "(SELECT value FROM json_each(?))";

export function asList(values: Iterable<unknown>): string {
  return JSON.stringify([...values]);
}

/** `columns` gives each field's SQL expression, and `from` the rest of the query. No blobs, and no set order. */
export function selectRows<Row>(
  sql: Sql,
  columns: Record<keyof Row, string>,
  from: string,
  ...values: SqlValue[]
): Row[] {
  const fields = Object.entries<string>(columns).map(([name, expression]) => `'${name}', ${expression}`);
  return selectValues<Row>(sql, `json_object(${fields.join(", ")})`, from, ...values);
}

export function selectValues<Value>(sql: Sql, column: string, from: string, ...values: SqlValue[]): Value[] {
  const row = sql.get<{ list: string }>(`SELECT json_group_array(${column}) AS list ${from}`, ...values);
  return JSON.parse(row?.list ?? "[]") as Value[];
}

/** Few sizes, so that few statements are prepared. */
const ROWS_PER_INSERT = [64, 16, 4, 1];

/** `insert` is the statement up to its table. All rows have the same fields. */
export function insertRows(sql: Sql, insert: string, rows: Record<string, SqlValue>[]): void {
  const columns = Object.keys(rows[0] ?? {});
  const slots = `(${columns.map(() => "?").join(", ")})`;
  let next = 0;
  for (const size of ROWS_PER_INSERT) {
    if (rows.length - next < size) continue;
    const statement = `${insert} (${columns.join(", ")}) VALUES ${Array(size).fill(slots).join(", ")}`;
    for (; rows.length - next >= size; next += size) {
      const values: SqlValue[] = [];
      for (const row of rows.slice(next, next + size))
        for (const column of columns) values.push(row[column] ?? null);
      sql.run(statement, ...values);
    }
  }
}

/** The id that the table would give its next row. No id is ever used again. */
export function nextId(sql: Sql, table: string): number {
  return (sql.get<{ seq: number }>("SELECT seq FROM sqlite_sequence WHERE name = ?", table)?.seq ?? 0) + 1;
}

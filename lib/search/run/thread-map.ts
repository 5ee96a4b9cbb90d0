import type { Sql } from "@/lib/db/connection";

/** Past this share of all messages, reading the whole narrow index is cheaper than looking each one up. */
const SCAN_SHARE = 0.15;

/** Which thread each message is in. Learnt as searches ask, and kept until the database changes. */
export class ThreadMap {
  private static readonly known = new WeakMap<Sql, ThreadMap>();

  /** By message id; 0 where it has not been asked for. */
  readonly threadOf: Int32Array;
  /** One more than the highest thread id. */
  readonly threadSlots: number;

  private constructor(
    private readonly sql: Sql,
    private readonly version: string,
  ) {
    const highest = (table: string) =>
      sql.get<{ id: number | null }>(`SELECT max(id) AS id FROM ${table}`)?.id ?? 0;
    this.threadOf = new Int32Array(highest("Message") + 1);
    this.threadSlots = highest("Thread") + 1;
  }

  static of(sql: Sql): ThreadMap {
    const version = JSON.stringify([sql.get("PRAGMA data_version"), sql.get("SELECT total_changes()")]);
    const known = ThreadMap.known.get(sql);
    if (known?.version === version) return known;
    const map = new ThreadMap(sql, version);
    ThreadMap.known.set(sql, map);
    return map;
  }

  threadsOf(messageIds: number[]): Set<number> {
    this.learn(messageIds);
    return new Set(messageIds.map((id) => this.threadOf[id] ?? 0));
  }

  learn(messageIds: number[]): void {
    const unknown = messageIds.filter((id) => this.threadOf[id] === 0);
    if (unknown.length === 0) return;
    const select = "SELECT json_group_array(m.id) AS messages, json_group_array(m.threadId) AS threads";
    type Row = { messages: string; threads: string };
    const row =
      unknown.length > this.threadOf.length * SCAN_SHARE
        ? this.sql.get<Row>(`${select} FROM Message m`)
        : this.sql.get<Row>(
            `${select} FROM json_each(?) wanted CROSS JOIN Message m ON m.id = wanted.value`,
            JSON.stringify(unknown),
          );
    const threads = JSON.parse(row?.threads ?? "[]") as number[];
    (JSON.parse(row?.messages ?? "[]") as number[]).forEach((id, index) => {
      this.threadOf[id] = threads[index] ?? 0;
    });
  }
}

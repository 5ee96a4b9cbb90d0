import type { Compilable, Expression, RawBuilder } from "kysely";
import { splitBody } from "@/lib/analysis/index/index-entry";
import { inflections } from "@/lib/analysis/index/inflections";
import { MAX_CHARACTERS, type ComparedMessage } from "@/lib/analysis/match/wording";
import { markReporter } from "@/lib/analysis/outcomes/reporter";
import { inThreadOrder } from "@/lib/analysis/identity/message-order";
import type { Analysis } from "@/lib/model/messages/analysis";
import type { TermKind } from "@/lib/model/search/criterion";
import type { Sql } from "@/lib/store/db/connection";
import { list, prebuilt, query, raw, rawQuery } from "@/lib/store/db/query";
import { HEADERS } from "@/lib/store/threads/messages";
import { indexed } from "./hits";
import { ThreadTable } from "./thread-table";

/** Counting stops here, and the rest is estimated, so that a common word costs no more than a rare one. */
const MAX_COUNTED = 1500;
/** A small archive is no guide to what is rare, so it is taken as the start of one of this size. */
const SMALLEST_ARCHIVE = 2000;
/** Counts are kept until the archive has changed by this share. */
const STALE_SHARE = 0.02;
const COUNTS_KEPT = 50_000;

const matchAnyForm = (word: string): string =>
  inflections(word)
    .map((form) => `"${form}"`)
    .join(" OR ");

type Counted = { found: number; last: number };

const countOf = (ids: Expression<{ id: number }>) =>
  rawQuery<Counted>`SELECT count(*) AS found, max(id) AS last FROM (SELECT id FROM ${ids} LIMIT ${MAX_COUNTED})`;

const countWithForms = prebuilt((forms: RawBuilder<string>) => countOf(indexed(forms)));

// The weights are those of subject, author, own words and quotes. The limit keeps bm25 out of the aggregate.
const relevanceOfForms = prebuilt((forms: RawBuilder<string>, limit: RawBuilder<number>) =>
  indexed(forms)
    .select(raw<number>`-bm25(MessageIndex, 2, 0, 1, 0.2)`.as("relevance"))
    .limit(limit),
);

function withTerm(kind: TermKind, name: string, value?: string) {
  const terms = query.selectFrom("Term").select("id").where("kind", "=", kind).where("name", "=", name);
  const wanted = value === undefined ? terms : terms.where("value", "=", value);
  return query.selectFrom("Finding").select("messageId as id").where("termId", "in", wanted);
}

/** How rare words and terms are in the archive, from 0 (in every message) to 1 (in none). */
export class MatchIndex {
  private static readonly known = new WeakMap<Sql, MatchIndex>();
  private readonly counts = new Map<string, number>();

  private constructor(
    private readonly sql: Sql,
    private readonly messages: number,
  ) {}

  static of(sql: Sql): MatchIndex {
    const messages = ThreadTable.of(sql).threadOf.length - 1;
    const known = MatchIndex.known.get(sql);
    if (
      known &&
      known.counts.size < COUNTS_KEPT &&
      Math.abs(messages - known.messages) <= messages * STALE_SHARE
    )
      return known;
    const rarity = new MatchIndex(sql, messages);
    MatchIndex.known.set(sql, rarity);
    return rarity;
  }

  /** A count of 0 is not kept: the next message may hold the word. */
  private count(key: string, counting: () => Compilable<Counted>): number {
    const known = this.counts.get(key);
    if (known) return known;
    const { found = 0, last = 1 } = this.sql.get(counting()) ?? {};
    const count = found < MAX_COUNTED ? found : Math.max(found, (found * this.messages) / last);
    this.counts.set(key, count);
    return count;
  }

  private scaled(count: number): number {
    const size = Math.max(this.messages, SMALLEST_ARCHIVE);
    return Math.max(0, Math.log((size + 1) / (count + 1))) / Math.log(size + 1);
  }

  messagesWithWord(word: string): number {
    return this.count(word, () => countWithForms(matchAnyForm(word)));
  }

  ofWord(word: string): number {
    return this.scaled(this.messagesWithWord(word));
  }

  /** Of any value, unless one is given. */
  ofTerm(kind: TermKind, name: string, value?: string): number {
    return this.scaled(
      this.count([kind, name, value].join("\n"), () => countOf(withTerm(kind, name, value))),
    );
  }

  holdersOfTerm(limit: number, kind: TermKind, name: string, value?: string): number[] {
    return this.sql.column(withTerm(kind, name, value).limit(limit));
  }

  holdersOfWord(limit: number, word: string) {
    return this.sql.many(relevanceOfForms(matchAnyForm(word), limit));
  }

  threadsOf(messageIds: number[]): Int32Array {
    const table = ThreadTable.of(this.sql);
    table.learnThreadsOf(messageIds);
    return table.threadOf;
  }
}

const FIRST_MESSAGES = 5;
const MAX_MESSAGES = 8;

const messagesOf = prebuilt((threadId: RawBuilder<number>) =>
  query.selectFrom("Message").select(HEADERS).where("threadId", "=", threadId),
);

const contentOf = prebuilt((messageId: RawBuilder<number>) =>
  query
    .selectFrom("MessageContent")
    .select(["analysis", raw<string>`substr(body, 1, ${2 * MAX_CHARACTERS})`.as("body")])
    .where("messageId", "=", messageId),
);

/** A thread's first messages, where the problem is told and mostly answered, and some of `alsoIds`. */
export function loadReport(sql: Sql, threadId: number, alsoIds: number[] = []): ComparedMessage[] {
  const ordered = inThreadOrder(sql.many(messagesOf(threadId)));
  const firstIds = ordered.slice(0, FIRST_MESSAGES).map(({ id }) => id);
  const wanted = [...new Set([...firstIds, ...alsoIds])].slice(0, MAX_MESSAGES);
  const read = ordered.flatMap((message) => {
    // One by one, since `many` would escape these long texts as JSON and parse them back.
    const content = wanted.includes(message.id) && sql.get(contentOf(message.id));
    return content
      ? Object.assign(message, { body: content.body, analysis: JSON.parse(content.analysis) as Analysis })
      : [];
  });
  return markReporter(read).messages;
}

const BEST_CURED = 5;

/** The few threads with one of these signatures that are likeliest to hold a cure. */
export function threadsWithBestRemedy(sql: Sql, signatures: string[]): number[] {
  const decided = (kind: string) =>
    raw`EXISTS (SELECT 1 FROM Decision WHERE threadId = Thread.id AND +kind = ${kind})`;
  return sql.column(
    query
      .selectFrom("Thread")
      .select("id")
      .where("signature", "in", list(new Set(signatures)))
      .where(raw`+redirectToId`, "is", null)
      .orderBy(decided("link"), "desc")
      .orderBy(decided("workaround"), "desc")
      .orderBy(raw`EXISTS (SELECT 1 FROM Issue WHERE messageId = Thread.anchorMessageId)`, "desc")
      .orderBy(raw`status = 'resolved'`, "desc")
      .orderBy(raw`outcome IS 'solved'`, "desc")
      .orderBy(raw`outcome IS 'answered'`, "desc")
      .orderBy("startedAt", "desc")
      .limit(BEST_CURED),
  );
}

/** The address of the first of a thread's messages that has one. */
export function publicAddress(sql: Sql, threadId: number): string | null {
  const messages = query.selectFrom("Message").select("url").where("threadId", "=", threadId);
  return sql.get(messages.where("url", "is not", null).orderBy("date").orderBy("id").limit(1))?.url ?? null;
}

const MAX_ANSWER_LENGTH = 600;

/** The start of what a message's writer wrote themselves. */
export function loadAnswer(sql: Sql, messageId: number) {
  const row = sql.get(
    query
      .selectFrom("Message")
      .innerJoin("MessageContent", "messageId", "id")
      .select(["authorName", "url", "body", raw<string>`analysis -> 'segments'`.as("segments")])
      .where("id", "=", messageId),
  );
  if (!row) return null;
  const { own } = splitBody(row.body, JSON.parse(row.segments) as Analysis["segments"]);
  const text = own
    .join("\n")
    .replace(/\n\s*\n/g, "\n\n")
    .trim();
  const start =
    text.length > MAX_ANSWER_LENGTH ? `${text.slice(0, MAX_ANSWER_LENGTH).replace(/\s+\S*$/, "")} …` : text;
  return { author: row.authorName, text: start, url: row.url };
}

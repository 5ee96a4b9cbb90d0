// The index names a few dozen threads that could be the one, and only those are read and compared.
import type { Sql } from "@/lib/db/connection";
import { clause } from "@/lib/search/query/criterion";
import { idList } from "@/lib/search/run/id-list";
import { ThreadMap } from "@/lib/search/run/thread-map";
import type { TermKind } from "@/lib/search/term";
import type { WeightedWord } from "./compare-words";
import type { Profile } from "./profile";
import { matchAnyForm, type Rarity } from "./rarity";
import { synonymsOf } from "./stems";

const THREADS_BY_TERMS = 25;
const THREADS_BY_WORDS = 35;
const MESSAGES_PER_TERM = 400;
const MESSAGES_BY_WORDS = 200;
const TOP_FRAMES = 6;
/** The rarest words are asked for until their messages add up to this, which bounds the time at any size. */
const MOST_POSTINGS = 15_000;
const MOST_WORDS = 48;

type Lookup = { kind: TermKind; name: string; value?: string; weight: number };

function lookupsOf({ traces, errors, help, settings }: Profile): Lookup[] {
  return [
    ...traces.flatMap((frames) =>
      frames
        .slice(0, TOP_FRAMES)
        .map(({ name }, depth): Lookup => ({ kind: "frame", name, weight: 1 / (depth + 1) })),
    ),
    ...errors.map(({ masked, strength }): Lookup => ({
      kind: "error",
      name: masked,
      weight: 1.5 * strength,
    })),
    ...help.map(({ file, topic }): Lookup => ({ kind: "help", name: file, value: topic, weight: 0.5 })),
    ...settings.map(({ kind, name, value }): Lookup => ({ kind, name, value, weight: 0.2 })),
  ];
}

function messagesByTerms(sql: Sql, report: Profile, rarity: Rarity): number[] {
  const scores = new Map<number, number>();
  for (const { kind, name, value, weight } of lookupsOf(report)) {
    const holders = clause(
      `SELECT messageId AS id FROM Term CROSS JOIN Finding ON termId = Term.id
       WHERE kind = ?1 AND name = ?2 AND (?3 IS NULL OR value = ?3) LIMIT ${MESSAGES_PER_TERM}`,
      ...[kind, name, value ?? null],
    );
    const gain = weight * rarity.ofTerm(kind, name, value);
    for (const id of new Set(idList(sql, holders))) scores.set(id, (scores.get(id) ?? 0) + gain);
  }
  return [...scores].sort(([, a], [, b]) => b - a).map(([id]) => id);
}

function messagesByWords(sql: Sql, words: WeightedWord[], rarity: Rarity): number[] {
  const wanted = new Set([
    ...words.map(({ written }) => written),
    ...words.flatMap(({ stem }) => synonymsOf(stem)),
  ]);
  const asked: string[] = [];
  let postings = 0;
  for (const word of wanted) {
    const count = rarity.messagesWithWord(word);
    if (count === 0 || postings + count > MOST_POSTINGS) continue;
    postings += count;
    if (asked.push(matchAnyForm(word)) === MOST_WORDS) break;
  }
  if (asked.length === 0) return [];
  // The weights are those of subject, author, own words and quotes.
  const ranked = `SELECT rowid AS id FROM MessageIndex WHERE MessageIndex MATCH ?
    ORDER BY bm25(MessageIndex, 2, 0, 1, 0.2) LIMIT ${MESSAGES_BY_WORDS}`;
  return idList(sql, clause(ranked, asked.join(" OR ")));
}

/** Thread ids, each with the messages that brought it up. */
export function findCandidates(
  sql: Sql,
  report: Profile,
  words: WeightedWord[],
  rarity: Rarity,
): Map<number, number[]> {
  const threads = ThreadMap.of(sql);
  const candidates = new Map<number, number[]>();
  function admit(messageIds: number[], most: number): void {
    threads.learn(messageIds);
    const limit = candidates.size + most;
    for (const messageId of messageIds) {
      const threadId = threads.threadOf[messageId];
      if (!threadId) continue;
      if (candidates.has(threadId)) candidates.get(threadId)?.push(messageId);
      else if (candidates.size < limit) candidates.set(threadId, [messageId]);
    }
  }
  admit(messagesByTerms(sql, report, rarity), THREADS_BY_TERMS);
  admit(messagesByWords(sql, words, rarity), THREADS_BY_WORDS);
  return candidates;
}

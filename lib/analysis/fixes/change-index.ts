import type { HistoryIndex, PullRef } from "@/lib/analysis/history/history-index";
import { type Change, type Changes, FIELDS } from "@/lib/model/upstream/changes";

const FIELD_BITS = FIELDS.length;

/** A posting holds a change's position, and a bit for each of `FIELDS` that has the term. */
export const positionIn = (posting: number): number => posting >> FIELD_BITS;
export const fieldsIn = (posting: number): number => posting & ((1 << FIELD_BITS) - 1);

/** The fields in which one change has a term, from that term's postings. 0 if it lacks the term. */
export function fieldsAt(postings: number[], position: number): number {
  for (let low = 0, high = postings.length; low < high;) {
    const middle = (low + high) >> 1;
    const posting = postings[middle] ?? 0;
    if (positionIn(posting) === position) return fieldsIn(posting);
    if (positionIn(posting) < position) low = middle + 1;
    else high = middle;
  }
  return 0;
}

/** Lines of `term posting posting …`, sorted. Text needs no parsing on load, and a fifth of a Map's memory. */
export function encodePostings(termsByChange: Set<string>[][]): string {
  const lists = new Map<string, number[]>();
  termsByChange.forEach((fields, change) => {
    const bits = new Map<string, number>();
    fields.forEach((terms, field) =>
      terms.forEach((term) => bits.set(term, (bits.get(term) ?? 0) | (1 << field))),
    );
    for (const [term, mask] of bits) {
      const list = lists.get(term) ?? [];
      if (list.push((change << FIELD_BITS) | mask) === 1) lists.set(term, list);
    }
  });
  const lines = [...lists].map(
    ([term, list]) => `${term} ${list.map((one) => one.toString(36)).join(" ")}\n`,
  );
  return lines.sort().join("");
}

/** A clone's PRs, with what they say and change, and which releases hold them. */
export class ChangeIndex {
  readonly changes: Change[];
  /** Each mask's binary digits, the lowest bit first. */
  private readonly masks: string[];

  constructor(
    readonly history: HistoryIndex,
    private readonly stored: Changes,
  ) {
    this.changes = stored.changes;
    this.masks = stored.masks.map((mask) => [...BigInt(`0x${mask}`).toString(2)].reverse().join(""));
  }

  postingsOf(term: string): number[] {
    return this.digitsOf(term).map((digits) => Number.parseInt(digits, 36));
  }

  /** The number of changes that have the term. */
  countOf = (term: string): number => this.digitsOf(term).length;

  private digitsOf(term: string): string[] {
    const { postings } = this.stored;
    const key = `${term} `;
    for (let low = 0, high = postings.length; low < high;) {
      const middle = (low + high) >> 1;
      const start = middle === 0 ? 0 : postings.lastIndexOf("\n", middle - 1) + 1;
      const end = postings.indexOf("\n", middle);
      const found = postings.slice(start, start + key.length);
      if (found < key) low = end + 1;
      else if (found > key) high = start;
      else return postings.slice(start + key.length, end).split(" ");
    }
    return [];
  }

  refOf = ({ formerRepo, number }: Change) => ({ repo: formerRepo ?? this.history.repo, number });

  find = ({ repo, number }: PullRef): Change | undefined =>
    this.changes.find((change) => change.number === number && this.refOf(change).repo === repo);

  filesOf = ({ files }: Change): string[] => files.map((file) => this.stored.paths[file] ?? "");

  /** Whether the release or branch that has this bit holds all of the change. */
  holds = (bit: number, { heldBy }: Change): boolean => this.masks[heldBy]?.[bit] === "1";

  /** The series that took it as a backport, and did not merely branch off later. */
  backportedTo(change: Change): string[] {
    const { series, tipOf, forkedAt } = this.history;
    return series
      .filter((one) => this.holds(tipOf(one), change) && forkedAt(one) < change.mergedAt)
      .map(({ name }) => name);
  }
}

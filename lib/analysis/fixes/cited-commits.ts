// Dates a report that has no date, such as a paste, by the commits that it names.
import type { ExaminedReport } from "@/lib/model/diagnosis/report";
import type { ChangeIndex } from "./change-index";

/** Alone, or as `git describe` writes it. With no letter it is a number, and after `0x` an address. */
export const HASH = /(?:\b|(?<=-g))(?=\d{0,39}[a-f])(?=[a-f]{0,39}\d)(?:[\da-f]{40}|[\da-f]{7,12})\b/g;
const MAX_SEARCHED_CHARS = 10_000;
/** Each costs a pass over the commits of every clone. */
const MAX_HASHES = 4;

function mergedAt(index: ChangeIndex, hash: string): number[] {
  const commit = index.history.commit(hash);
  if (!commit) return [];
  const pulls = index.history
    .changesOf(commit.hash)
    .flatMap(({ repo, number }) => (number ? (index.find({ repo, number })?.mergedAt ?? []) : []));
  return [commit.committedAt.getTime() / 1000, ...pulls];
}

/**
 * When the newest commit that the report names was merged, in seconds. It may be the reporter's build, a submodule of it,
 * the commit that broke it or a link to the source. The report is no older, and seldom much newer.
 */
export function newestCitedCommit(indexes: ChangeIndex[], { messages }: ExaminedReport): number | undefined {
  const hashes = [...new Set(messages[0]?.body.slice(0, MAX_SEARCHED_CHARS).match(HASH))].slice(
    0,
    MAX_HASHES,
  );
  const times = hashes.flatMap((hash) => indexes.flatMap((index) => mergedAt(index, hash)));
  return times.length > 0 ? Math.max(...times) : undefined;
}

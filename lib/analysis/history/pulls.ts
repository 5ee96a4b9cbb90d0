import type { LogEntry } from "@/lib/model/upstream/git";
import { FORMER_RELEASE_REPOS } from "@/lib/model/upstream/projects";
import { groupBy } from "@/lib/platform/group-by";
import { type Commit, type Graph, isMerge, isOnMain, mergedCommits } from "./graph";

export type FoundPull = {
  number: number;
  title: string;
  tip: Commit;
  commits: Commit[];
  formerRepo?: string;
};

const MERGE_SUBJECT = /^Merge pull request #(\d{1,9})\b/;
const SQUASH_SUBJECT = /^(.*\S)\s*\(#(\d{1,9})\)$/;
/** What `git pull` writes. It pushes the branch's real history to the second parent. */
const PULL_SUBJECT =
  /^Merge (?:remote(?:-tracking)? )?branch '(?:[\w-]+\/)*(?:master|main|v[\d.x]+)'(?: of |$| into (?:master|main|v[\d.x]+)$)|^Merge (?:https?:|ssh:|github\.com)/;

/** NaN for any other subject than that of a PR's merge. */
export const mergedNumber = (subject: string): number => Number(MERGE_SUBJECT.exec(subject)?.[1]);

/** The commits made on the branches themselves. A "#12" deeper down is a PR of somebody's fork. */
export function mainlineOf(tips: Commit[]): Set<Commit> {
  const mainline = new Set(tips);
  for (const commit of mainline)
    for (const parent of commit.parentCommits.slice(0, PULL_SUBJECT.test(commit.subject) ? 2 : 1))
      mainline.add(parent);
  return mainline;
}

function pullEndingAt(graph: Graph, tip: Commit): FoundPull | undefined {
  const merged = isMerge(tip) ? MERGE_SUBJECT.exec(tip.subject)?.[1] : undefined;
  const squashed = SQUASH_SUBJECT.exec(tip.subject);
  const number = merged ?? squashed?.[2];
  if (!number) return undefined;
  const commits = isMerge(tip) ? mergedCommits(graph, tip) : [tip];
  const title = merged ? tip.body.trim().split(/\s*\n/, 1)[0] : squashed?.[1];
  return { number: Number(number), title: title || (commits[0] ?? tip).subject, tip, commits };
}

function formerRepoOf({ number, tip }: FoundPull, repo: string): string | undefined {
  const former = FORMER_RELEASE_REPOS[repo];
  if (!former || isOnMain(tip) || number > former.lastNumber) return undefined;
  return tip.committedAt * 1000 < Date.parse(former.until) ? former.repo : undefined;
}

/** Of several PRs that claim one number, the real one. None if that is unclear. */
function realPull(claims: FoundPull[]): FoundPull | undefined {
  const merges = claims.filter(({ tip }) => isMerge(tip));
  const kind = merges.length > 0 ? merges : claims;
  const onMain = kind.filter(({ tip }) => isOnMain(tip));
  const best = (onMain.length > 0 ? onMain : kind).toSorted((a, b) => a.tip.committedAt - b.tip.committedAt);
  // A cherry-picked squash repeats its original's subject, number and all.
  return new Set(best.map(({ tip }) => tip.subject)).size === 1 ? best[0] : undefined;
}

export function pullsOn(graph: Graph, mainline: Set<Commit>, repo: string): FoundPull[] {
  const claims = [...mainline]
    .flatMap((commit) => pullEndingAt(graph, commit) ?? [])
    .map((pull) => ({ ...pull, formerRepo: formerRepoOf(pull, repo) }));
  return [...groupBy(claims, (pull) => `${pull.formerRepo ?? ""}#${pull.number}`).values()]
    .flatMap((rivals) => realPull(rivals) ?? [])
    .sort((a, b) => a.tip.position - b.tip.position);
}

/** What a cherry-pick or a rebase leaves as it was. */
export const authorship = ({ author, authoredAt, subject }: LogEntry): string =>
  `${author} ${authoredAt} ${subject}`;

/** The commits of a PR's own branch, oldest first; none if it holds a merge. */
function branchOf(head: string, unmerged: Map<string, LogEntry>): LogEntry[] {
  const branch: LogEntry[] = [];
  for (let entry = unmerged.get(head); entry; entry = unmerged.get(entry.parents[0] ?? "")) {
    if (entry.parents.length > 1) return [];
    branch.push(entry);
  }
  return branch.reverse();
}

/**
 * "Rebase and merge" leaves no number in the history. Where the clone has the PR's head, the PR is the run
 * of commits that repeats that branch, message for message, soonest after its last push.
 */
export function findRebasedPulls(
  heads: Map<number, string>,
  unmerged: Map<string, LogEntry>,
  mainline: Set<Commit>,
  known: FoundPull[],
): FoundPull[] {
  const taken = new Set(known.map(({ tip }) => tip));
  const identity = (entry: LogEntry) => `${authorship(entry)} ${entry.body.trim()}`;
  const landed = groupBy(mainline, (commit) =>
    isMerge(commit) || taken.has(commit) ? undefined : identity(commit),
  );
  const runEndingAt = (tip: Commit, branch: LogEntry[]) => {
    const run: Commit[] = [];
    let commit: Commit | undefined = tip;
    for (const entry of branch.toReversed()) {
      if (!commit || identity(commit) !== identity(entry)) break;
      run.push(commit);
      commit = commit.parentCommits[0];
    }
    return run.length === branch.length ? run.reverse() : [];
  };

  const claims = [...heads].flatMap(([number, head]) => {
    const branch = branchOf(head, unmerged);
    const last = branch.at(-1);
    if (!last) return [];
    const [found] = (landed.get(identity(last)) ?? [])
      .filter((tip) => tip.committedAt >= last.committedAt)
      .sort((a, b) => a.committedAt - b.committedAt)
      .map((tip) => ({ number, tip, commits: runEndingAt(tip, branch), pushedAt: last.committedAt }))
      .filter(({ commits }) => commits.length > 0);
    return found ?? [];
  });
  // A PR that was closed and opened anew has the same commits: the later one was merged.
  return [...groupBy(claims, ({ tip }) => tip).values()].flatMap((rivals) =>
    rivals
      .sort((a, b) => b.pushedAt - a.pushedAt || b.number - a.number)
      .slice(0, 1)
      .map(({ number, tip, commits }) => ({ number, title: (commits[0] ?? tip).subject, tip, commits })),
  );
}

// Which releases hold a PR or a commit, and which PRs say that they fix an issue.
import { issueAddress } from "@/lib/analysis/history/archive-address";
import type { HistoryIndex } from "@/lib/analysis/history/history-index";
import { parseVersion } from "@/lib/model/mpi/version";
import { linkKey, parseLinkTarget } from "@/lib/model/threads/link-target";
import { type FixTable, isReverted, type SeriesRow } from "@/lib/model/upstream/fix-table";
import { type LinkFacts, linkFactsSchema, type Target } from "@/lib/model/upstream/links";
import { canonicalRepo, olderFirst } from "@/lib/model/upstream/projects";
import { Problem } from "@/lib/platform/errors";
import { groupBy } from "@/lib/platform/group-by";
import type { Database } from "@/lib/store/db/database";
import { closingPulls, findGithubItem, isOnlyMitigation, isSaidToBeIssue } from "@/lib/store/upstream/github";
import { loadChanges, loadIndex } from "@/lib/store/upstream/indexes";
import { commitsCiting, findPull } from "@/lib/store/upstream/pulls";
import { notIndexed } from "@/lib/store/upstream/repos";
import { checkCode, MAX_COMPARED_FILES } from "./check-code";

/** Null where the repository is not indexed, or its clone does not hold the PR or commit. */
export async function findFixTable(db: Database, target: Target): Promise<FixTable | null> {
  const { repo, number, commit } = target;
  const index = await loadIndex(db, repo);
  if (!index) return null;
  if (!number) return commit ? index.tableOfCommit(commit) : null;
  const table = index.tableOfPull(number, repo);
  if (table) return table;
  const item = await findGithubItem(db, repo, number);
  return item?.mergeCommit && item.commitCount ? index.tableOfRun(item.mergeCommit, item.commitCount) : null;
}

/** The changes whose messages give one of these addresses. A backport repeats its original's, and is that change. */
export async function changesCiting(db: Database, addresses: string[]) {
  const found = new Map<string, { target: Target; saysFixed: boolean }>();
  const copies = groupBy(await commitsCiting(db, addresses), ({ commit }) => commit);
  const own = [...copies.values()].flatMap((same) =>
    same.filter(({ repoName }) => same.every((other) => olderFirst(repoName, other.repoName) <= 0)),
  );
  for (const { repoName, commit, saysFixed } of own)
    for (const target of (await loadIndex(db, repoName))?.changesOf(commit) ?? [])
      found.set(linkKey(target), {
        target,
        saysFixed: saysFixed || found.get(linkKey(target))?.saysFixed === true,
      });
  return [...found.values()];
}

/** The PRs, and commits with no PR, that say they fix an issue. */
export async function fixesOfIssue(db: Database, { repo, number }: Target): Promise<Target[]> {
  if (!number) return [];
  const citing = await changesCiting(db, [issueAddress({ repo, number })]);
  const fixes = citing.flatMap(({ target, saysFixed }) => (saysFixed ? target : []));
  // A PR's description is not in git, and is known only where its repository's issues are imported.
  for (const pull of (await closingPulls(db, repo, number)).map(parseLinkTarget))
    if (pull?.number) fixes.push((await loadIndex(db, pull.repo))?.originalOf(pull) ?? pull);
  return [...new Map(fixes.map((fix) => [linkKey(fix), fix])).values()];
}

/** A series that ended before a change was made has no row, until somebody reports the problem on it. */
function withRowsFor(versions: string[], table: FixTable, index: HistoryIndex): FixTable {
  const reported = versions.map((version) => parseVersion(version)?.series);
  const empty = { firstRelease: null, heldBy: [], proof: null, code: null };
  const series = [...index.series.map(({ name }) => name), index.main].flatMap(
    (name): SeriesRow | [] =>
      table.series.find((row) => row.series === name) ??
      (reported.includes(name) ? { series: name, state: "not-found", ...empty } : []),
  );
  return { ...table, series };
}

/** Says of each series with no backport whether it has the code that was changed. */
async function withCode(db: Database, { repo, number, commit }: Target, table: FixTable): Promise<FixTable> {
  const lacking = table.series.filter(({ state }) => state === "not-found");
  const index = lacking.length > 0 ? await loadIndex(db, repo) : null;
  if (!index) return table;
  const pull = number ? (await loadChanges(db, repo))?.find(index.originalOf({ repo, number })) : null;
  const change = commit ? { tip: index.commit(commit)?.hash ?? commit } : pull;
  if (!change || (pull?.files.length ?? 0) > MAX_COMPARED_FILES) return table;
  const questions = lacking.map(({ series }) => ({ ...change, at: index.tipCommit(series) }));
  const states = await checkCode(db, index, questions);
  return {
    ...table,
    series: table.series.map((row) => ({ ...row, code: states[lacking.indexOf(row)] ?? null })),
  };
}

const PROGRESS: SeriesRow["state"][] = ["not-found", "reverted", "partial", "merged", "released"];

/** A series needs all that fixed the issue on the main branch, or else a fix that was made for it alone. */
async function tableOfIssue(db: Database, issue: Target): Promise<FixTable | null> {
  const index = await loadIndex(db, issue.repo);
  const fixes = await Promise.all((await fixesOfIssue(db, issue)).map((fix) => loadLinkFacts(db, fix)));
  if (!index || fixes.length === 0) return null;
  const own = fixes.filter(({ repo }) => canonicalRepo(repo) === index.repo);
  const live = own.some((fix) => !isReverted(fix.fixedIn))
    ? own.filter((fix) => !isReverted(fix.fixedIn))
    : own;
  const isOnMain = ({ fixedIn }: LinkFacts) => fixedIn?.series.at(-1)?.state !== "not-found";
  const [only, ...more] = live.filter(isOnMain);
  const onMain = more.length > 0 ? index.tableOfAll(live.filter(isOnMain)) : only?.fixedIn;
  const rows = [onMain, ...live.filter((fix) => !isOnMain(fix)).map((fix) => fix.fixedIn)]
    .flatMap((table) => table?.series ?? [])
    .sort((a, b) => PROGRESS.indexOf(b.state) - PROGRESS.indexOf(a.state));
  const series = [...index.series.map(({ name }) => name), index.main].flatMap(
    (name) => rows.find((row) => row.series === name) ?? [],
  );
  return {
    releases: series.flatMap((row) => row.firstRelease ?? []),
    series,
    backportOf: [],
    fixedBy: fixes.map(({ key, title, fixedIn }) => ({ key, title, reverted: isReverted(fixedIn) })),
  };
}

export async function fixedIn(db: Database, target: Target): Promise<FixTable> {
  const own = await findFixTable(db, target);
  const table = own ? await withCode(db, target, own) : await tableOfIssue(db, target);
  if (table) return table;
  const { repo, number, commit } = target;
  if (!(await loadIndex(db, repo))) throw notIndexed(canonicalRepo(repo));
  const naming = number ? await changesCiting(db, [issueAddress({ repo, number })]) : [];
  if (naming.length > 0)
    throw new Problem(
      "not-found",
      `Nothing says that it fixes ${linkKey(target)}. It is mentioned by ${naming.map((one) => linkKey(one.target)).join(", ")}.`,
    );
  const causes = commit
    ? "It may be on no main or release branch"
    : "It may be unmerged, or an issue that no commit names";
  throw new Problem(
    "not-found",
    `The clone does not hold ${linkKey(target)}. ${causes}. If it is new, run "mpi-triage upstream sync", after a fetch if the clone is your own.`,
  );
}

/**
 * All that is known of a PR, issue or commit. GitHub is not asked. With `checksCode`, git is asked about
 * the series that lack it, those of the `reported` versions among them.
 */
export async function loadLinkFacts(
  db: Database,
  target: Target,
  { checksCode = true, reported = [] }: { checksCode?: boolean; reported?: string[] } = {},
): Promise<LinkFacts> {
  const { repo, number = null, commit = null } = target;
  const index = await loadIndex(db, repo);
  const committed = commit ? index?.commit(commit) : null;
  const [pull, item] = number
    ? await Promise.all([findPull(db, repo, number), findGithubItem(db, repo, number)])
    : [];
  const table = await findFixTable(db, target);
  const fixedBy = table || item?.kind === "pull" ? [] : await fixesOfIssue(db, target);
  const isPull = Boolean(pull ?? table);
  const isIssue =
    fixedBy.length > 0 ||
    (number !== null && !isPull && !item?.kind && (await isSaidToBeIssue(db, repo, number)));
  return linkFactsSchema.parse({
    key: linkKey(target),
    repo,
    number,
    commit,
    kind: commit ? "commit" : isPull ? "pull" : isIssue ? "issue" : (item?.kind ?? null),
    title: item?.title ?? pull?.title ?? committed?.subject ?? null,
    state: isPull ? "merged" : (item?.state ?? null),
    mergedAt: (item?.mergedAt ?? pull?.mergedAt ?? committed?.committedAt)?.toISOString() ?? null,
    movedTo: item?.movedTo ?? null,
    checkedAt: item?.checkedAt.toISOString() ?? null,
    error: item?.error ?? null,
    indexed: index !== null,
    fixedIn:
      table && index && checksCode ? await withCode(db, target, withRowsFor(reported, table, index)) : table,
    fixedBy: fixedBy.map(linkKey),
    mitigates: await isOnlyMitigation(
      db,
      [target, ...(table?.series.flatMap(({ proof }) => proof?.pull ?? []) ?? [])].map(linkKey),
    ),
  });
}

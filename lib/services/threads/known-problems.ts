// Describes known problems from their reports: the releases seen, the cures, the fixes and any regression.
import { judge } from "@/lib/analysis/history/verdict";
import { countWorkarounds } from "@/lib/analysis/threads/known-problems";
import { productLabel } from "@/lib/model/diagnosis/labels";
import { reporterFindings } from "@/lib/model/messages/analysis";
import { compareVersions } from "@/lib/model/mpi/version";
import { queryTerm } from "@/lib/model/routes";
import type { KnownProblem } from "@/lib/model/threads/known-problem";
import { linkKey, linkUrl, parseLinkTargets } from "@/lib/model/threads/link-target";
import { fixesOf, isClosed, type Thread } from "@/lib/model/threads/thread";
import { isReverted } from "@/lib/model/upstream/fix-table";
import type { LinkFacts } from "@/lib/model/upstream/links";
import { projectOf } from "@/lib/model/upstream/projects";
import { groupBy } from "@/lib/platform/group-by";
import { loadLinkFacts } from "@/lib/services/upstream/fixed-in";
import type { Sql } from "@/lib/store/db/connection";
import type { Database } from "@/lib/store/db/database";
import { analysedMessages } from "@/lib/store/threads/messages";
import {
  getProblem,
  problemsOfSignatures,
  reportIds,
  type StoredProblem,
} from "@/lib/store/threads/problems";
import { findThreads, getThread } from "@/lib/store/threads/threads";
import { loadIndex } from "@/lib/store/upstream/indexes";

/** A thread's row has the version of its MPI library. That of UCX or PMIx is in the reporter's messages. */
function versionOf(sql: Sql, { id, version }: Thread, repo: string): string | undefined {
  const { product, isMpi } = projectOf(repo);
  if (version?.product === product) return version.version;
  if (isMpi) return undefined;
  return reporterFindings(analysedMessages(sql, [id]).get(id) ?? []).find(
    ({ kind, name, zone, stance = "uses" }) =>
      kind === "version" && name === product && zone !== "quote" && stance === "uses",
  )?.value;
}

/** A report on a release that has a fix is a regression, unless another fix is still on its way to that series. */
async function findRegressions(
  db: Database,
  reports: Thread[],
  fixes: LinkFacts[],
): Promise<KnownProblem["regressions"]> {
  const verdicts = [];
  for (const { key, repo, fixedIn } of fixes) {
    if (!fixedIn) continue;
    const series = (await loadIndex(db, repo))?.series.map(({ name }) => name) ?? [];
    const { product } = projectOf(repo);
    for (const report of reports) {
      const version = versionOf(db.sql, report, repo);
      const inferred = report.versionOrigin === "inferred" || report.version?.product !== product;
      if (!version) continue;
      const regression = {
        threadId: report.id,
        version: productLabel({ product, version }),
        fix: key,
        inferred,
      };
      verdicts.push({ regression, outcome: judge(version, fixedIn, series)?.outcome });
    }
  }
  return [...groupBy(verdicts, ({ regression }) => regression.threadId).values()].flatMap((ofReport) =>
    ofReport.some(({ outcome }) => outcome === "fixed-later" || outcome === "unreleased")
      ? []
      : (ofReport.find(({ outcome }) => outcome === "has-fix")?.regression ?? []),
  );
}

/** An issue is never itself called a fix. */
async function loadFixes(db: Database, problem: StoredProblem, reports: Thread[]): Promise<LinkFacts[]> {
  const linked = reports.flatMap(fixesOf);
  const targets = parseLinkTargets([...new Set([...problem.fixes, ...linked.map(linkKey)])]);
  const fixes = await Promise.all(targets.map((target) => loadLinkFacts(db, target)));
  return fixes.filter(({ key, kind }) => kind !== "issue" || problem.fixes.includes(key));
}

/** The reports come newest first. */
export async function describeProblem(
  db: Database,
  problem: StoredProblem,
  reports: Thread[],
): Promise<KnownProblem> {
  const { id, revision, title, workaround, publicText, published, targets } = problem;
  const query = `problem:${id}`;
  const dates = reports.flatMap(({ startedAt }) => startedAt ?? []);
  const runs = groupBy(
    reports.flatMap(({ version }) => version ?? []),
    ({ product, version }) => `${product}=${version}`,
  );
  const fixes = await loadFixes(db, problem, reports);
  return {
    ...{ id, revision, title, workaround, publicText, published, targets, query },
    count: reports.length,
    unresolved: reports.filter((report) => !isClosed(report)).length,
    firstSeen: dates.at(-1) ?? null,
    lastSeen: dates[0] ?? null,
    versions: [...runs]
      .map(([run, all]) => ({ ...all[0], count: all.length, query: `${query} ${queryTerm("runs", run)}` }))
      .sort((a, b) => a.product.localeCompare(b.product, "en") || compareVersions(a.version, b.version)),
    cures: countWorkarounds(reports),
    fixes: fixes.map((fix) => ({
      key: fix.key,
      url: linkUrl(fix),
      title: fix.title,
      releases: fix.fixedIn?.releases ?? null,
      reverted: isReverted(fix.fixedIn),
      isIssue: fix.kind === "issue",
      own: problem.fixes.includes(fix.key),
    })),
    regressions: await findRegressions(db, reports, fixes),
  };
}

export const loadProblem = (db: Database, id: number): Promise<KnownProblem> =>
  describeProblem(db, getProblem(db.sql, id), findThreads(db.sql, reportIds(db.sql, id)));

/** The problem of a stored thread, or the one that a pasted report with this signature would join. */
export async function problemOfReport(
  db: Database,
  { threadId, signature }: { threadId: number | null; signature: string | null },
): Promise<KnownProblem | null> {
  const id =
    threadId === null
      ? signature && problemsOfSignatures(db.sql, [signature]).get(signature)
      : getThread(db.sql, threadId).problemId;
  return id ? loadProblem(db, id) : null;
}

// The earlier threads like a report: one result for each problem, with its verdict and what cured it.
import { judge } from "@/lib/analysis/history/verdict";
import { arePostedTogether, groupByProblem, type Match } from "@/lib/analysis/match/problems";
import { attachmentText } from "@/lib/analysis/readers/attachment-text";
import { asAttachment } from "@/lib/analysis/readers/parse-original";
import { versionsOf } from "@/lib/analysis/source/trace/trace-report";
import { toExtraction } from "@/lib/analysis/summary/extraction";
import type { Choices } from "@/lib/model/diagnosis/choices";
import type { ExaminedReport } from "@/lib/model/diagnosis/report";
import { DEFAULT_MATCHES, type MatchResult, type SimilarThread } from "@/lib/model/match/match-result";
import type { ProductVersion } from "@/lib/model/messages/summary";
import { satisfies } from "@/lib/model/mpi/version";
import { linkKey, linkUrl, parseLinkTargets } from "@/lib/model/threads/link-target";
import type { Thread } from "@/lib/model/threads/thread";
import { isReverted } from "@/lib/model/upstream/fix-table";
import type { LinkFacts, Target } from "@/lib/model/upstream/links";
import { projectOf } from "@/lib/model/upstream/projects";
import { runRead } from "@/lib/services/read-pool/run-read";
import { examineText, examineThread } from "@/lib/services/source/examine";
import { loadThreadDetail } from "@/lib/services/threads/load-detail";
import { namedFixes } from "@/lib/services/threads/named-fixes";
import { loadLinkFacts } from "@/lib/services/upstream/fixed-in";
import type { Database } from "@/lib/store/db/database";
import { loadAnswer, publicAddress } from "@/lib/store/search/match-index";
import { countsTask } from "@/lib/store/search/search-tasks";
import { findOriginal, findThreads } from "@/lib/store/threads/threads";
import { matchReportTask, type Ranked } from "./match-tasks";

const MAX_OTHERS = 10;

type Found = { match: Omit<Match, "verdict">; fixes: LinkFacts[] };

/** An issue is never the fix, but leads to what fixed it. Nor is a change that was reverted. */
async function loadFixes(db: Database, targets: Target[]): Promise<LinkFacts[]> {
  const load = (all: Target[]) =>
    Promise.all(all.map((one) => loadLinkFacts(db, one, { checksCode: false })));
  const linked = await load(targets);
  const ofIssues = await load(linked.flatMap(({ fixedBy }) => parseLinkTargets(fixedBy)));
  const fixes = [...linked, ...ofIssues].filter(
    ({ kind, fixedIn }) => kind !== "issue" && !isReverted(fixedIn),
  );
  return [...new Map(fixes.map((fix) => [fix.key, fix])).values()];
}

/** A duplicate has the remedy of the thread that it duplicates. What people `named` counts until a fix is linked. */
async function withRemedy(
  db: Database,
  thread: Thread,
  { reportedCures, ...comparison }: Ranked,
  named: Target[],
  ruledOut: Target[],
): Promise<Found> {
  const threads = [thread, findOriginal(db.sql, thread) ?? []].flat();
  const linked = threads
    .flatMap(({ links, commits }) => [...links, ...commits])
    .filter(({ role }) => role === "fix");
  const unwanted = new Set(ruledOut.map(linkKey));
  const fixes = (await loadFixes(db, linked.length > 0 ? linked : named)).filter(
    (fix) => ![fix, ...(fix.fixedIn?.backportOf ?? [])].some((one) => unwanted.has(linkKey(one))),
  );
  const remedy = {
    workaround: threads.find(({ workaround }) => workaround)?.workaround ?? null,
    reportedCures,
    fixes: fixes.map((fix) => ({
      name: fix.key,
      url: linkUrl(fix),
      releases: fix.fixedIn?.releases ?? null,
    })),
  };
  return { match: { ...thread, ...comparison, remedy }, fixes };
}

/** Whether somebody who runs these versions surely has all that fixed the thread. */
function hasFixOf({ match: { fixedIn }, fixes }: Found, versions: ProductVersion[]): boolean {
  const versionOf = (wanted: string) => versions.find(({ product }) => product === wanted)?.version ?? "";
  if (fixedIn) return satisfies(versionOf(fixedIn.product), ">=", fixedIn.version);
  const isHeld = ({ repo, fixedIn: table }: LinkFacts) =>
    table !== null &&
    judge(
      versionOf(projectOf(repo).product),
      table,
      table.series.map(({ series }) => series),
    )?.outcome === "has-fix";
  return fixes.length > 0 && fixes.every(isHeld);
}

function withVerdicts(found: Found[], versions: ProductVersion[], own: Thread | undefined): Match[] {
  const fixedBefore = found.filter((one) => one.match.confident && hasFixOf(one, versions));
  // A thread with no fix of its own is about the bug that was fixed, unless it has that fix too.
  const isOldBug = (one: Found) =>
    one.fixes.length > 0 || one.match.fixedIn
      ? fixedBefore.includes(one)
      : fixedBefore.some((fixed) => !hasFixOf(fixed, one.match.version ? [one.match.version] : []));
  function verdictOn(one: Found): Match["verdict"] {
    const { confident, subject, outcome, signature } = one.match;
    if (own && arePostedTogether(own, one.match) && (confident || subject === own.subject))
      return "cross-post";
    // Two announcements can be copies, but neither is a problem.
    if (!confident || (outcome.kind === "not-a-report" && signature === null)) return "alike";
    return isOldBug(one) ? "regression" : "same";
  }
  return found.map((one) => {
    const verdict = verdictOn(one);
    return { ...one.match, verdict, confident: verdict === "same" };
  });
}

/** What a maintainer has decided of the report: the one thread that is the same, those that are not, and what is no fix. */
type Decided = Pick<Choices, "sameAs" | "unlike"> & { ruledOut?: Target[] };

/** `limit` 0 gives every thread with any similarity. */
export async function findSimilar(
  db: Database,
  { threadId, messages, summary }: ExaminedReport,
  limit = DEFAULT_MATCHES,
  { sameAs, unlike = [], ruledOut = [] }: Decided = {},
): Promise<SimilarThread[]> {
  const ranked = (await runRead(db, matchReportTask, { threadId, messages, summary })).map((one) => ({
    ...one,
    confident: sameAs === undefined ? one.confident && !unlike.includes(one.id) : one.id === sameAs,
  }));
  const ownIds = threadId === null ? [] : [threadId];
  const loaded = findThreads(db.sql, [...ownIds, ...ranked.map(({ id }) => id)]);
  const threads = new Map(loaded.map((thread) => [thread.id, thread]));
  const named = await namedFixes(
    db,
    ranked.flatMap(({ id, confident }) => (confident && threads.get(id)) || []),
  );
  const found = await Promise.all(
    ranked.flatMap((one) => {
      const thread = threads.get(one.id);
      return thread ? withRemedy(db, thread, one, named.get(one.id) ?? [], ruledOut) : [];
    }),
  );
  const matches = withVerdicts(found, versionsOf(messages, summary.running), threads.get(threadId ?? 0));
  const problems = groupByProblem(matches, ownIds).slice(0, limit || undefined);
  const counts = await runRead(db, countsTask, { queries: problems.map(({ query }) => query), me: "" });
  return problems.map(({ lead, reports, query }, index) => {
    const count = counts[index] ?? reports.length;
    const answer = lead.outcome.answer === null ? null : loadAnswer(db.sql, lead.outcome.answer);
    return {
      ...lead,
      answer,
      url: answer?.url ?? publicAddress(db.sql, lead.id),
      reports: {
        count,
        query: count > reports.length ? query : `thread:${reports.map(({ id }) => id).join()}`,
        others: reports.slice(1, 1 + MAX_OTHERS).map(({ id, subject }) => ({ id, subject })),
      },
    };
  });
}

/** For a pasted mail or log. Nothing is stored. */
export async function matchText(db: Database, text: string, limit?: number): Promise<MatchResult> {
  const report = await examineText(db, text);
  return {
    threads: await findSimilar(db, report, limit),
    signature: report.summary.signature,
    recognised: toExtraction(report.messages, { traced: report.traced }),
  };
}

/** The same for a file in any charset, packed or not. */
export async function matchFile(db: Database, bytes: Uint8Array, limit?: number): Promise<MatchResult> {
  return matchText(db, attachmentText(await asAttachment("", bytes)), limit);
}

export async function similarThreads(db: Database, id: number, limit?: number): Promise<SimilarThread[]> {
  return findSimilar(db, await examineThread(db, loadThreadDetail(db, id)), limit);
}

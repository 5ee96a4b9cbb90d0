// What fixed a report: first what people have said, and then what the projects' history suggests.
import { type Candidate, changesBetween, rankCandidates } from "@/lib/analysis/fixes/candidates";
import { type CitedLink, citedLinks } from "@/lib/analysis/fixes/cited-links";
import { cluesOf } from "@/lib/analysis/fixes/clues";
import { failingVersion } from "@/lib/analysis/fixes/reporter-release";
import { archiveAddress, issueAddress } from "@/lib/analysis/history/archive-address";
import { effectiveValue } from "@/lib/model/threads/decision";
import type { ExaminedReport } from "@/lib/model/diagnosis/report";
import type { SimilarThread } from "@/lib/model/match/match-result";
import type { KnownProblem } from "@/lib/model/threads/known-problem";
import type { ThreadDetail } from "@/lib/model/threads/detail";
import { linkKey, parseLinkTarget } from "@/lib/model/threads/link-target";
import { linksOf, type Thread } from "@/lib/model/threads/thread";
import type { LinkRole } from "@/lib/model/threads/vocabulary";
import { isReverted } from "@/lib/model/upstream/fix-table";
import type { Fix, FixReason, FoundFixes } from "@/lib/model/upstream/fixes";
import type { JudgedLink, Target } from "@/lib/model/upstream/links";
import { projectOf } from "@/lib/model/upstream/projects";
import { groupBy } from "@/lib/platform/group-by";
import { changesCiting, fixesOfIssue, loadLinkFacts } from "@/lib/services/upstream/fixed-in";
import type { Database } from "@/lib/store/db/database";
import { findThreads, getDecidedThread } from "@/lib/store/threads/threads";
import { loadChanges, loadIndex } from "@/lib/store/upstream/indexes";
import { listRepos } from "@/lib/store/upstream/repos";
import { verdictOn } from "./thread-links";

type Linking = Pick<Thread, "id" | "subject" | "links" | "commits">;

type Examined = { thread: ThreadDetail; report: ExaminedReport };

type Context = {
  thread?: ThreadDetail | null;
  /** The report's matches. One that is merely alike counts for nothing. */
  similar?: (Linking & Pick<SimilarThread, "verdict">)[];
  problem?: KnownProblem | null;
  /** The thread that this one duplicates, or else the best of those with the same problem. */
  earlier?: Examined | null;
};

type Link = Target & { role: LinkRole };

/** One reason to think that `target` is the fix. */
type Lead = {
  target: Target;
  basis: Fix["basis"];
  reasons: FixReason[];
  mitigates?: boolean;
  isWeak?: boolean;
  title?: string;
};

type JudgedFix = JudgedLink & Pick<Fix, "basis" | "confident" | "weak" | "role"> & { reasons: FixReason[] };

const BASES: Fix["basis"][] = ["linked", "said", "likely", "possible"];
const MAX_ADDRESSES = 500;
const MAX_DUPLICATES = 50;

const because = (kind: FixReason["kind"], text: string, place: FixReason["place"] = null) => [
  { kind, text, place },
];

/** An issue is never the fix, but leads to the PRs that say they fix it. */
async function linkedLeads(
  db: Database,
  links: Link[],
  basis: Fix["basis"],
  owner: string,
  id?: number,
): Promise<Lead[]> {
  const leads: Lead[] = [];
  const place = id === undefined ? null : { thread: id };
  for (const { role, ...target } of links) {
    if (role === "related") continue;
    const mitigates = role === "mitigates";
    const { kind } = await loadLinkFacts(db, target, { checksCode: false });
    if (kind === "issue") {
      const reasons = because(
        "similar",
        `It says that it fixes ${linkKey(target)}, which is linked to ${owner}`,
        place,
      );
      for (const fix of await fixesOfIssue(db, target))
        leads.push({ target: fix, basis: "likely", reasons, mitigates });
    } else {
      const text = `A maintainer linked it as ${mitigates ? "a mitigation" : "the fix"} of ${owner}`;
      leads.push({ target, basis, reasons: because("similar", text, place), mitigates });
    }
  }
  return leads;
}

/** A report that joined a known problem only by its signature was tied to it by nobody. */
function fromProblem(db: Database, { thread, problem }: Context): Promise<Lead[]> {
  const links = problem?.fixes
    .flatMap(({ key }) => parseLinkTarget(key) ?? [])
    .map((target): Link => ({ ...target, role: "fix" }));
  const isTied = thread && effectiveValue(getDecidedThread(db.sql, thread.id).decisions, "problem")?.problem;
  return linkedLeads(db, links ?? [], isTied ? "linked" : "likely", `the known problem “${problem?.title}”`);
}

async function fromMaintainers(db: Database, context: Context): Promise<Lead[]> {
  const { thread, similar = [] } = context;
  const of = (other: Linking, basis: Fix["basis"], relation: string) =>
    linkedLeads(db, linksOf(other), basis, `“${other.subject}”, ${relation}`, other.id);
  const duplicates = findThreads(
    db.sql,
    thread?.duplicates.slice(0, MAX_DUPLICATES).map(({ id }) => id) ?? [],
  );
  const leads = await Promise.all([
    ...(thread ? [linkedLeads(db, linksOf(thread), "linked", "this thread", thread.id)] : []),
    ...(thread?.duplicated ? [of(thread.duplicated, "linked", "which this duplicates")] : []),
    ...duplicates.map((other) => of(other, "linked", "a duplicate of this")),
    fromProblem(db, context),
    ...similar.flatMap((other) =>
      other.verdict === "alike" ? [] : of(other, "likely", "which fails alike"),
    ),
  ]);
  return leads.flat();
}

/** The thread may itself be an issue, which a PR says that it fixes. */
async function fromTracker(db: Database, thread: ThreadDetail | null): Promise<Lead[]> {
  const fixes = thread?.tracker ? await fixesOfIssue(db, thread.tracker) : [];
  return fixes.map((target) => ({
    target,
    basis: "said",
    reasons: because("cites-thread", "It says that it fixes this issue"),
  }));
}

async function fromCommits(db: Database, { messages }: ExaminedReport): Promise<Lead[]> {
  const addresses = new Set(
    messages.slice(0, MAX_ADDRESSES).flatMap(({ url }) => (url ? archiveAddress(url) : [])),
  );
  return (await changesCiting(db, [...addresses])).map(({ target, saysFixed }) => ({
    target,
    basis: saysFixed ? "said" : "possible",
    reasons: because("cites-thread", `Its commit message ${saysFixed ? "cites" : "mentions"} this thread`),
  }));
}

async function fromCitation(db: Database, link: CitedLink, thread: ThreadDetail | null): Promise<Lead[]> {
  const { repo, number, stance, author, line } = link;
  if (stance === "culprit") return [];
  const target = { repo, number };
  const place = thread && { thread: thread.id, message: thread.messages[link.message]?.id, line };
  const kind = (await loadLinkFacts(db, target, { checksCode: false })).kind ?? link.kind;
  if (kind === "pull") {
    const text = `Cited ${stance === "fix" ? "as the fix " : ""}${author ? `by ${author}` : "in the thread"}`;
    return [
      { target, basis: stance === "fix" ? "said" : "possible", reasons: because("cited", text, place) },
    ];
  }
  return (await changesCiting(db, [issueAddress(target)])).flatMap(({ target: fix, saysFixed }) => {
    const text = `It says that it fixes ${linkKey(target)}, which the thread cites`;
    return saysFixed ? { target: fix, basis: "possible", reasons: because("cited", text, place) } : [];
  });
}

/** What a thread, its tracker and the commits that cite it say. */
async function fromWords(db: Database, report: ExaminedReport, thread: ThreadDetail | null): Promise<Lead[]> {
  const cited = await Promise.all(citedLinks(report).map((link) => fromCitation(db, link, thread)));
  return [...(await fromTracker(db, thread)), ...(await fromCommits(db, report)), ...cited.flat()];
}

/** The fix that people named for the earlier thread is as sure as it is that the problem is the same. */
async function fromEarlier(db: Database, { thread, earlier }: Context): Promise<Lead[]> {
  if (!earlier) return [];
  const { id, subject } = earlier.thread;
  const isOriginal = thread?.duplicated?.id === id;
  const text = `It is said to fix “${subject}”, ${isOriginal ? "which this duplicates" : "which fails alike"}`;
  return (await fromWords(db, earlier.report, earlier.thread))
    .filter(({ basis }) => basis === "said")
    .map(({ target }) => ({
      target,
      basis: isOriginal ? "said" : "likely",
      reasons: because("similar", text, { thread: id }),
    }));
}

const ruledOutOf = (thread: ThreadDetail | null | undefined): Target[] => [
  ...(thread?.dismissedFixes ?? []).flatMap((key) => parseLinkTarget(key) ?? []),
  ...(thread?.links.filter(({ role }) => role === "related") ?? []),
];

/** A backport stands for its PR on the main branch. */
async function changeOf(db: Database, target: Target): Promise<Target> {
  const { repo, number } = target;
  return (number && (await loadIndex(db, repo))?.originalOf({ repo, number })) || target;
}

async function judgeLeads(
  db: Database,
  report: ExaminedReport,
  leads: [Lead, ...Lead[]],
): Promise<JudgedFix> {
  const [{ target, basis, mitigates, title }] = leads;
  const version = failingVersion(report, projectOf(target.repo).product) ?? null;
  // Asking git takes longer than the whole search.
  const checksCode = basis !== "possible";
  const facts = await loadLinkFacts(db, target, { checksCode, reported: version ? [version] : [] });
  const verdict = await verdictOn(db, facts, version);
  // A maintainer's choice for this thread outranks what the PR is to others.
  const role = (basis === "linked" ? mitigates : mitigates || facts.mitigates) ? "mitigates" : "fix";
  const stands = !isReverted(facts.fixedIn) && facts.state !== "closed" && facts.state !== "missing";
  const reasons = new Map(leads.flatMap((lead) => lead.reasons).map((reason) => [reason.text, reason]));
  return {
    ...facts,
    title: facts.title ?? title ?? null,
    verdict,
    basis,
    weak: leads.every(({ isWeak }) => isWeak),
    role,
    confident:
      (basis === "linked" || basis === "said") && role === "fix" && stands && verdict?.outcome !== "has-fix",
    reasons: [...reasons.values()],
  };
}

/** Code that came from another repository names that one's issues. No change fixes an issue that was opened after it. */
function isOfAnotherTracker({ mergedAt, reasons }: JudgedFix, thread: ThreadDetail | null): boolean {
  const openedAt = thread?.tracker ? thread.startedAt : null;
  return Boolean(
    mergedAt && openedAt && mergedAt < openedAt && reasons.every(({ kind }) => kind === "cites-thread"),
  );
}

const inferred = ({ repo, number, title, isLikely, isWeak, reasons }: Candidate): Lead => ({
  isWeak,
  target: { repo, number },
  title,
  basis: isLikely ? "likely" : "possible",
  reasons: reasons.flatMap((text) => because("touches", text)),
});

async function loadSearch(db: Database, report: ExaminedReport) {
  const indexes = await Promise.all((await listRepos(db)).map(({ repo }) => loadChanges(db, repo)));
  return { indexes: indexes.filter((index) => index !== null), report, clues: cluesOf(report) };
}

/** With all that is known of each, best first. */
export async function judgeFixes(db: Database, report: ExaminedReport, context: Context) {
  const { thread = null } = context;
  const keyOf = async (target: Target) => linkKey(await changeOf(db, target));
  const keysOf = (targets: Target[]) => Promise.all(targets.map(keyOf));
  const dismissed = new Set(await keysOf(ruledOutOf(thread)));
  // What is ruled out for the earlier thread is no guess for this one, though people may still name it here.
  const unwanted = new Set([...dismissed, ...(await keysOf(ruledOutOf(context.earlier?.thread)))]);
  const found = [...(await fromMaintainers(db, context)), ...(await fromWords(db, report, thread))];
  for (const lead of await fromEarlier(db, context))
    if (!unwanted.has(await keyOf(lead.target))) found.push(lead);
  // With GitHub out of reach, an issue that nothing fixes is known only by the address that the thread gives.
  const issues = new Set(
    citedLinks(report)
      .filter(({ kind }) => kind === "issue")
      .map(linkKey),
  );
  const said = (
    await Promise.all(found.map(async (lead) => ({ ...lead, target: await changeOf(db, lead.target) })))
  ).filter(
    ({ target, basis, reasons }) =>
      !dismissed.has(linkKey(target)) || (basis === "linked" && reasons[0]?.place?.thread === thread?.id),
  );

  const search = await loadSearch(db, report);
  const named = new Set(said.map(({ target }) => linkKey(target)));
  const candidates = rankCandidates(search, { dismissed: unwanted, named }).map(inferred);
  const rankOf = ({ target }: Lead) => {
    const at = candidates.findIndex((one) => linkKey(one.target) === linkKey(target));
    return at < 0 ? candidates.length : at;
  };
  // What people linked to a thread that fails alike goes before a guess, however good.
  const isLikelyGuess = (lead: Lead) => Number(lead.basis === "likely" && candidates.includes(lead));
  const leads = [...said, ...candidates].sort(
    (a, b) =>
      BASES.indexOf(a.basis) - BASES.indexOf(b.basis) ||
      isLikelyGuess(a) - isLikelyGuess(b) ||
      rankOf(a) - rankOf(b),
  );

  const fixes: JudgedFix[] = [];
  for (const group of groupBy(leads, ({ target }) => linkKey(target)).values()) {
    const isGuess = group.every(({ reasons }) => reasons.every(({ kind }) => kind === "touches"));
    // Once the fix is known, guesses are only noise.
    if (isGuess && fixes.some(({ confident }) => confident)) continue;
    const fix = await judgeLeads(db, report, group);
    if (isOfAnotherTracker(fix, thread) || (fix.kind === null && issues.has(fix.key))) continue;
    if (fix.basis !== "possible" || isGuess || fix.verdict?.outcome !== "has-fix") fixes.push(fix);
  }
  // A number that neither the clone nor GitHub has shown to be a PR may be an issue, and must not displace one that is.
  const hasSurePull = fixes.some(({ confident, kind }) => confident && kind !== null);
  for (const fix of fixes) fix.confident &&= fix.kind !== null || !hasSurePull;
  return { fixes: fixes.sort((a, b) => Number(b.confident) - Number(a.confident)), search };
}

export async function findFixes(
  db: Database,
  report: ExaminedReport,
  context: Context = {},
): Promise<FoundFixes> {
  const { fixes, search } = await judgeFixes(db, report, context);
  const describe = ({
    repo,
    title,
    fixedIn,
    reasons,
    confident,
    basis,
    weak,
    role,
    state,
    verdict,
  }: JudgedFix) => ({
    repo,
    title: title ?? "",
    releases: fixedIn?.releases ?? [],
    reasons: reasons.map(({ text }) => text),
    confident,
    basis,
    weak,
    role,
    reverted: isReverted(fixedIn),
    state,
    verdict,
  });
  return {
    fixes: fixes.flatMap((fix) => (fix.number ? { number: fix.number, ...describe(fix) } : [])),
    fixCommits: fixes.flatMap((fix) => (fix.commit ? { commit: fix.commit, ...describe(fix) } : [])),
    changes: changesBetween(search),
  };
}

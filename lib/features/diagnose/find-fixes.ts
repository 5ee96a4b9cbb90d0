// What fixed a report: first what people have said, and then what the projects' history suggests.
import { type Candidate, changesBetween, rankCandidates } from "@/lib/analysis/fixes/candidates";
import { citedLinks } from "@/lib/analysis/fixes/cited-links";
import { cluesOf } from "@/lib/analysis/fixes/clues";
import { failingVersion } from "@/lib/analysis/fixes/reporter-release";
import type { ExaminedReport } from "@/lib/model/diagnosis/report";
import { linkKey } from "@/lib/model/threads/link-target";
import { isReverted } from "@/lib/model/upstream/fix-table";
import { type Fix, type FixReason, type FoundFixes, isAlreadyIn } from "@/lib/model/upstream/fixes";
import type { JudgedLink, Target } from "@/lib/model/upstream/links";
import { projectOf } from "@/lib/model/upstream/projects";
import { groupBy } from "@/lib/platform/group-by";
import { because, fromWords, type Lead, ruledOutOf } from "@/lib/services/threads/named-fixes";
import { loadLinkFacts } from "@/lib/services/upstream/fixed-in";
import type { Database } from "@/lib/store/db/database";
import { loadChanges, loadIndex } from "@/lib/store/upstream/indexes";
import { listRepos } from "@/lib/store/upstream/repos";
import { type Context, fromEarlier, fromMaintainers } from "./leads";
import { verdictOn } from "./thread-links";

type JudgedFix = JudgedLink & Pick<Fix, "basis" | "confident" | "weak" | "role"> & { reasons: FixReason[] };

const BASES: Fix["basis"][] = ["linked", "said", "likely", "possible"];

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
  // A maintainer's choice for this thread outranks what the PR is to others.
  const role = (basis === "linked" ? mitigates : mitigates || facts.mitigates) ? "mitigates" : "fix";
  const verdict = await verdictOn(db, facts, version, role);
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
      (basis === "linked" || basis === "said") && role === "fix" && stands && !isAlreadyIn({ verdict }),
    reasons: [...reasons.values()],
  };
}

const isOnMain = ({ fixedIn }: JudgedFix) => fixedIn !== null && fixedIn.series.at(-1)?.state !== "not-found";

/** A fix that was made again for another series, and does not name its original, would seem to lack a backport. */
const isForAnotherSeries = (fix: JudgedFix, all: JudgedFix[]) =>
  fix.basis !== "linked" &&
  fix.verdict?.outcome === "not-found" &&
  !isOnMain(fix) &&
  all.some(
    (other) =>
      isOnMain(other) && other.basis === fix.basis && other.reasons.some(({ kind }) => kind !== "touches"),
  );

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
  const dismissed = new Set(await keysOf([...ruledOutOf(thread), ...(context.chosen?.dismissed ?? [])]));
  // What is ruled out for the earlier thread is no guess for this one, though people may still name it here.
  const unwanted = new Set([...dismissed, ...(await keysOf(ruledOutOf(context.earlier?.thread)))]);
  const links = citedLinks(report);
  const found = [...(await fromMaintainers(db, context)), ...(await fromWords(db, report, thread))];
  for (const lead of await fromEarlier(db, context))
    if (!unwanted.has(await keyOf(lead.target))) found.push(lead);
  // With GitHub out of reach, an issue that nothing fixes is known only by the address that the thread gives.
  const issues = new Set(
    [...links, ...(context.earlier ? citedLinks(context.earlier.report) : [])]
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
    if (fix.kind === null && issues.has(fix.key)) continue;
    if (fix.basis !== "possible" || isGuess || !isAlreadyIn(fix)) fixes.push(fix);
  }
  // A number that neither the clone nor GitHub has shown to be a PR may be an issue, and must not displace one that is.
  const hasSurePull = fixes.some(({ confident, kind }) => confident && kind !== null);
  for (const fix of fixes) fix.confident &&= fix.kind !== null || !hasSurePull;
  const wanted = fixes.filter((fix) => !isForAnotherSeries(fix, fixes));
  return { fixes: wanted.sort((a, b) => Number(b.confident) - Number(a.confident)), search };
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

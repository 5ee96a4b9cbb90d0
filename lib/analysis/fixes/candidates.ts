// Ranks the PRs that a reporter's release lacks. A score is a sum of evidence, and of how such fixes usually come.
import { bareSubject } from "@/lib/analysis/history/citations";
import { isIncidentalFile } from "@/lib/analysis/history/files";
import { MAIN_BIT, type PullRef } from "@/lib/analysis/history/history-index";
import { PROJECT_OF_PRODUCT, projectOf as projectOfReport } from "@/lib/analysis/summary/project";
import type { ExaminedReport } from "@/lib/model/diagnosis/report";
import { OPEN_MPI } from "@/lib/model/mpi/components";
import { compareVersions } from "@/lib/model/mpi/version";
import { linkKey } from "@/lib/model/threads/link-target";
import type { Change, Sign } from "@/lib/model/upstream/changes";
import type { ChangesBetween } from "@/lib/model/upstream/fixes";
import { canonicalRepo, mayConcern, projectOf } from "@/lib/model/upstream/projects";
import { groupBy } from "@/lib/platform/group-by";
import type { ChangeIndex } from "./change-index";
import type { Clue } from "./clues";
import { isSpecific, LEAST_EVIDENCE, Matcher, reasonsOf, touchesCode } from "./match-changes";
import {
  failingVersion,
  guessPeriod,
  locate,
  type Period,
  isBehind,
  workingVersions,
} from "./reporter-release";

export type Candidate = PullRef & {
  title: string;
  reasons: string[];
  /** It scores so far above the rest that it may be named to the reporter, as a guess. */
  isLikely: boolean;
  /** A report with no fix at all often has one that scores as well. */
  isWeak: boolean;
};

type Search = { indexes: ChangeIndex[]; report: ExaminedReport; clues: Clue[] };
/** By their keys: the PRs that a maintainer has dismissed, and those that people have named. */
type Known = { dismissed: Set<string>; named: Set<string> };

const PRIOR = {
  /** For each doubling of the time from the reporter's release to the merge, counted in years. */
  later: -2.5,
  /** The same for a PR that was merged earlier, and would have been backported by then if it mattered. */
  earlier: -2.5,
  backportedHere: 4,
  backported: 1.5,
  /** For each doubling of its files. */
  size: -0.3,
  reverted: -3,
  onlyDocs: -4,
  /** It plugs a leak, and the report is of none. */
  otherTrouble: -3,
  /** The thread cites it, or an issue that it fixes. */
  named: 5,
  /** It is in a later release in which the report says that the problem is gone. */
  inWorkingRelease: 3,
  /** The reporter names only a series, whose first release has it. */
  probablyHeld: -3,
  /** A library that the report names, and shows no line or frame of. */
  namedLibrary: -6,
  /** A library that is in the subject, or in the output but not at the failure. */
  nearLibrary: -2,
};

const SIGN_PRIOR: Partial<Record<Sign, number>> = { fix: 2, reported: 3.5, feature: -2, tidying: -1.5 };

const LIMITS = {
  /** Half of the logs of users' own mistakes score under this, and few real fixes do. */
  leastBest: 14,
  leastScore: 10,
  /** A PR that is further than this behind the best is not listed. */
  mostBehind: 8,
  /** Under this score, or further behind the best, nine candidates in ten are not the fix. */
  strongScore: 20,
  strongBehind: 3,
  likelyScore: 22,
  likelyLead: 5,
  /** If the reporter's version is unknown, or is more than `timelyYears` from the PR. */
  untimelyLead: 9,
  timelyYears: 2,
  listed: 5,
};

const ABOUT_MPI = /(?<![a-z])(?:open|lib|[opi])?mpi|\b(?:mca|btl|opal|orte|osc|shmem)(?![a-z])/i;
const MAN_PAGE = /\.\d(?:in)?$/;
const MAX_TOPIC_CHARS = 100_000;
const YEAR_SECONDS = 365 * 86_400;
/** Only this many of a repository's best matches are weighed in full. */
const MAX_WEIGHED = 600;
const MAX_CHANGES_BETWEEN = 8;

/** The MPI that the reporter runs. With no version of one, the list, the words and the output still show it. */
function mpiOf({ messages, summary, traced }: ExaminedReport): string | undefined {
  const project = PROJECT_OF_PRODUCT.get(summary.running?.product ?? "") ?? projectOfReport(messages, traced);
  if (project === OPEN_MPI) return "openmpi";
  if (project && PROJECT_OF_PRODUCT.has(project)) return project;
  return [...traced.messages, ...traced.frames].map(({ repo }) => projectOf(repo)).find(({ isMpi }) => isMpi)
    ?.product;
}

/** How much less likely the fix is to be in this repository than in the likeliest. Null if it is not worth searching. */
function repoPrior(repo: string, { report, clues }: Search): number | null {
  const { summary, traced } = report;
  const { isMpi, product } = projectOf(repo);
  const mpi = mpiOf(report);
  if (!mayConcern(repo, summary.running?.product) || !mayConcern(repo, mpi)) return null;
  const isAtFailure = [traced.frames[0], traced.messages[0]].some((one) => one?.repo === repo);
  if (summary.running?.product === product || isAtFailure) return 0;
  const named = clues.filter(({ text }) =>
    text
      .toLowerCase()
      .split(/[^a-z]+/)
      .includes(product),
  );
  if (
    [...traced.frames, ...traced.messages].some((one) => one.repo === repo) ||
    named.some(({ kind }) => kind === "subject")
  )
    return PRIOR.nearLibrary;
  const isAboutMpi =
    summary.components.some(({ tag }) => tag.includes("/")) ||
    report.messages.some(({ subject, body }) => ABOUT_MPI.test(`${subject} ${body.slice(0, MAX_TOPIC_CHARS)}`));
  if (isMpi && !isAboutMpi && !summary.running) return null;
  // Most reports that name no MPI library are about Open MPI.
  if (isMpi) return named.length > 0 || product === (mpi ?? "openmpi") ? 0 : null;
  return named.length > 0 || failingVersion(report, product) ? PRIOR.namedLibrary : null;
}

/** When the reporter's MPI was made. A library of unknown version is about as old. */
function mpiPeriod({ indexes, report }: Search): Period | null {
  const product = report.summary.running?.product ?? "openmpi";
  const history = indexes.find((index) => projectOf(index.history.repo).product === product)?.history;
  return history
    ? (locate(history, failingVersion(report, product)) ?? guessPeriod(history, report, product))
    : null;
}

function candidatesIn(index: ChangeIndex, search: Search, { dismissed, named }: Known) {
  const { report, clues } = search;
  const { history } = index;
  const base = repoPrior(history.repo, search);
  if (base === null) return [];
  const { product } = projectOf(history.repo);
  const running = locate(history, failingVersion(report, product));
  const cured = workingVersions(report, product)
    .map((version) => locate(history, version))
    .find((other) => other?.release && other.from > (running?.to ?? Infinity))?.release;
  const date = report.messages[0]?.date;
  const reportedAt = date ? Date.parse(date) / 1000 : undefined;
  const period = running ?? mpiPeriod(search);
  const from = period?.from ?? reportedAt ?? -Infinity;
  const to = reportedAt ?? period?.to ?? Infinity;
  const doublings = (seconds: number) => Math.log2(1 + Math.max(0, seconds) / YEAR_SECONDS);
  const isAmong = (keys: Set<string>, change: Change) =>
    keys.size > 0 && keys.has(linkKey(index.refOf(change)));
  const isOtherTrouble = ({ signs }: Change) => signs.includes("leak") && report.summary.symptom !== "leak";
  const matcher = new Matcher(
    index,
    clues,
    (change) => !(running && isBehind(index, running, change)) && !isAmong(dismissed, change),
  );

  const weighed = matcher.matches.slice(0, MAX_WEIGHED).map((match) => {
    const { change } = match;
    const backports = index.backportedTo(change);
    const isHere = running !== null && backports.includes(running.series.name);
    const isCure = cured ? index.holds(cured.bit, change) : false;
    const parts = [
      PRIOR.later * doublings(change.mergedAt - to),
      isHere ? PRIOR.backportedHere : PRIOR.earlier * doublings(from - change.mergedAt),
      backports.length > 0 && PRIOR.backported,
      PRIOR.size * Math.log2(change.files.length || 1),
      change.onMain && !index.holds(MAIN_BIT, change) && PRIOR.reverted,
      index.filesOf(change).every((path) => isIncidentalFile(path) || MAN_PAGE.test(path)) && PRIOR.onlyDocs,
      isOtherTrouble(change) && PRIOR.otherTrouble,
      isAmong(named, change) && PRIOR.named,
      isCure && PRIOR.inWorkingRelease,
      running?.first && index.holds(running.first.bit, change) && PRIOR.probablyHeld,
      ...change.signs.map((sign) => SIGN_PRIOR[sign]),
    ];
    const score = parts.reduce<number>((sum, part) => sum + (part || 0), base + match.evidence);
    return { ...match, isHere, isCure, score };
  });
  return weighed
    .sort((a, b) => b.score - a.score)
    .slice(0, 2 * LIMITS.listed)
    .map((match) => ({ ...match, hits: matcher.hitsOf(match.position) }))
    .filter(({ hits }) => isSpecific(hits))
    .map(({ change, hits, isHere, isCure, score }) => ({
      ...index.refOf(change),
      title: change.title,
      onMain: change.onMain,
      isTimely:
        isHere || (running !== null && Math.abs(change.mergedAt - to) < LIMITS.timelyYears * YEAR_SECONDS),
      score,
      isOtherTrouble: isOtherTrouble(change),
      reasons: [
        ...reasonsOf(hits),
        ...(isCure ? [`It is in ${cured?.name}, which is said to work`] : []),
        ...(isHere ? [`It was backported to the reporter's series, ${running?.series.name}`] : []),
      ],
    }));
}

/** The likeliest fixes in all the repositories, best first. None if nothing points at one. */
export function rankCandidates(search: Search, known: Known): Candidate[] {
  const all = search.indexes
    .flatMap((index) => candidatesIn(index, search, known))
    .sort((a, b) => b.score - a.score);
  // A backport that was rewritten, and does not name its original, is known by its title.
  const alike = groupBy(all, ({ repo, title }) => `${canonicalRepo(repo)} ${bareSubject(title)}`);
  const ranked = [...alike.values()].map((same) => ({
    ...(same.find(({ onMain }) => onMain) ?? same[0]),
    score: same[0].score,
  }));
  const [best = 0, second = LIMITS.leastScore] = ranked.map(({ score }) => score);
  if (best < LIMITS.leastBest) return [];
  return ranked
    .filter(({ score }) => score >= Math.max(LIMITS.leastScore, best - LIMITS.mostBehind))
    .slice(0, LIMITS.listed)
    .map((one, at) => ({
      ...one,
      isWeak: one.score < Math.max(LIMITS.strongScore, best - LIMITS.strongBehind),
      isLikely:
        at === 0 &&
        !one.isOtherTrouble &&
        best >= LIMITS.likelyScore &&
        best - second >= (one.isTimely ? LIMITS.likelyLead : LIMITS.untimelyLead),
    }));
}

function changesBetweenIn(index: ChangeIndex, { report, clues }: Search): ChangesBetween | null {
  const { history } = index;
  const { product } = projectOf(history.repo);
  const releaseOf = (version: string | undefined) => {
    const found = locate(history, version);
    return found?.release ?? found?.first;
  };
  const fails = releaseOf(failingVersion(report, product));
  if (!fails) return null;
  const distance = ({ bit }: { bit: number }) => Math.abs(history.madeAt(bit) - history.madeAt(fails.bit));
  const [works] = workingVersions(report, product)
    .flatMap((version) => releaseOf(version) ?? [])
    .filter(({ bit }) => bit !== fails.bit)
    .sort((a, b) => distance(a) - distance(b));
  if (!works) return null;
  const [older, newer] = compareVersions(works.name, fails.name) < 0 ? [works, fails] : [fails, works];
  const isBetween = (change: Change) => index.holds(newer.bit, change) && !index.holds(older.bit, change);
  const matcher = new Matcher(index, clues, isBetween);
  const matches = matcher.matches.slice(0, MAX_CHANGES_BETWEEN);
  const pulls = matches.flatMap(({ change, position, evidence }) => {
    const hits = matcher.hitsOf(position);
    const isClose =
      2 * evidence >= (matches[0]?.evidence ?? 0) && (touchesCode(hits) || evidence >= 2 * LEAST_EVIDENCE);
    return isClose ? { ...index.refOf(change), title: change.title, reasons: reasonsOf(hits) } : [];
  });
  return {
    repo: history.repo,
    worksIn: works.name,
    failsIn: fails.name,
    total: index.changes.filter(isBetween).length,
    pulls,
  };
}

/** For "it works in X and fails in Y": the PRs between the two, in the code that the report points at. */
export function changesBetween(search: Search): ChangesBetween | null {
  const found = search.indexes.flatMap((index) => changesBetweenIn(index, search) ?? []);
  return found.find(({ pulls }) => pulls.length > 0) ?? found[0] ?? null;
}

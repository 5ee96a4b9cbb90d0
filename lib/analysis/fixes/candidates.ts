// Ranks the PRs that a reporter's release lacks by the chance that each is the fix.
import { bareSubject } from "@/lib/analysis/history/citations";
import type { PullRef } from "@/lib/analysis/history/history-index";
import { hasUsualCause } from "@/lib/model/diagnosis/meanings";
import type { ExaminedReport } from "@/lib/model/diagnosis/report";
import { compareVersions } from "@/lib/model/mpi/version";
import { linkKey } from "@/lib/model/threads/link-target";
import type { Change } from "@/lib/model/upstream/changes";
import type { ChangesBetween } from "@/lib/model/upstream/fixes";
import { canonicalRepo, projectOf } from "@/lib/model/upstream/projects";
import { groupBy } from "@/lib/platform/group-by";
import type { ChangeIndex } from "./change-index";
import { newestCitedCommit } from "./cited-commits";
import type { Clue } from "./clues";
import { isSpecific, reasonsOf, touchesCode } from "./hits";
import { LEAST_EVIDENCE, Matcher } from "./match-changes";
import { agreementOdds, chancesOf, circumstancesOf, priorOdds, type Situation } from "./odds";
import { repoOdds } from "./repo-odds";
import {
  failingVersion,
  guessPeriod,
  isBehind,
  locate,
  type Period,
  workingVersions,
} from "./reporter-release";

export type Candidate = PullRef & {
  title: string;
  reasons: string[];
  /** It is so probable that it may be named to the reporter, as a guess. */
  isLikely: boolean;
  /** A report with no fix at all often has one that scores as well. */
  isWeak: boolean;
};

type Search = { indexes: ChangeIndex[]; report: ExaminedReport; clues: Clue[] };
/** By their keys: the PRs that a maintainer has dismissed, and those that people have named. */
type Known = { dismissed: Set<string>; named: Set<string> };

const LEAST_CHANCE = {
  /** To name a wrong fix costs more than to miss three. */
  likely: 0.7,
  strong: 0.2,
  listed: 0.005,
  /** With none above this, nothing is listed. */
  best: 0.04,
};
const MAX_LISTED = 5;
/** Of a repository's best matches, this many have their circumstances weighed, and the best of those their agreement. */
const MAX_WEIGHED = 600;
const MAX_COMPARED = 25;
/** Until a PR is compared in full, each point of its evidence stands for these odds. */
const ROUGH_EVIDENCE_ODDS = 0.45;
const MAX_CHANGES_BETWEEN = 8;

/** When the reporter's MPI was made. A library of unknown version is about as old. */
function mpiPeriod({ indexes, report }: Search): Period | null {
  const product = report.summary.running?.product ?? "openmpi";
  const history = indexes.find((index) => projectOf(index.history.repo).product === product)?.history;
  return history
    ? (locate(history, failingVersion(report, product)) ?? guessPeriod(history, report, product))
    : null;
}

const isAmong = (keys: Set<string>, index: ChangeIndex, change: Change) =>
  keys.size > 0 && keys.has(linkKey(index.refOf(change)));

function situationIn(index: ChangeIndex, search: Search, named: Set<string>, citedAt?: number): Situation {
  const { report } = search;
  const { history } = index;
  const { product } = projectOf(history.repo);
  const running = locate(history, failingVersion(report, product));
  const made = running ?? mpiPeriod(search);
  // A commit from before the reporter's release is history, such as the one that brought the bug in.
  const builtAt = citedAt !== undefined && citedAt >= (made?.from ?? 0) ? citedAt : undefined;
  const date = report.messages[0]?.date;
  const reportedAt = date ? Date.parse(date) / 1000 : undefined;
  return {
    index,
    running,
    cured: workingVersions(report, product)
      .map((version) => locate(history, version))
      .find((other) => other?.release && other.from > (running?.to ?? Infinity))?.release,
    period: {
      from: made?.from ?? builtAt ?? reportedAt ?? -Infinity,
      to: reportedAt ?? builtAt ?? made?.to ?? Infinity,
    },
    snapshotAt: running?.release ? undefined : builtAt,
    isLeak: report.summary.symptom === "leak",
    isNamed: (change) => isAmong(named, index, change),
  };
}

function candidatesIn(index: ChangeIndex, search: Search, { dismissed, named }: Known, citedAt?: number) {
  const ofRepo = repoOdds(index.history.repo, search.report, search.clues);
  if (ofRepo === null) return [];
  const situation = situationIn(index, search, named, citedAt);
  const { running, cured } = situation;
  const matcher = new Matcher(
    index,
    search.clues,
    (change) => !(running && isBehind(index, running, change)) && !isAmong(dismissed, index, change),
  );
  const weighed = matcher.matches.slice(0, MAX_WEIGHED).map((match) => {
    const circumstances = circumstancesOf(match.change, situation);
    const prior = ofRepo + priorOdds(circumstances);
    return { match, circumstances, prior, rough: prior + ROUGH_EVIDENCE_ODDS * match.evidence };
  });
  return weighed
    .sort((a, b) => b.rough - a.rough)
    .slice(0, MAX_COMPARED)
    .flatMap(({ match, circumstances, prior }) => {
      const { change } = match;
      const hits = matcher.hitsOf(match.position);
      if (!isSpecific(hits)) return [];
      return {
        ...index.refOf(change),
        title: change.title,
        onMain: change.onMain,
        odds: prior + agreementOdds(matcher.agreementOf(match, hits)),
        // However well the words agree, a leak's fix does not mend a crash, and a snapshot has its own PRs.
        mayBeNamed: !circumstances.otherTrouble && !circumstances.inSnapshot,
        explain: () => [
          ...reasonsOf(hits),
          ...(circumstances.inWorkingRelease ? [`It is in ${cured?.name}, which is said to work`] : []),
          ...(circumstances.backportedHere
            ? [`It was backported to the reporter's series, ${running?.series.name}`]
            : []),
        ],
      };
    });
}

/** The likeliest fixes in all the repositories, best first. None if nothing points at one. */
export function rankCandidates(search: Search, known: Known): Candidate[] {
  const citedAt = newestCitedCommit(search.indexes, search.report);
  const all = search.indexes
    .flatMap((index) => candidatesIn(index, search, known, citedAt))
    .sort((a, b) => b.odds - a.odds);
  // A backport that was rewritten, and does not name its original, is known by its title.
  const alike = [
    ...groupBy(all, ({ repo, title }) => `${canonicalRepo(repo)} ${bareSubject(title)}`).values(),
  ];
  // A commit that quotes a common error matches every report of it.
  const [error] = search.report.summary.errors;
  const isCommon = error !== undefined && hasUsualCause(error.block ?? error.value);
  const chances = chancesOf(alike.map(([best]) => best.odds));
  if ((chances[0] ?? 0) < LEAST_CHANCE.best) return [];
  return alike.slice(0, MAX_LISTED).flatMap((same, at) => {
    const chance = chances[at] ?? 0;
    if (chance < LEAST_CHANCE.listed) return [];
    const { repo, number, title, explain, mayBeNamed } = same.find(({ onMain }) => onMain) ?? same[0];
    const isLikely = chance >= LEAST_CHANCE.likely && mayBeNamed && !isCommon;
    return { repo, number, title, reasons: explain(), isLikely, isWeak: chance < LEAST_CHANCE.strong };
  });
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
  const total = index.changes.filter(isBetween).length;
  // Releases from before a project used PRs have none between them.
  if (total === 0) return null;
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
    total,
    pulls,
  };
}

/** For "it works in X and fails in Y": the PRs between the two, in the code that the report points at. */
export function changesBetween(search: Search): ChangesBetween | null {
  const found = search.indexes.flatMap((index) => changesBetweenIn(index, search) ?? []);
  return found.find(({ pulls }) => pulls.length > 0) ?? found[0] ?? null;
}

// How likely a PR is to be a report's fix, as log odds against there being no fix in the clones at all.
import { isIncidentalFile } from "@/lib/analysis/history/files";
import { MAIN_BIT } from "@/lib/analysis/history/history-index";
import type { Change } from "@/lib/model/upstream/changes";
import type { ChangeIndex } from "./change-index";
import type { Agreement } from "./match-changes";
import type { Located, Period } from "./reporter-release";

/** What the report says of the code that fails, as it bears on one repository. Times are in seconds. */
export type Situation = {
  index: ChangeIndex;
  running: Located | null;
  /** A later release in which the problem is said to be gone. */
  cured: Located["release"] | undefined;
  /** From when the code was made to when the report was written. An end that is unknown is infinite. */
  period: Period;
  /** When the newest commit that it names was merged, if it runs no release. */
  snapshotAt: number | undefined;
  isLeak: boolean;
  /** Whether the thread cites the PR, or an issue that it fixes. */
  isNamed: (change: Change) => boolean;
};

// Both tables were fitted together by logistic regression, and rounded. docs/upstream.md says to what.
const CIRCUMSTANCE_ODDS = {
  /** For each doubling of the time from the report, or else its release, to the merge, counted in years. */
  later: -1.1,
  /** The same for a PR that was merged before the release, and would have been backported by then if it mattered. */
  earlier: -1.5,
  /** A snapshot has what was merged before it, the PR that broke it included. */
  inSnapshot: -3,
  /** Nothing dates the report, so PRs of every year compete. */
  undated: -1,
  /** The reporter names only a series, whose first release has it. */
  probablyHeld: -0.8,
  inWorkingRelease: 1.3,
  backportedHere: 1.7,
  backported: 0.5,
  reverted: -1.4,
  onlyDocs: -2,
  /** It plugs a leak, and the report is of none. */
  otherTrouble: -1.9,
  fix: 0.7,
  reported: 1.3,
  feature: -1.2,
  /** Not fitted. */
  named: 2,
};

const AGREEMENT_ODDS: Agreement = {
  evidence: 0.26,
  inBody: 0.25,
  inPairs: -0.14,
  ofSubject: 2.1,
  ofTitle: 2.9,
  rareClues: 1,
  reportSize: -2.5,
};
const BASE_ODDS = -7.8;

const MAN_PAGE = /\.\d(?:in)?$/;
const YEAR_SECONDS = 365 * 86_400;
const doublings = (seconds: number) => Math.log2(1 + Math.max(0, seconds) / YEAR_SECONDS);

export type Circumstances = Record<keyof typeof CIRCUMSTANCE_ODDS, number | boolean>;

/** What speaks for or against a PR, whatever words it shares with the report. */
export function circumstancesOf(change: Change, situation: Situation): Circumstances {
  const { index, running, cured, period, snapshotAt, isLeak, isNamed } = situation;
  const { mergedAt, signs } = change;
  const backports = index.backportedTo(change);
  const backportedHere = running !== null && backports.includes(running.series.name);
  return {
    later: doublings(mergedAt - period.to),
    earlier: backportedHere ? 0 : doublings(period.from - mergedAt),
    inSnapshot: snapshotAt !== undefined && mergedAt <= snapshotAt,
    undated: period.to === Infinity,
    probablyHeld: running?.first ? index.holds(running.first.bit, change) : false,
    inWorkingRelease: cured ? index.holds(cured.bit, change) : false,
    backportedHere,
    backported: backports.length > 0,
    reverted: change.onMain && !index.holds(MAIN_BIT, change),
    onlyDocs: index.filesOf(change).every((path) => isIncidentalFile(path) || MAN_PAGE.test(path)),
    otherTrouble: signs.includes("leak") && !isLeak,
    fix: signs.includes("fix"),
    reported: signs.includes("reported"),
    feature: signs.includes("feature"),
    named: isNamed(change),
  };
}

function weigh<Name extends string>(odds: Record<Name, number>, values: Record<Name, number | boolean>) {
  let sum = 0;
  for (const name in odds) sum += odds[name] * Number(values[name]);
  return sum;
}

export const priorOdds = (circumstances: Circumstances): number =>
  BASE_ODDS + weigh(CIRCUMSTANCE_ODDS, circumstances);

export const agreementOdds = (agreement: Agreement): number => weigh(AGREEMENT_ODDS, agreement);

/** The chance of each, given that at most one is the fix. Two that fit equally well are each under a half. */
export function chancesOf(logOdds: number[]): number[] {
  const total = logOdds.reduce((sum, one) => sum + Math.exp(one), 1);
  return logOdds.map((one) => Math.exp(one) / total);
}

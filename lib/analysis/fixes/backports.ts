// Orders the PRs that a series lacks by how likely its release managers are to want them.
import { isIncidentalFile } from "@/lib/analysis/history/files";
import { MAIN_BIT } from "@/lib/analysis/history/history-index";
import { compareVersions } from "@/lib/model/mpi/version";
import type { Change, Sign } from "@/lib/model/upstream/changes";
import { CODE_WORDS, type CodeState } from "@/lib/model/upstream/fix-table";
import type { Series } from "@/lib/model/upstream/history";
import { formatList } from "@/lib/platform/format";
import type { ChangeIndex } from "./change-index";
import { isTitledAsFix } from "./describe-changes";
import { termsIn } from "./terms";

/** What is known of a PR from outside the history. */
export type MissingChange = { change: Change; code: CodeState | null; isReportedHere: boolean };

/**
 * Log odds. They were fitted to what Open MPI's release managers went on to take on 25 past days, and rounded. The
 * harm that a PR mends did not predict that, and is weighed all the same: it is what they would not want to miss.
 */
const ODDS = {
  /** For each doubling of its age, counted in steps of three days. */
  age: -0.25,
  thisWeek: 0.35,
  olderSeriesTookIt: 1.1,
  reportedHere: 2,
  onlyDocs: -0.6,
  /** For each doubling of its files and of its lines. */
  files: -0.25,
  lines: 0.12,
  isRevert: -0.5,
  reverted: -4,
};
const CODE_ODDS: Record<CodeState, number> = {
  applies: 0.5,
  present: 0.4,
  "changed-alike": -1,
  absent: -0.9,
};
const SIGN_ODDS: Partial<Record<Sign, number>> = {
  fix: 0.1,
  crash: 0.3,
  "wrong-result": 0.3,
  reported: 0.25,
  feature: -0.7,
  tidying: -0.1,
};

const HARMS: Partial<Record<Sign, string>> = {
  crash: "It mentions a crash, hang or memory error",
  "wrong-result": "It mentions wrong results",
  leak: "It fixes a leak",
};

const DAY_SECONDS = 86_400;
/** The series' taste is learnt from what it took of the last year's PRs. */
const HABIT_DAYS = 365;
/** An author, file or word starts with this many PRs' worth of the series' average. */
const HABIT_PRIOR = 3;
const MAX_HABIT_FILES = 20;
const NOTABLE_HABIT = 0.5;

/** The main branch's PRs that a series does not wholly hold. */
export function changesMissingFrom(index: ChangeIndex, series: Series): Change[] {
  const bit = index.history.tipOf(series);
  const from = index.history.forkedAt(series);
  return index.changes.filter(
    (change) => change.onMain && change.mergedAt > from && !index.holds(bit, change),
  );
}

/** The log of how much more often than usual the series took other PRs that share a key with this one. */
function habitOf(
  recent: Change[],
  isTaken: (change: Change) => boolean,
  keysOf: (change: Change) => unknown[],
) {
  const usual = (recent.filter(isTaken).length + 0.5) / (recent.length + 1);
  const counts = new Map<unknown, { taken: number; all: number }>();
  for (const change of recent)
    for (const key of new Set(keysOf(change))) {
      const { taken, all } = counts.get(key) ?? { taken: 0, all: 0 };
      counts.set(key, { taken: taken + Number(isTaken(change)), all: all + 1 });
    }
  return (change: Change) => {
    const odds = [...new Set(keysOf(change))].map((key) => {
      const { taken, all } = counts.get(key) ?? { taken: 0, all: 1 };
      return Math.log((taken + HABIT_PRIOR * usual) / (Math.max(all - 1, taken) + HABIT_PRIOR) / usual);
    });
    return odds.reduce((sum, one) => sum + one, 0) / Math.sqrt(odds.length || 1);
  };
}

/** Likeliest first. Ages count from the clone's last commit, so a clone of a past day gives that day's order. */
export function rankBackports<Item extends MissingChange>(
  index: ChangeIndex,
  series: Series,
  lacked: Item[],
) {
  const { history } = index;
  const now = history.madeAt(MAIN_BIT);
  const from = Math.max(history.forkedAt(series), now - HABIT_DAYS * DAY_SECONDS);
  const recent = index.changes.filter(({ onMain, mergedAt }) => onMain && mergedAt > from);
  const bit = history.tipOf(series);
  const habit = (keysOf: (change: Change) => unknown[]) =>
    habitOf(recent, (change) => index.holds(bit, change), keysOf);
  const byAuthor = habit(({ author }) => [author]);
  const byFiles = habit(({ files }) => (files.length > MAX_HABIT_FILES ? [] : files));
  const byWords = habit(({ title }) => termsIn(title).filter((term) => !term.includes("+")));

  const ranked = lacked.map((item) => {
    const { change, code, isReportedHere } = item;
    const { signs, files } = change;
    const days = Math.max(0, now - change.mergedAt) / DAY_SECONDS;
    const others = index.backportedTo(change);
    const isOnlyDocs = index.filesOf(change).every(isIncidentalFile);
    const isReverted = !index.holds(MAIN_BIT, change);
    const odds = [
      ODDS.age * Math.log2(1 + days / 3),
      days < 7 && ODDS.thisWeek,
      others.some((name) => compareVersions(name, series.name) < 0) && ODDS.olderSeriesTookIt,
      isReportedHere && ODDS.reportedHere,
      isOnlyDocs && ODDS.onlyDocs,
      ODDS.files * Math.log2(files.length || 1) + ODDS.lines * Math.log2(1 + change.lines),
      /^revert/i.test(change.title) && ODDS.isRevert,
      isReverted && ODDS.reverted,
      code && CODE_ODDS[code],
      ...signs.map((sign) => SIGN_ODDS[sign]),
      0.3 * byAuthor(change) + 0.5 * byFiles(change) + 0.45 * byWords(change),
    ];
    const harms = signs.flatMap((sign) => HARMS[sign] ?? []);
    const reasons = [
      isReportedHere && `Somebody on ${series.name} reported it`,
      ...harms,
      change.issues.length > 0
        ? `It says that it fixes ${formatList(change.issues.map((number) => `#${number}`))}`
        : harms.length === 0 && isTitledAsFix(change.title) && "It reads like a fix",
      others.length > 0 && `${formatList(others)} took it`,
      byFiles(change) > NOTABLE_HABIT && `${series.name} often takes changes to these files`,
      code && `${series.name} ${CODE_WORDS[code]}`,
      signs.includes("feature") && !signs.includes("fix") && "It reads like a feature",
      isOnlyDocs && "It changes only documents, tests or CI",
      isReverted && `It was reverted on ${history.main}, wholly or in part`,
    ];
    return {
      ...item,
      score: odds.reduce<number>((sum, one) => sum + (one || 0), 0),
      reasons: reasons.filter((reason) => typeof reason === "string"),
    };
  });
  return ranked.sort((a, b) => b.score - a.score);
}

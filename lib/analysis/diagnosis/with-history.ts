// What people have found out outranks what the output suggests: a fix settles whose fault it is, and a cure comes first.
import { typedCures } from "@/lib/analysis/outcomes/infer-outcome";
import { type Advice, type Cause, newAdvice } from "@/lib/model/diagnosis/cause";
import type { Diagnosis } from "@/lib/model/diagnosis/diagnosis";
import { productLabel } from "@/lib/model/diagnosis/labels";
import type { ExaminedThread } from "@/lib/model/diagnosis/report";
import type { SimilarThread } from "@/lib/model/match/match-result";
import { compareVersions } from "@/lib/model/mpi/version";
import { linkKey } from "@/lib/model/threads/link-target";
import type { Thread } from "@/lib/model/threads/thread";
import { allFixes, type AnyFix, isAlreadyIn } from "@/lib/model/upstream/fixes";
import { projectOf } from "@/lib/model/upstream/projects";
import { formatSetting } from "@/lib/platform/format";

/** The thread that a maintainer marked as the original, or else the best that fails alike. `url` is public. */
export type Earlier = Pick<
  Thread,
  "id" | "subject" | "startedAt" | "version" | "fixedIn" | "workaround" | "outcome"
> & {
  verdict: "original" | SimilarThread["verdict"];
  url: string | null;
  /** What can be quoted of its answer. */
  answer: { text: string; author: string | null } | null;
};

export type History = Pick<Diagnosis, "fixes" | "fixCommits" | "changes" | "threads" | "problem"> & {
  report: ExaminedThread;
  thread: Thread | null;
  earlier: Earlier | null;
};

const MAX_CURES = 2;
/** It names an interface, an adapter or a folder. */
const OF_ONE_SITE = /if_(?:in|ex)clude|NET_DEVICES|IFACE|[ =]\/\w/;
const OWN_CURE = "This setting is reported to avoid the problem, so it is the workaround for now.";
const UNTIL_FIXED = "Until you have the fix, leaving out the component that is at fault may avoid it.";

/** Those that stand, and that a reporter may be told of. A snapshot's number does not tell whether it has a likely one. */
export function liveFixes(history: History): AnyFix[] {
  return allFixes(history)
    .filter(({ reverted, state }) => !reverted && state !== "closed" && state !== "missing")
    .filter(
      ({ basis, verdict }) =>
        basis !== "possible" && !(basis === "likely" && /a\d+$/.test(verdict?.reported ?? "")),
    );
}

const keyOf = ({ setting, text }: Advice) => setting ?? text;
const firstDistinct = (advice: Advice[]) =>
  advice
    .filter((one, at) => advice.findIndex((other) => keyOf(other) === keyOf(one)) === at)
    .slice(0, MAX_CURES);

function recordedWorkarounds({ thread, problem, earlier, threads }: History): Advice[] {
  const same = threads.filter(({ verdict }) => verdict !== "alike");
  const recorded: [text: string | null | undefined, thread: number | undefined][] = [
    [thread?.workaround, thread?.id],
    [problem?.workaround, undefined],
    [earlier?.workaround, earlier?.id],
    ...(problem?.cures ?? [])
      .filter(({ inferred }) => !inferred)
      .map(({ text, threads: [id] }): [string, number | undefined] => [text, id]),
    ...same.map(({ id, remedy }): [string | null, number] => [remedy.workaround, id]),
  ];
  return firstDistinct(
    recorded.flatMap(([text, id = null]) => (text ? newAdvice("workaround", text, { thread: id }) : [])),
  );
}

function cureFrom(thread: number | null, setting: string): Advice {
  const caveat = OF_ONE_SITE.test(setting) ? ", with a value that fits your nodes" : "";
  const text = `This was reported to help with the same problem, and is worth a try${caveat}.`;
  return newAdvice("cure", text, { setting, thread });
}

/** A setting that the failing run has already is no cure for it. */
function reportedCures({ report, problem, earlier, threads }: History): Advice[] {
  const own = [report.outcome.setting ?? [], typedCures(report.summary.helped)].flat();
  const used = report.summary.settings.map(formatSetting);
  // A cure may be several settings, and is none if the failing run has them all.
  const isUsed = (setting: string) =>
    used.reduce((rest, one) => rest.replace(` ${one} `, " "), ` ${setting} `).trim() === "";
  const cures = [
    ...own.map((setting) => newAdvice("cure", OWN_CURE, { setting, thread: report.threadId })),
    ...(problem?.cures ?? [])
      .filter(({ inferred }) => inferred)
      .map(({ text, threads: [id = null] }) => cureFrom(id, text)),
    ...(earlier?.outcome.setting ? [cureFrom(earlier.id, earlier.outcome.setting)] : []),
    ...threads
      .filter(({ verdict }) => verdict !== "alike")
      .flatMap(({ id, remedy }) => remedy.reportedCures.map((setting) => cureFrom(id, setting))),
  ];
  // `btl tcp, self` is read as the shell reads it, and nobody should be told to type that.
  return firstDistinct(cures.filter(({ setting }) => setting && !isUsed(setting) && !setting.endsWith(",")));
}

function fromPeople(history: History): Advice[] {
  const { earlier } = history;
  const workarounds = recordedWorkarounds(history);
  const cures = reportedCures(history).filter(
    ({ setting }) => !workarounds.some(({ text }) => text.includes(setting ?? "")),
  );
  const answer =
    earlier?.answer &&
    earlier.verdict !== "regression" &&
    !liveFixes(history).some(isAlreadyIn) &&
    workarounds.length === 0
      ? [newAdvice("answer", earlier.answer.text, { thread: earlier.id })]
      : [];
  return [...workarounds, ...cures, ...answer];
}

function regression(history: History): string | null {
  const { earlier } = history;
  const had = liveFixes(history).find(isAlreadyIn);
  if (had)
    return `This is a regression, or another bug: ${had.verdict?.reported} already has the known fix, ${linkKey(had)}.`;
  if (earlier?.verdict === "regression")
    return `This is a regression, or another bug: this release already has the fix of “${earlier.subject}”.`;
  return null;
}

/** Where the output names no fault, the nearest thing to an answer. */
function headline(history: History): string | null {
  const { earlier, changes, report } = history;
  const fixes = liveFixes(history);
  if (earlier && earlier.verdict !== "cross-post") {
    const likeness =
      earlier.verdict === "original" ? "This is the same problem as" : "This looks like the problem of";
    const ending = earlier.fixedIn
      ? `, which is fixed in ${productLabel(earlier.fixedIn)}`
      : earlier.outcome.kind === "solved"
        ? ", which was solved"
        : "";
    return `${likeness} “${earlier.subject}”${ending}.`;
  }
  const likely = fixes.find(({ basis }) => basis === "likely");
  if (likely) return `This may be the bug that ${linkKey(likely)} fixes: “${likely.title}”.`;
  const { running, errors, trace } = report.summary;
  if (!changes || !running || errors.length > 0 || trace) return null;
  const verdict =
    compareVersions(changes.worksIn, changes.failsIn) < 0 ? "be a regression" : "have been fixed";
  return `This may ${verdict}: it works in ${changes.worksIn} and fails in ${changes.failsIn}.`;
}

export function withHistory(guessed: Cause, history: History): Cause {
  const { problem, earlier } = history;
  const fixes = liveFixes(history);
  // A crash inside the library suggests a bug, but not if the same one was solved with no fix.
  const hadNoFix =
    earlier?.outcome.kind === "solved" && earlier.answer && !earlier.outcome.setting && !earlier.fixedIn;
  const isRefuted =
    guessed.kind === "mpi" && hadNoFix && earlier.verdict !== "regression" && fixes.length === 0;
  const cause: Cause = isRefuted ? { ...guessed, kind: "unknown" } : guessed;
  const fix = fixes.find(({ confident, role }) => confident && role === "fix");
  const named = problem && `“${problem.title}”`;
  if (fix) {
    const state = fix.state === "open" || fix.state === "draft" ? "with a fix under review in" : "fixed by";
    const said = fromPeople(history);
    const isSaid = (setting: string | null) =>
      setting !== null && said.some((one) => one.setting === setting || one.text === setting);
    return {
      kind: "mpi",
      summary: `This is a known bug in ${projectOf(fix.repo).label}${named ? ` (${named})` : ""}, ${state} ${linkKey(fix)}.`,
      evidence: cause.evidence,
      advice: [
        ...said,
        ...cause.advice.filter(({ basis }) => basis === "setting"),
        ...cause.advice
          .filter(({ basis, setting }) => basis === "experiment" && !isSaid(setting))
          .map((one) => ({ ...one, text: UNTIL_FIXED })),
      ],
    };
  }
  const summary =
    (cause.kind === "unknown" || cause.kind === "mpi" ? regression(history) : null) ??
    (named && `This is a known problem: ${named}.`) ??
    (cause.kind === "unknown" ? headline(history) : null);
  // Somebody who has solved it has nothing left to narrow down.
  const isSolved = history.report.outcome.kind === "solved";
  const own = cause.advice.filter(
    ({ basis }) => !(isSolved && (basis === "upgrade" || basis === "experiment")),
  );
  return { ...cause, summary: summary ?? cause.summary, advice: [...fromPeople(history), ...own] };
}

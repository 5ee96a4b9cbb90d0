// Chooses, of all that a thread printed, the error and the trace that show its failure.
import { causeRank, framesBelowHandler, isPossibleCause, kindOf } from "@/lib/analysis/signatures/clues";
import type { AnalysedMessage, Trace } from "@/lib/model/messages/analysis";
import type { MergedFinding, MergedTrace, ThreadPlace } from "@/lib/model/messages/summary";
import { isCrashHandler, isHelperThread, isNoiseFrame, isPollingFrame } from "@/lib/model/mpi/noise";
import type { TracedMessage } from "@/lib/model/source/traced";
import { authorityOf } from "./merge";

const SAYS_TROUBLE =
  /error|fail|fatal|unable|can ?not|could ?n[o']t|\bno\s|\bnot\s(?!empty|set|us|need)|invalid|abort|\bbut\b/i;
const LONGEST_SENTENCE = 260;

/**
 * A line of no known form is an error if the source prints it as a help message, or to report trouble. It is named by
 * the source's wording, since what was traced holds none of the report's text.
 */
export function errorInSource({ format, topic, at }: TracedMessage): MergedFinding[] {
  const [sentence = ""] = format.trim().split(/[.!](?=\s|$)|:?\s*\n\s*\n/);
  const name = sentence
    .replace(/^(?:%s:? )+/, "")
    .replace(/%[-#.*\d]*[hlz]*[a-zA-Z]/g, "…")
    .replace(/\s+/g, " ")
    .slice(0, LONGEST_SENTENCE);
  // Code that prints several lines at once prints a notice.
  if (topic === null && format.includes("\n")) return [];
  // Help files also hold the usage of commands.
  if (!SAYS_TROUBLE.test(topic === null ? name : format) || /usage|version|^help/i.test(topic ?? "") || !name)
    return [];
  return [{ kind: "error", name, value: name, count: 1, ...at }];
}

/** The cause first. A closing notice is listed only where there is nothing better. */
export function rankErrors(messages: readonly AnalysedMessage[], errors: MergedFinding[]): MergedFinding[] {
  // A routine warning is what the reporter asks about, if they show nothing else.
  const isReported = (error: MergedFinding) =>
    authorityOf(messages, error) === 0 && error.zone !== "subject" && kindOf(error) !== "notice";
  // What the reporter met first outranks what their later attempts printed.
  const ranked = errors.toSorted(
    (a, b) =>
      Number(isReported(b)) - Number(isReported(a)) ||
      Number(isPossibleCause(b)) - Number(isPossibleCause(a)) ||
      Number(a.zone === "subject") - Number(b.zone === "subject") ||
      authorityOf(messages, a) - authorityOf(messages, b) ||
      a.message - b.message ||
      causeRank(a) - causeRank(b),
  );
  return ranked.filter((error, rank) => rank === 0 || kindOf(error) !== "notice");
}

/** Only these can show a process that is still running. */
const DEBUGGERS = new Set(["gdb", "lldb", "dbx", "eu-stack"]);
/** These show the caller of a native crash at best. */
const SCRIPTS = new Set(["python", "faulthandler"]);

/** Whether a debugger found it polling or waiting, as every thread does that waits for the one that is stuck. */
export function isIdle(trace: Trace, hasCrashed: boolean): boolean {
  if (!DEBUGGERS.has(trace.format) || trace.frames.some(isCrashHandler)) return false;
  const top = trace.frames.slice(0, 6);
  // One that waits for a lock polls no more.
  const isLocked = top.some(({ function: name }) => /pthread_mutex_lock$/.test(name ?? ""));
  return isHelperThread(trace) || (!hasCrashed && !isLocked && top.some(isPollingFrame));
}

const isUnder = (trace: MergedTrace, error: ThreadPlace) =>
  trace.message === error.message && trace.attachment === error.attachment && trace.endLine >= error.line;

/** The reporter's trace of the thread that crashed or is stuck: the first under the error, if there is one. */
export function chooseTrace(
  messages: readonly AnalysedMessage[],
  traces: MergedTrace[],
  error: MergedFinding | undefined,
  hasCrashed: boolean,
): MergedTrace | null {
  const faults = (trace: MergedTrace) => [
    framesBelowHandler(trace).length === 0,
    authorityOf(messages, trace),
    trace.frames.every(isNoiseFrame),
    SCRIPTS.has(trace.format),
    isIdle(trace, hasCrashed),
    !error || !isUnder(trace, error),
    DEBUGGERS.has(trace.format) && !trace.frames.some(({ function: name }) => /^P?MPI_/.test(name ?? "")),
  ];
  const scored = traces.map((trace) => ({ trace, score: faults(trace).map(Number).join("") }));
  return scored.sort((a, b) => a.score.localeCompare(b.score))[0]?.trace ?? null;
}

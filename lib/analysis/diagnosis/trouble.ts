// What kind of trouble a report is about. That decides what is tried, and what is asked.
import { kindOf } from "@/lib/analysis/signatures/clues";
import { isIdle } from "@/lib/analysis/summary/failure";
import { PROGRAM_BUILD_FAULTS } from "@/lib/model/diagnosis/build-faults";
import type { ExaminedReport } from "@/lib/model/diagnosis/report";
import { anyOf, oneLine } from "@/lib/platform/text";
import { areOnlyWarnings, mayBeCause, type Printed } from "./printed-errors";

/**
 * `build` is that of the library, and `program-build` that of a program against it. `launch` fails before any process
 * runs, and `init` in MPI_Init. `error` is any other printed error, and `warning` one that stops nothing. `source` is a flaw
 * that was found by reading the library's code, and `unclear` any other complaint with no output.
 */
export type Trouble =
  | "build"
  | "program-build"
  | "launch"
  | "init"
  | "crash"
  | "hang"
  | "leak"
  | "wrong-result"
  | "performance"
  | "error"
  | "warning"
  | "source"
  | "unclear"
  | "question";

export const BUILD_ERROR = anyOf([
  /\.\w{1,3}(?::\d+(?::\d+)?|\(\d+\)): (?:fatal |catastrophic )?error|\.[sS]:\d+: Error|^"?\S+", [Ll]ine [\d=]|^PG\w+-[SF]-/,
  /^(?:Fatal )?Error: .*\bat \(1\)/, // gfortran
  /^(?:configure|collect2|g?cc|g\+\+|clang|\S*\bld(?:\.\w+)?|libtool): |^g?make(?:\[\d+\])?: \*\*\*|^\w+-(?:Error|Fatal)-/,
  /undefined reference to|^Undefined symbols|\berror (?:LNK|C)\d{4}/,
]);
const LIBRARY = String.raw`(?:open[ -]?mpi|ompi|mpich2?|mvapich2?|ucx|libfabric|pmix)`;
/** Where make works, and what it compiles, in the projects' own trees. Installed headers keep those folders. */
export const OWN_TREE =
  /(?:^|[\s/"`'])(?<!include\/openmpi\/)(?:(?:ompi|opal|orte|oshmem)\/(?:mca|mpi|tools|util|runtime|class|datatype|contrib|debuggers|asm)|src\/(?:mpid?|uc[mpst]|pm)|prov\/\w+\/src)\//;
/** "I built Open MPI" only says how it was installed. */
const BUILDS_LIBRARY = new RegExp(
  [
    String.raw`\b(?:to (?:build|compile|install|configure)|(?:build|compil|install|configur)ing|\w*(?:not|n't) (?:build|compile|configure)|(?:build|compilation)(?: \w+)? of) (?:the |latest |version |and run(?:ning)? )*(?:${LIBRARY}|v?\d\.[\dx]|trunk|master)`,
    String.raw`${LIBRARY}[\w./-]*:? (?:v?\d\S* )?(?:(?:build|compile|compilation|configure) (?:error|fail|problem)|(?:fails to|does not) (?:build|compile))`,
  ].join("|"),
  "i",
);
const MAKES_LIBRARY = new RegExp(
  String.raw`(?:Entering|Leaving) directory \S*${LIBRARY}(?:[-_]v?\d|/(?:src|test)/)|\b(?:CC|CXX|FC)LD +(?:lib(?:mpi|open-|mca)|mca_)|\.libs/lib(?:mpi|open-|mca|prrte|pmix|uc[pst])`,
);
const ABOUT_BUILDING = /\b(?:build(?:ing)?|compil(?:e|ing|ation)|link(?:ing|er)|configure|configuring)\b/i;
const LAUNCH_FAILS =
  /unable to reliably start|daemon .{0,40}(?:died|failed)|failed to start|unable to launch/;
const INIT_FAILS =
  /It looks like .{0,20}init failed|(?:error occurred|Fatal error) in \w+_Init|abort before MPI_INIT|\bMPI_Init\w* fail|fails? (?:in|to) MPI_Init/i;
/** A launcher's notice of the signal that ended a process. */
export const ENDING_SIGNAL = /(?:exited\son\ssignal|KILLED BY SIGNAL:|Killed \(signal)\s(\d+)/;
const CRASH_SIGNALS = ["4", "7", "8", "10", "11"];
const COMPLAINS =
  /\b(?:error|fail\w*|broken?|breaks|bug|crash\w*|wrong|ignored|regression|problems?|trouble|issues?|leak\w*|weird|strange|odd|conflict\w*|unexpected\w*|incorrect\w*|no longer|can ?not|can't|unable|(?:not|\w+n't) (?:\w+ )?(?:work|run|start|behav)\w*)\b/i;
const SLOWER =
  /\b(?:worse|poor|high(?:er)?|low(?:er)?|long) (?:\w+ )?(?:latency|bandwidth|performance|delays?)|\bdelays\b/i;

const FAILS =
  /\b(?:errors?|fail\w*|broken?|breaks|crash\w*|hang\w*|seg\w*fault\w*|unable|(?:not|\w+n't) (?:\w+ ){0,2}work\w*)\b/i;
const SUBJECT_ASKS =
  /^\W*(?:how|why|what|which|when|is|are|does|do|can|should|about|understanding)\b|\bquestions?\b|\?\s*$/i;
const ASKS =
  /\b(?:how (?:do|does|can|could|should|would|is|are|it works)|is (?:there|it possible)|are there|what (?:is|are|does)|wonder(?:ing)?|(?:like|want) to know|can (?:I|we|one|some(?:one|body))|(?:out|know) how to)\b/i;
const SOURCE_FILE = /\b(?:ompi|opal|orte|oshmem|src|prov|config)\/[\w/]+\.(?:[ch]|inl|m4)\b/;

/** The reporter's first message: all of it, and their own sentences. */
export type Words = { subject: string; output: string; prose: string };

/** They want to know something, and nothing has failed. "Why does it hang?" is a report. */
function isQuestion({ subject, prose }: Words, symptom: string | null): boolean {
  if ([COMPLAINS, FAILS, SLOWER].some((pattern) => pattern.test(subject))) return false;
  if (SUBJECT_ASKS.test(subject) && !/^\W*why/i.test(subject)) return true;
  if (symptom || /performance/i.test(subject)) return false;
  return ASKS.test(prose) ? !FAILS.test(prose) : prose.includes("?") && !COMPLAINS.test(prose);
}

export function troubleOf({ summary }: ExaminedReport, errors: Printed[], words: Words): Trouble {
  const { symptom, trace } = summary;
  const { subject, output } = words;
  const showsNothing = errors.length === 0 && !trace;
  if (showsNothing && isQuestion(words, symptom)) return "question";
  const causes = errors.filter(mayBeCause);
  const shown = errors.map(({ text }) => oneLine(text)).join("\n");
  const isOfBuild = ({ error }: Printed) => BUILD_ERROR.test(error.value);
  const hasRun =
    trace !== null ||
    (/error while loading shared/.test(shown) && !errors.some(isOfBuild)) ||
    causes.some((one) => (one.isHelp || one.source) && !isOfBuild(one));
  const prose = oneLine(`${subject} ${output}`);
  const isBuild =
    errors.some((one) => isOfBuild(one) && kindOf(one.error) !== "notice") ||
    (symptom
      ? symptom === "build"
      : ABOUT_BUILDING.test(subject) &&
        !/\brun/i.test(subject) &&
        COMPLAINS.test(/\bmpi(?:run|exec) +-/.test(prose) ? subject : prose));
  if (!hasRun && isBuild && (!summary.command || errors.some(isOfBuild))) {
    const isOfProgram = PROGRAM_BUILD_FAULTS.some(({ pattern }) => pattern.test(prose));
    return OWN_TREE.test(output) || MAKES_LIBRARY.test(prose) || (!isOfProgram && BUILDS_LIBRARY.test(prose))
      ? "build"
      : "program-build";
  }
  const isWaiting = trace !== null && isIdle(trace, symptom === "crash");
  const dies =
    CRASH_SIGNALS.includes(ENDING_SIGNAL.exec(output)?.[1] ?? "") ||
    output.includes("Process received signal") ||
    errors.some(({ error }) => kindOf(error) === "crash");
  if (symptom === "leak") return symptom;
  if (dies && !(symptom === "hang" && isWaiting)) return "crash";
  if (symptom === "hang" || (isWaiting && !symptom)) return "hang";
  if (LAUNCH_FAILS.test(shown)) return "launch";
  if (INIT_FAILS.test(prose)) return "init";
  if (symptom === "crash" && (causes.length === 0 || (trace && trace.format !== "mpich"))) return symptom;
  if (symptom === "launch" || symptom === "wrong-result") return symptom;
  if (causes.length > 0) return "error";
  // A warning's own words about performance are no complaint.
  if (errors.length > 0 && !SLOWER.test(subject) && !/slow|perform/i.test(subject))
    return areOnlyWarnings(errors) ? "warning" : "error";
  if (symptom === "performance" || SLOWER.test(subject) || /performance/i.test(subject)) return "performance";
  // Anybody may link to the line that printed their error.
  return SOURCE_FILE.test(`${subject} ${words.prose.replace(/https?:\S+/g, "")}`) ? "source" : "unclear";
}

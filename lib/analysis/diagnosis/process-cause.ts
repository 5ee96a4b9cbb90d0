// What the processes show by how they start and end: outside MPI, each alone, by an abort or by an exit.
import { isPossibleCause, kindOf } from "@/lib/analysis/signatures/clues";
import { LOG_PREFIX } from "@/lib/model/source/signs";
import { oneLine } from "@/lib/platform/text";
import { callIn, type Facts } from "./facts";
import { isLostHelp, mayBeCause, type Printed } from "./printed-errors";
import { hedged, lineAround, paragraphs, quoted, remedy, usual, type Verdict, verdict } from "./verdict";

const OUTSIDE_MPI =
  /was called (before MPI_INIT|after MPI_FINALIZE)|\*\*\* (before MPI was initialized|after MPI was finalized)|an MPI routine.{0,40} (before initializing(?: or after)?|after finalizing)/i;

export function calledOutsideMpi(facts: Facts): Verdict | null {
  const match = OUTSIDE_MPI.exec(facts.output.replaceAll("\n", " "));
  if (!match) return null;
  const call = callIn(
    oneLine(facts.output.slice(Math.max(0, match.index - 80), match.index + match[0].length)),
  );
  // The error handler says this of an MPI_Init that has failed too.
  if (call?.startsWith("MPI_Init") && /before/.test(match[0])) return null;
  const line = lineAround(facts.output, match.index);
  const when = [/before/.test(match[0]) && "before MPI_Init", /after/.test(match[0]) && "after MPI_Finalize"];
  const advice =
    "Move that call. If it is in the right place, check that the program and all its libraries are linked with the same MPI.";
  const summary = `The program calls ${call ?? "an MPI function"} ${when.filter(Boolean).join(" or ")}, which the MPI standard forbids.`;
  return verdict(facts.mayBeBug ? "unknown" : "application", summary, line, remedy(advice));
}

const ALL_RANK_0 =
  /\b(?:all|every|each)(?: the| of the| my)? (?:process|task|rank)\w* (?:ha(?:s|ve)|gets?|reports?|returns?|thinks? (?:it is|they are)) (?:the same |a )?rank (?:of |= ?)?(?:0|zero)\b|\bMPI_Comm_rank always returns (?:0|zero)\b|rank (?:is |= ?)?(?:0|zero) (?:for|on|in) (?:all|every|each)\b/i;
const ALONE = String.raw`\b(?:rank|proc(?:ess(?:or)?)?|I am|task|node) 0 (?:of|out of) 1\b`;
/** On two lines in a row, and so of one run. */
const TWO_ALONE = new RegExp(`${ALONE}.{0,200}\\n.{0,200}${ALONE}`, "i");

/** A process that cannot reach its launcher takes itself for a job of one. */
export function startedAlone({ output, said }: Facts): Verdict | null {
  const alone = TWO_ALONE.exec(output);
  const isUnderSrun = /\bsrun\b/.test(output);
  const isShown =
    alone &&
    (isUnderSrun || (/ -np? *(?:[2-9]|\d\d)/.test(output) && !/ [1-9]\d* (?:of|out of) \d/.test(output)));
  const isTold = ALL_RANK_0.exec(said)?.[0];
  if (!isShown && !isTold) return null;
  const [reason, advice] = isUnderSrun
    ? [
        "srun does not offer the process manager that the MPI is built for",
        "`srun --mpi=list` shows what it offers. Open MPI 5 needs `--mpi=pmix`. If that is not listed, start the job with mpirun.",
      ]
    : [
        "the launcher is not of the MPI that the program is linked with",
        "Compare `which mpirun` with the MPI library that `ldd` shows for the program: they must be of one installation.",
      ];
  const summary = `Each process runs alone as rank 0, as happens when ${reason}.`;
  return verdict("setup", summary, isTold ?? lineAround(output, alone?.index ?? 0), remedy(advice));
}

/** The libraries call MPI_Abort too, so it is the program's doing only if nothing went wrong before. */
export function calledAbort({ errors, output, subject, trouble, mayBeBug }: Facts): Verdict | null {
  const match =
    /MPI_ABORT was invoked on rank (\d+)|application called MPI_Abort\(.{0,60}process (\d+)|NOTE: invoking MPI_ABORT/.exec(
      output,
    );
  const isOfStack = ({ source, error }: Printed) =>
    isPossibleCause(error) &&
    (kindOf(error) === "crash" || (source !== undefined && !/UNREACH/.test(error.value)));
  // The launcher finds the processes that it has killed unreachable.
  if (!match || errors.some((one) => isOfStack(one) && !isLostHelp(one) && !/MPI_ABORT/i.test(one.text)))
    return null;
  // A test of the library aborts when it finds a fault.
  if (mayBeBug || trouble === "wrong-result") return null;
  // One who writes about the call knows of it, and a job that hangs has not ended.
  if (
    /abort/i.test(subject) &&
    (trouble === "hang" || (/MPI_Abort/i.test(subject) && !/invoked|called/i.test(subject)))
  )
    return null;
  const advice =
    "Look at what that rank printed just before, and in the program's own log: the reason is there.";
  const rank = match[1] ?? match[2];
  return verdict(
    "application",
    `The program ended the job itself, by calling MPI_Abort${rank ? ` on rank ${rank}` : ""}.`,
    lineAround(output, match.index),
    remedy(advice),
  );
}

const EXITED = /returned\s+a non-zero exit code|exited with non-zero status/;

/** A process that MPI ends has been told why first. With no word from the stack, it left of its own accord. */
export function exitedByItself({ errors, output, mayBeBug, trouble }: Facts): Verdict | null {
  const match = EXITED.exec(output);
  const causes = errors.filter(mayBeCause);
  const isOfStack = ({ source, isHelp, text }: Printed) =>
    source !== undefined || isHelp || LOG_PREFIX.test(text) || /mpi|pmi/i.test(text);
  // The same notice is printed when a signal ends it.
  if (
    !match ||
    /noticed that process/.test(output) ||
    mayBeBug ||
    !/^(?:error|warning|unclear)$/.test(trouble) ||
    causes.some(isOfStack)
  )
    return null;
  const own = causes[0]?.error.value;
  const summary =
    "A process exited with an error status, and mpirun then ended the others. MPI itself reports no error.";
  const opening = paragraphs(
    hedged(summary),
    own && "The reason is most likely this line, which is not MPI's:",
    own && quoted(own),
  );
  const advice = own
    ? "Check whether one process, started without mpirun on the same node, fails in the same way."
    : "Look at what the program printed just before, and in its own log: the reason is there.";
  return usual(verdict("unknown", summary, own ?? lineAround(output, match.index), remedy(advice), opening));
}

// Whose fault a failure is, from the report and the source alone. The user is blamed only where the output says so.
import { isPossibleCause, kindOf } from "@/lib/analysis/signatures/clues";
import { isIdle } from "@/lib/analysis/summary/failure";
import type { Advice } from "@/lib/model/diagnosis/cause";
import { BROKEN_INSTALLATION, ENDED_FROM_OUTSIDE, SYSTEM_FAULTS } from "@/lib/model/diagnosis/faults";
import { productLabel } from "@/lib/model/diagnosis/labels";
import { BYSTANDERS, MEANINGS, SENDERS } from "@/lib/model/diagnosis/meanings";
import { LOG_PREFIX } from "@/lib/model/source/signs";
import { buildCause } from "./build-cause";
import { crashCause, placeOf } from "./crash-cause";
import { blamedByErrors, explainedError } from "./error-cause";
import { narrowingDown } from "./experiments";
import { callIn, type Facts } from "./facts";
import { oneLine } from "./help-text";
import { isLostHelp, isWarning, type Printed } from "./printed-errors";
import { settingAdvice } from "./setting-advice";
import type { Trouble } from "./trouble";
import {
  hedged,
  lineAround,
  lookUp,
  paragraphs,
  quoted,
  remedy,
  usual,
  type Verdict,
  verdict,
} from "./verdict";

const OUTSIDE_MPI =
  /was called (before MPI_INIT|after MPI_FINALIZE)|\*\*\* (before MPI was initialized|after MPI was finalized)|an MPI routine.{0,40} (before initializing(?: or after)?|after finalizing)/i;

function calledOutsideMpi(facts: Facts): Verdict | null {
  const match = OUTSIDE_MPI.exec(facts.output.replaceAll("\n", " "));
  if (!match) return null;
  const line = lineAround(facts.output, match.index);
  const when = [/before/.test(match[0]) && "before MPI_Init", /after/.test(match[0]) && "after MPI_Finalize"];
  const advice =
    "Move that call. If it is in the right place, check that the program and all its libraries are linked with the same MPI.";
  const summary = `The program calls ${callIn(oneLine(facts.output.slice(Math.max(0, match.index - 80), match.index + match[0].length))) ?? "an MPI function"} ${when.filter(Boolean).join(" or ")}, which the MPI standard forbids.`;
  return verdict(facts.mayBeBug ? "unknown" : "application", summary, line, remedy(advice));
}

const ALL_RANK_0 =
  /\b(?:all|every|each)(?: the| of the| my)? (?:process|task|rank)\w* (?:ha(?:s|ve)|gets?|reports?|returns?|thinks? (?:it is|they are)) (?:the same |a )?rank (?:of |= ?)?(?:0|zero)\b|\bMPI_Comm_rank always returns (?:0|zero)\b|rank (?:is |= ?)?(?:0|zero) (?:for|on|in) (?:all|every|each)\b/i;
const ALONE = String.raw`\b(?:rank|proc(?:ess(?:or)?)?|I am|task|node) 0 (?:of|out of) 1\b`;
/** On two lines in a row, and so of one run. */
const TWO_ALONE = new RegExp(`${ALONE}.{0,200}\\n.{0,200}${ALONE}`, "i");

/** A process that cannot reach its launcher takes itself for a job of one. */
function startedAlone({ output, said }: Facts): Verdict | null {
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

function missingComponent({ settings, errors }: Facts): Verdict | null {
  for (const { name, value, absentComponents } of settings) {
    const missing = absentComponents.find((one) => errors.some(({ text }) => text.includes(one.name)));
    if (missing)
      return verdict(
        "setup",
        `The ${name} setting asks for a component, ${missing.name}, that this release does not have.`,
        `${name} = ${value}`,
      );
  }
  return null;
}

/** The libraries call MPI_Abort too, so it is the program's doing only if nothing went wrong before. */
function calledAbort({ errors, output, subject, trouble, mayBeBug }: Facts): Verdict | null {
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
function exitedByItself({ errors, output, mayBeBug, trouble }: Facts): Verdict | null {
  const match = EXITED.exec(output);
  const causes = errors.filter((one) => isPossibleCause(one.error) && !isWarning(one));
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

const OF_MPICH = /error stack:|\bHYD[A-Z]*_|\bmpd(?:_\w+|boot|trace)?\b|\bp4_error|caused collective abort/;

/** They write of Open MPI alone, and show the output of another MPI. */
function otherMpi({ report, said, output }: Facts): Advice[] {
  const meansOpenMpi = /\bopen[ -]?mpi|^\W*\[OMPI /i.test(`${report.messages[0]?.subject ?? ""} ${said}`);
  return remedy(
    meansOpenMpi &&
      OF_MPICH.test(output) &&
      !/mpich|mvapich|intel ?mpi|\bimpi\b|\bI_MPI_/i.test(said) &&
      "That output is from MPICH or an MPI that is built on it, and not from Open MPI. If you mean to use Open MPI, check `which mpirun` and `which mpicc`, and build the program again.",
  );
}

function killedFromOutside({ killed }: Facts): Verdict | null {
  const summary = `A process was killed from outside, by signal ${killed?.signal}.`;
  return killed && usual(verdict("unknown", summary, killed.line, remedy(SENDERS[killed.signal])));
}

const SEEN: Partial<Record<Trouble, string>> = {
  hang: "The job hangs",
  leak: "Memory leaks",
  "wrong-result": "The results are wrong",
  performance: "The job is slower than expected",
  launch: "The job does not start",
  init: "MPI fails to start up",
};

function whereItHangs(facts: Facts): string | null {
  const { trace, frames } = facts.report.summary;
  // MPICH's error stack is that of an error, and not of the hang.
  if (!trace || !frames[0] || trace.format === "mpich")
    return facts.call?.startsWith("MPI_Init")
      ? `In ${facts.call} a process looks for its networks and waits for the launcher and the other processes, so the cause is there and not in your code.`
      : null;
  if (isIdle(trace, false))
    return `The trace shows this process only waiting${facts.call ? ` in ${facts.call}` : ""}, so the cause is more likely in what it waits for.`;
  const { words, link } = placeOf(frames[0], facts);
  return paragraphs(`The trace shows the process stuck in ${words}.`, link);
}

/** Says what is seen, and blames nobody. The reporter knows that, so only what follows from it is news to them. */
function whatIsSeen(facts: Facts): Verdict {
  const { report, errors, trouble, call, mayBeBug, isBetweenNodes } = facts;
  const { running, components, symptom } = report.summary;
  const evidence = errors.find(({ error }) => isPossibleCause(error))?.error.value ?? "";
  const tag = components.find((one) => one.tag.includes("/"))?.tag;
  const isNetworkSuspect =
    isBetweenNodes && !mayBeBug && /^(?:hang|launch|unclear|error|warning)$/.test(trouble);
  const opening =
    (trouble === "hang" ? whereItHangs(facts) : null) ??
    (isNetworkSuspect
      ? "Since it works on one node and not on several, the first suspect is the connection between them."
      : null);
  if (trouble === "question")
    return verdict("unknown", "This is a question, and reports no failure.", "", [], null);
  if (trouble === "source")
    return verdict("unknown", "The report points to a flaw in the library's source.", "", [], null);
  if (call && trouble === "hang" && !symptom)
    return verdict("unknown", `A process is waiting in ${call}.`, "", [], opening);
  const where = call && trouble === "hang" ? ` in ${call}` : "";
  const under = running ? ` with ${productLabel(running)}` : "";
  const seen = SEEN[trouble]
    ? `${SEEN[trouble]}${where}${under}, and ${tag ? `the report points at ${tag}` : "the report does not show why"}.`
    : `The report shows no error that names a cause${tag ? `, but points at ${tag}` : ""}.`;
  return verdict("unknown", seen, evidence, [], opening);
}

function whyItFails(facts: Facts): Verdict {
  const { trouble, output, errors, report } = facts;
  if (trouble === "build" || trouble === "program-build") return buildCause(facts);
  const ended = lookUp(ENDED_FROM_OUTSIDE, output);
  const blamed =
    (ended?.kind === "setup" && trouble !== "leak" ? ended : null) ??
    lookUp(BROKEN_INSTALLATION, output) ??
    missingComponent(facts) ??
    blamedByErrors(facts) ??
    calledOutsideMpi(facts) ??
    startedAlone(facts) ??
    calledAbort(facts) ??
    exitedByItself(facts);
  if (blamed) return blamed;
  // A library that prints an error and then aborts has said more than its trace does.
  const explained = explainedError(facts);
  const isTelling = explained && (explained.opening !== null || errors[0]?.source !== undefined);
  const isFirst = errors[0] && kindOf(errors[0].error) === "specific" && errors[0].error.confidence !== "low";
  if (trouble === "crash" && !(isFirst && isTelling)) return killedFromOutside(facts) ?? crashCause(facts);
  if (ended && !report.summary.symptom) return ended;
  const isAllWell =
    /^(?:unclear|error|warning|question)$/.test(trouble) &&
    errors.every((one) => isWarning(one) || one.error.confidence === "low");
  const bystander = isAllWell && lookUp(BYSTANDERS, output);
  if (bystander) return bystander;
  if (explained?.opening) return explained;
  // These are unmistakable even in the middle of a sentence.
  const mentioned =
    (trouble === "hang" ? null : lookUp(SYSTEM_FAULTS, output)) ??
    (errors.length === 0 && !facts.mayBeBug && trouble !== "question"
      ? lookUp(MEANINGS, facts.subject)
      : null);
  const seen = whatIsSeen(facts);
  return (
    mentioned ?? killedFromOutside(facts) ?? (explained ? { ...explained, opening: seen.opening } : seen)
  );
}

export function findCause(facts: Facts): Verdict {
  const { report, settings } = facts;
  const found = whyItFails(facts);
  // What is usual for an error does not explain why another release or MPI lacks it.
  const cause = { ...found, isUsual: found.isUsual && !facts.mayBeBug };
  const isOpen = cause.kind === "unknown" || cause.kind === "mpi";
  // A wrong setting that the cause names is the cure. Any other is only worth a mention.
  const named = settings.filter(
    ({ name, absentComponents }) => absentComponents.length > 0 || cause.summary.includes(name),
  );
  const advice = [
    ...settingAdvice(named),
    ...cause.advice,
    ...otherMpi(facts),
    ...remedy(
      facts.isOnWindows &&
        "Open MPI has had no native Windows version since the 1.6 series. Run a current one under WSL or Cygwin.",
    ),
    ...settingAdvice(settings.filter((one) => !named.includes(one) && report.summary.running !== null)),
    ...(isOpen ? narrowingDown(facts, cause) : []),
  ];
  return { ...cause, advice };
}

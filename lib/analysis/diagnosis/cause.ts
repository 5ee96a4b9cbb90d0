// Whose fault a failure is, from the report and the source alone. The user is blamed only where the output says so.
import { isPossibleCause, kindOf } from "@/lib/analysis/signatures/clues";
import { isIdle } from "@/lib/analysis/summary/failure";
import type { Advice } from "@/lib/model/diagnosis/cause";
import { BROKEN_INSTALLATION, ENDED_FROM_OUTSIDE, SYSTEM_FAULTS } from "@/lib/model/diagnosis/faults";
import { productLabel } from "@/lib/model/diagnosis/labels";
import { BYSTANDERS, MEANINGS, SENDERS } from "@/lib/model/diagnosis/meanings";
import { buildCause } from "./build-cause";
import { crashCause, placeOf } from "./crash-cause";
import { blamedByErrors, explainedError } from "./error-cause";
import { mayBeNetwork, narrowingDown } from "./experiments";
import type { Facts } from "./facts";
import { isWarning } from "./printed-errors";
import { calledAbort, calledOutsideMpi, exitedByItself, startedAlone } from "./process-cause";
import { settingAdvice } from "./setting-advice";
import type { Trouble } from "./trouble";
import { lookUp, paragraphs, remedy, usual, type Verdict, verdict } from "./verdict";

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
  const { report, errors, trouble, call, isBetweenNodes } = facts;
  const { running, components, symptom } = report.summary;
  const evidence = errors.find(({ error }) => isPossibleCause(error))?.error.value ?? "";
  const tag = components.find((one) => one.tag.includes("/"))?.tag;
  const opening =
    (trouble === "hang" ? whereItHangs(facts) : null) ??
    (isBetweenNodes && mayBeNetwork(facts)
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
    ...settingAdvice(
      settings.filter((one) => !named.includes(one) && report.summary.running !== null && !facts.usesMain),
    ),
    ...(isOpen ? narrowingDown(facts, cause) : []),
  ];
  return { ...cause, advice };
}

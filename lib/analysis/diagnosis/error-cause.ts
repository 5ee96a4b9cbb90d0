// What a report's printed errors say of their cause, by their source, their wording and what they pass on.
import { isPossibleCause, kindOf } from "@/lib/analysis/signatures/clues";
import { areaOf, LIBRARIES } from "@/lib/model/diagnosis/areas";
import type { Advice } from "@/lib/model/diagnosis/cause";
import { SYSTEM_FAULTS } from "@/lib/model/diagnosis/faults";
import { sourceUrl } from "@/lib/model/diagnosis/labels";
import { CHECK_BUFFERS, MEANINGS } from "@/lib/model/diagnosis/meanings";
import { WARNING_LEAD } from "@/lib/model/diagnosis/wordings";
import { LOG_PREFIX, PROJECT_SIGNS } from "@/lib/model/source/signs";
import { projectOf } from "@/lib/model/upstream/projects";
import { baseName, oneLine } from "@/lib/platform/text";
import { silencing } from "./bypass";
import { callError } from "./call-error";
import type { Facts } from "./facts";
import { helpAdvice } from "./help-advice";
import { blameIn, gistOf } from "./help-text";
import { areOnlyWarnings, areSeveral, isLostHelp, isWarning, type Printed } from "./printed-errors";
import { OWN_TREE } from "./trouble";
import {
  hedged,
  linked,
  lookUp,
  lowerFirst,
  paragraphs,
  quoted,
  remedy,
  type Verdict,
  verdict,
} from "./verdict";

const onlyAWarning = (what: string) =>
  `By itself ${what} does not stop a job, so if yours runs as it should you can ignore it. If not, please send us the rest of the output.`;
const LEFT_UNUSED = /\bignored\b|\bnot (?:be )?used\b|\bdisabled\b|\binstead\b|error initializing/;

/** The stack's own words on whose fault it is. A user's program may print the same words about its own input. */
function byWording(printed: Printed, facts: Facts): Verdict | null {
  const { report, output, errors, settings, trouble } = facts;
  const { text, source, error, isHelp } = printed;
  const showsOpenMpi =
    /\bmpi(?:run|exec)\b/.test(output) ||
    PROJECT_SIGNS["open-mpi/ompi"]?.output.test(output + (report.summary.running?.product ?? ""));
  if (!source && !(isHelp && showsOpenMpi) && !/\bUCX +(?:ERROR|WARN)/.test(text)) return null;
  const blame = blameIn(text, source?.path, kindOf(error) === "generic");
  const gist = gistOf(text);
  const told = (kind: Verdict["kind"], lead: string, advice: Advice[]) =>
    verdict(
      kind,
      `${lead}: ${lowerFirst(gist)}`,
      error.value,
      advice,
      paragraphs(lead === WARNING_LEAD ? `${lead}:` : `${hedged(lead, kind)}:`, quoted(gist)),
    );
  if (isHelp && (blame?.kind ?? "setup") === "setup" && areOnlyWarnings(errors)) {
    const isUnused = kindOf(error) === "routine" && trouble === "warning" && LEFT_UNUSED.test(oneLine(text));
    const silence = source && isUnused ? silencing(source.path, facts) : [];
    const advice = [...helpAdvice(printed, settings), ...silence];
    const isNamed = settings.some(({ name, verdict }) => verdict === "deprecated" && gist.includes(name));
    return told("setup", WARNING_LEAD, [
      ...advice,
      ...remedy(advice.length === 0 && !isNamed && onlyAWarning("it")),
    ]);
  }
  // A log line is too short to say more than that a value is wrong, and the value may be the library's own.
  if (!blame || (blame.kind === "setup" && !isHelp && !/please|\bMCA\b/i.test(text))) return null;
  if (blame.kind !== "mpi" && facts.mayBeBug) return null;
  const advice = helpAdvice(printed, settings);
  return told(blame.kind, blame.lead, advice.length > 0 ? advice : remedy(blame.remedy));
}

/** A header holds the macro that prints every such line, and not the place of this one. */
function linkTo({ source, text }: Printed): string | null {
  if (!source || source.assumed || source.topic || (source.path.endsWith(".h") && /\.c\b/.test(text)))
    return null;
  return `This is the place in the source of your release:\n\n${linked(sourceUrl(source))}`;
}

/** Hydra logs a peer that has gone as an assertion too, which is a notice and never comes here. */
const ASSERTION = /\bAssertion\b.{0,400}\bfailed|Assertion failed in file|\): assert \(.{1,200}\) failed/;
/** An assertion on what the system returned fails when a peer or a device goes. */
const ABOUT_THE_SYSTEM = /\bPOLL[A-Z]+\b|\berrno\b/;

function failedAssertion(printed: Printed, { report, project }: Facts): Verdict | null {
  const { text, source, error } = printed;
  const file = /([\w./-]+\.(?:c|h|inl))\b/.exec(text)?.[1] ?? "";
  const place = source ?? report.traced.frames.find(({ path }) => baseName(path) === baseName(file));
  if (!ASSERTION.test(oneLine(text)) || ABOUT_THE_SYSTEM.test(text) || !(place ?? OWN_TREE.test(file)))
    return null;
  const owner = place ? projectOf(place.repo).label : (LIBRARIES[project ?? ""]?.name ?? "the MPI library");
  const summary = `An assertion of ${owner}'s own fails in ${baseName(file)}, which points to a bug there.`;
  return verdict("mpi", summary, error.value, [], paragraphs(hedged(summary), linkTo(printed)));
}

/** Goes through the errors, the likeliest cause first, and stops at one that names a problem and blames nobody. */
export function blamedByErrors(facts: Facts): Verdict | null {
  const { report, trouble, isBetweenNodes } = facts;
  const { trace } = report.summary;
  // Healthy runs print warnings too, so none explains a crash or a hang.
  const hasWorse =
    (trace !== null && trace.format !== "mpich") ||
    isBetweenNodes ||
    /^(?:crash|hang|leak|wrong-result)$/.test(trouble);
  const errors = facts.errors.filter(
    (one) => !isLostHelp(one) && kindOf(one.error) !== "notice" && !(hasWorse && isWarning(one)),
  );
  // A library warns of the value that it rejects, and then fails for the lack of it.
  const first = errors[0]?.error;
  const forewarnings = errors.filter(
    ({ error }) => kindOf(error) === "warning" && error.message === first?.message && error.line < first.line,
  );
  for (const printed of [...forewarnings, ...errors]) {
    const found =
      lookUp(SYSTEM_FAULTS, printed.text) ??
      callError(printed, facts) ??
      failedAssertion(printed, facts) ??
      byWording(printed, facts);
    if (found) return found;
    const isCause = /^(?:specific|crash)$/.test(kindOf(printed.error)) && printed.error.confidence !== "low";
    if (!isCause || isWarning(printed)) continue;
    // ssh and the shell print a few lines of their own before the one that says what is wrong.
    const isBystander = !printed.source && !printed.isHelp && !LOG_PREFIX.test(printed.text);
    const later = trouble === "launch" || isBystander ? errors.map(({ text }) => text).join("\n") : "";
    return lookUp(SYSTEM_FAULTS, later);
  }
  return null;
}

/** A help message that is headed as a warning, and says that something failed. */
const isFailedStep = ({ isHelp, error }: Printed) =>
  isHelp && kindOf(error) === "warning" && /\b(?:failed|unable)\b/.test(error.value);

/** Lines that the source or a known form marks as errors, and that are not the signal's own. */
const mainError = ({ errors, trouble }: Facts) =>
  errors.find(
    (one) =>
      isPossibleCause(one.error) &&
      !isLostHelp(one) &&
      kindOf(one.error) !== "crash" &&
      (/^(?:error|warning|init|launch)$/.test(trouble) ||
        isFailedStep(one) ||
        !(isWarning(one) || (one.error.confidence === "low" && !one.source))),
  );

const LONGEST_QUOTE = 400;

/** Says which error matters, where it comes from and what it means, and blames nobody on that account. */
export function explainedError(facts: Facts): Verdict | null {
  const { errors, settings, trouble, call, report } = facts;
  const first = mainError(facts);
  if (!first) return null;
  const { source, text, isHelp, error } = first;
  const gist = gistOf(isHelp ? text : error.value);
  const isGeneric = kindOf(error) === "generic";
  // One that many failures end in is explained with those around it.
  const whole = (
    isGeneric
      ? errors
      : trouble === "launch"
        ? errors.filter((one) => kindOf(one.error) === "specific")
        : [first]
  )
    // The rest of a help message lists all that could be the matter.
    .map(
      (one) => `${one.error.value} ${one.isHelp && one.source && !isGeneric ? gistOf(one.text) : one.text}`,
    )
    .join(" ");
  const meaning = lookUp(MEANINGS, oneLine(whole));
  // A library's terse line is often followed by the MPI's help message about it.
  const next = errors[errors.indexOf(first) + 1];
  const explains = !isHelp && next?.isHelp && kindOf(next.error) === "specific";
  const advice = [
    // The same buffers do no harm under another release or MPI.
    ...(meaning?.advice ?? []).filter(({ text }) => !(facts.mayBeBug && text.startsWith(CHECK_BUFFERS))),
    // Beside a meaning, the message's own explanation would say it twice.
    ...helpAdvice(explains ? next : first, settings).filter(
      ({ text }) => !(meaning && text.startsWith("This ")),
    ),
  ];
  const failedCall = /^An error occurred in (MPI_\w+)(?:: (MPI_ERR.+))?/.exec(error.value);
  const phase =
    trouble === "init"
      ? "It fails while MPI starts up, before the program has sent anything."
      : trouble === "launch"
        ? "It is the launcher that fails, and not the program."
        : null;
  const area = areaOf(
    source?.path,
    error.value,
    report.summary.trace?.format === "mpich" ? text : null,
  )?.name;
  // A help message is written for its reader, and needs no introduction.
  const origin =
    area &&
    !isHelp &&
    `It comes from ${area}${call && !phase && !gist.includes(call) ? `, under ${call}` : ""}.`;
  const speaker =
    source?.at.line === error.line ? `${projectOf(source.repo).label} reports` : "The first error is";
  const summary =
    meaning?.summary ??
    (failedCall
      ? `${failedCall[1]} fails${failedCall[2] ? ` with ${failedCall[2]}` : ", and the report does not show why"}.`
      : `${speaker}: ${gist}`);
  // What is usual does not explain why another release or MPI lacks the error.
  const usually = meaning && facts.mayBeBug ? `It usually means that ${lowerFirst(meaning.summary)}` : null;
  const about = usually ?? meaning?.summary ?? [origin, phase].filter(Boolean).join(" ");
  // The reporter's own closing quote is no part of it.
  const quote = (isHelp || error.value.length > LONGEST_QUOTE ? gist : error.value).replace(
    /^([^"]*)"$/,
    "$1",
  );
  const opening =
    isGeneric || failedCall
      ? (meaning?.opening ?? (phase && hedged(phase)))
      : areSeveral(errors) && error.confidence !== "low"
        ? paragraphs("This looks like the error to start from:", quoted(quote), about)
        : about.replace(/^It(?= comes| usually)/, trouble === "warning" ? "That warning" : "That error") ||
          null;
  const news = advice.filter(({ text: sentence }) => !opening?.includes(sentence));
  const harmless = remedy(trouble === "warning" && news.length === 0 && onlyAWarning("that warning"));
  const kind = facts.mayBeBug ? "unknown" : (meaning?.kind ?? "unknown");
  return {
    ...verdict(kind, summary, error.value, [...news, ...harmless], opening),
    isUsual:
      meaning?.isUsual ??
      (trouble === "warning" || (isHelp && !isGeneric && news.some(({ basis }) => basis === "help"))),
  };
}

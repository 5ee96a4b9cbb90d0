// A report's errors with their whole text, and where the source prints them.
import { cleanLines } from "@/lib/analysis/body/lines";
import { isPossibleCause, kindOf } from "@/lib/analysis/signatures/clues";
import { squeeze } from "@/lib/analysis/source/text/template";
import type { ExaminedReport } from "@/lib/model/diagnosis/report";
import type { MergedFinding } from "@/lib/model/messages/summary";
import type { PrintedMessage } from "@/lib/model/source/traced";

/** A help message's `text` keeps its lines. */
export type Printed = {
  error: MergedFinding;
  text: string;
  isHelp: boolean;
  source: PrintedMessage | undefined;
};

const MAX_ERRORS = 12;
/** The other errors of several lines: Open MPI's error handler, MPICH's error stack and a help file that is missing. */
const NOT_PROSE = /\*\*\* |error stack|help about:/;

function linesOf(body: string, first: number, last: number): string {
  const lines = body.split("\n", last).slice(first - 1);
  return cleanLines(lines.join("\n"), [{ kind: "log", start: 1, end: lines.length }])
    .map(({ text, blanks }) => (blanks > 0 ? `\n${text}` : text))
    .join("\n");
}

/** The likeliest cause first. */
export function printedErrors({ summary, traced, messages }: ExaminedReport): Printed[] {
  return summary.errors.slice(0, MAX_ERRORS).map((error) => {
    const { message, attachment, line, endLine = line, block, value } = error;
    // The subject has no place in the source, but often repeats a message of the body.
    const source = traced.messages.find(({ at, printed }) =>
      error.zone === "subject"
        ? squeeze(printed).includes(squeeze(value))
        : at.message === message && at.attachment === attachment && at.line <= endLine && line <= at.endLine,
    );
    const isHelp = block === undefined ? /\/help-/.test(source?.path ?? "") : !NOT_PROSE.test(block);
    const [first, last] =
      source && error.zone === "subject"
        ? [source.at.line, source.at.endLine]
        : [line, Math.max(endLine, source?.at.endLine ?? 0)];
    const hasLines = isHelp && attachment === undefined && last > first;
    // An error that only the source knows has gaps where its values were.
    const hasGaps = value === error.name && value.includes("…");
    // The source also shows where a line ends that a sentence seemed to continue.
    const runsOn =
      source?.at.line === line &&
      source.at.endLine < endLine &&
      block === undefined &&
      /^ [A-Z][a-z]* \w+ \w/.test(value.slice(source.printed.length));
    const shown = source && !isHelp && (hasGaps || runsOn) ? source.printed : value;
    const text = hasLines ? linesOf(messages[message]?.body ?? "", first, last) : (block ?? shown);
    return { error: { ...error, value: shown }, source, isHelp, text };
  });
}

/** Open MPI loses a help message on its way to mpirun, and logs that in its place. */
export const isLostHelp = ({ text }: Printed): boolean => /show_help\.c/.test(text);
const SAYS_IT_WARNS =
  /^\W*WARNING\b|\(ignored\)|\bonly a warning|\b(?:job|application|operation|we) will continue\b/i;
/** Something has failed that the job needs, whatever the heading says. */
const ENDANGERS_THE_JOB =
  /\b(?:failed|unable)\b[^]{0,300}\b(?:may|will)\s+(?:\w+\s+){0,2}(?:hang|fail|abort)/;

const ENDS_THE_JOB = /\band\s+try\s+again\b|\bwill\s+(?:now\s+)?abort|\bcannot\s+continue/;

export function isWarning({ error, text }: Printed): boolean {
  const kind = kindOf(error);
  if (ENDS_THE_JOB.test(text)) return false;
  return (
    kind === "routine" || ((kind === "warning" || SAYS_IT_WARNS.test(text)) && !ENDANGERS_THE_JOB.test(text))
  );
}

export const mayBeCause = (one: Printed): boolean => isPossibleCause(one.error) && !isWarning(one);

export const areOnlyWarnings = (errors: Printed[]): boolean =>
  errors.every((one) => isWarning(one) || isLostHelp(one));

const SAME_START = 30;

/** Whether there is more than one to choose from. Ranks repeat an error, and a paste cuts its last copy short. */
export function areSeveral(errors: Printed[]): boolean {
  const causes = errors.filter((one) => one.error.zone !== "subject" && mayBeCause(one));
  const isInside = ({ error }: Printed) =>
    causes.some(({ error: { line, endLine = line } }) => line < error.line && error.line <= endLine);
  return (
    new Set(causes.filter((one) => !isInside(one)).map(({ error }) => error.name.slice(0, SAME_START))).size >
    1
  );
}

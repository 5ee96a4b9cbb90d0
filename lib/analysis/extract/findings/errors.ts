import type { Text } from "@/lib/analysis/body/text";
import { oneLine } from "@/lib/platform/text";
import { errorBlocks } from "./error-blocks";
import {
  CERTAIN,
  COMMAND,
  FAILURE_WORDS,
  HANDLER_LINE,
  HARMLESS,
  IN_A_SUBJECT,
  INTRODUCTION,
  isSentence,
  NO_FAILURE,
  OF_THE_STACK,
  PROSE,
  SOURCE_CODE,
  SPEAKER,
  STACK_ENTRY,
  TROUBLE,
  UNKNOWN_SPEAKER,
  VERBOSE,
} from "./error-forms";
import { type Finder, type Found, type Passage, phrases } from "./finder";
import { maskError } from "./mask-error";
import { LONGEST_ERROR, recordAround } from "./records";

/** Output that a sentence quotes. */
const QUOTED = /(?:^|\s)(?:(?:`+|"|\*(?=\w))([^`"*]{10,400})(?:[`"*]|$)|'([^']{10,400})'(?!\w))/g;

const OPENS_A_QUOTE = /```|^[a-z ,]+ "[^"]*$/;

/** Markdown's marks say exactly where the output starts and ends. */
const CODE_SPAN = /(?:^|\s)(`+)([^`]{10,400})\1(?!\w)/;

/** A test runner prints the test's name, and leaves the line open. */
const AFTER_A_TEST = /^test\S* \(\S+\) \.\.\. /;
/** A name such as UCX_HANDLE_ERRORS, -Werror or abort.c reports nothing. */
const NAME = /\b\w+_\w+|(?<=\s)--?[a-zA-Z]\S*|\b\w+\.(?:c|l?o)\b/g;
/** A process that has no name yet prints this in its place, on every line. */
const NO_PROCESS_NAME = /\[\[(?:INVALID|WILDCARD|[\d,]+)\],(?:INVALID|WILDCARD|\d+)\]/g;
const withoutProcessNames = (record: string) => record.replace(NO_PROCESS_NAME, "[[0,0],0]");
const MAX_LINES_INTRODUCED = 6;
/** The writer says that what follows is the error, and not the code or the command that meets it. */
const CALLS_IT_AN_ERROR = phrases(
  [
    /\b(?:(?:error|warning)(?: message| output)?|(?:get|got|gives|see|prints|with) (?:\w+ ){1,2}message)s?(?: (?:is|are|was|below|like this|as follows|I get|appears))* ?:(?=\n)/,
  ],
  "gi",
);
const SPEAKS_OF_A_WARNING = /\b(?:following|this|these|a|the|some)\s+warnings?\b/;
const WARNING_LINE = /^(.{0,200})\bwarning(?: #\d+)?: .{8,200}/gm;
const ELSEWHERE = /attach|\bimage\b|screenshot|https?:/i;
/** The same, where the sentence goes on with the output in quotes. */
const QUOTES_AN_ERROR = phrases(
  [/\b(?:error|warning|message)s?(?: (?:is|was|says|saying|like|I get))?:? "([^"]{10,300})"/],
  "gi",
);
/** With no quotes, the output ends where the sentence does. */
const RUNS_INTO_AN_ERROR = /\b(?:error|message) ?: ((?:(?!\. )[^\n]){10,200})/gi;
/** Of a longer output, the line that is meant could be any. */
const MAX_LINES_CALLED_AN_ERROR = 2;

const OUTRIGHT = /error|fail|fatal|abort|assert|signal|unable/i;

function formOf(record: string, onTopic: boolean): RegExpExecArray | null {
  const form = CERTAIN.exec(record) ?? (onTopic ? OF_THE_STACK.exec(record) : null);
  const speaker = onTopic ? SPEAKER.exec(record) : null;
  return speaker &&
    (form ||
      (withoutProcessNames(record).replace(NAME, "x").search(TROUBLE) >= 0 &&
        (record.startsWith("[") || !isSentence(record))))
    ? speaker
    : form;
}

/** Whether a line is in the paragraph that a sentence or a command has introduced. */
function isIntroduced({ lines }: Text, at: number): boolean {
  for (let above = at - 1; above >= Math.max(0, at - MAX_LINES_INTRODUCED); above--) {
    const text = lines[above]?.text.slice(-200) ?? "";
    if (INTRODUCTION.test(text) || (COMMAND.test(text) && !lines[above + 1]?.blanks)) return true;
    if (PROSE.test(text) || lines[above + 1]?.blanks) break;
  }
  return false;
}

const readsAsError = (words: string) =>
  FAILURE_WORDS.test(withoutProcessNames(words)) &&
  !NO_FAILURE.test(words) &&
  !COMMAND.test(words) &&
  !PROSE.test(words) &&
  !isSentence(words);

/** Output that a sentence or a subject quotes. */
function quotedError(sentence: string, onTopic: boolean): Pick<Found, "value" | "confidence"> | null {
  for (const { 0: whole, 2: single = "", 1: quoted = single } of sentence.matchAll(QUOTED)) {
    const value = quoted.trim();
    if (value.search(TROUBLE) >= 0 && formOf(value, onTopic)) return { value };
    if (onTopic && /[`"]$/.test(whole) && /\s.+\s/.test(value) && readsAsError(value))
      return { value, confidence: "low" };
  }
  return null;
}

/** The error in a line, if it is one or quotes one. */
function errorIn(
  record: string,
  isOutput: () => boolean,
  onTopic: boolean,
): Pick<Found, "value" | "confidence"> | null {
  if ((SOURCE_CODE.test(record) && !record.startsWith("[")) || HANDLER_LINE.test(record)) return null;
  if (VERBOSE.test(record) || HARMLESS.test(record)) return null;
  const span = CODE_SPAN.exec(record)?.[2]?.trim() ?? "";
  if (span.search(TROUBLE) >= 0 && formOf(span, onTopic)) return { value: span };
  const form = formOf(record, onTopic);
  const lead = record.slice(0, form?.index);
  if (form && !PROSE.test(lead) && !OPENS_A_QUOTE.test(lead))
    return { value: record.replace(/^`+|`+$/g, "") };
  const quoted = quotedError(record, onTopic);
  if (quoted && !quoted.confidence) return quoted;
  // A sentence can run into the output with no mark between them.
  if (form && onTopic && !quoted && /(?::|\bget|\bgot) $/.test(lead))
    return { value: record.slice(form.index), confidence: "low" };
  const isError = onTopic && readsAsError(record);
  if (isError && UNKNOWN_SPEAKER.test(record)) return { value: record };
  return isError && isOutput() ? { value: record, confidence: "low" } : quoted;
}

function* errorLines({ text, onTopic, frameLines, inBlock }: Passage): Iterable<Found> {
  const seen = new Set<string>();
  const isVerbose = onTopic && text.value.includes("_verbose");
  let end = 0;
  for (const { index } of text.matches(TROUBLE)) {
    const line = text.lineAt(index);
    if (index < end || inBlock[index] || !line) continue;
    // An MPICH stack gives its reasons on the lines of its frames.
    if (frameLines.has(line.number) && !STACK_ENTRY.test(line.text)) continue;
    const [offset, to] = recordAround(text, index, frameLines);
    end = to;
    const record = oneLine(text.value.slice(offset, end)).replace(AFTER_A_TEST, "").slice(0, LONGEST_ERROR);
    if (seen.has(record)) continue;
    seen.add(record);
    const error = errorIn(record, () => line.isOutput || isIntroduced(text, text.indexAt(offset)), onTopic);
    const name = error && maskError(error.value.replace(/^(\w+)\(\d+\)\.*:/, "$1:"));
    if (!error || !name || name.length <= 8) continue;
    // In a verbose run, components also tell of what they cannot do and need not.
    const isChatter = isVerbose && record.startsWith("[") && !OUTRIGHT.test(record);
    yield { kind: "error", name, ...error, ...(isChatter && { confidence: "low" }), offset, end };
  }
}

/** Output of no known form and with no word of failure, which the writer introduces as their error. */
function* calledErrors({ text, frameLines }: Passage): Iterable<Found> {
  for (const { 1: quoted = "", index: offset } of text.matches(QUOTES_AN_ERROR, /"/)) {
    const value = oneLine(quoted);
    if (/\w \w/.test(value))
      yield { kind: "error", name: maskError(value), value, confidence: "low", offset };
  }
  for (const { 1: value = "", index: offset } of text.matches(RUNS_INTO_AN_ERROR))
    if (readsAsError(value) && !SOURCE_CODE.test(value) && !HARMLESS.test(value))
      yield { kind: "error", name: maskError(value), value, confidence: "low", offset };
  for (const { 0: introduction, index } of text.matches(CALLS_IT_AN_ERROR)) {
    const first = text.indexAt(index + introduction.length) + 1;
    const below = text.lines.slice(first, first + MAX_LINES_INTRODUCED);
    const end = below.findIndex(({ blanks }, at) => at > 0 && blanks > 0);
    const output = (end < 0 ? below : below.slice(0, end)).filter((line) => !COMMAND.test(line.text));
    const values = output.map((line) => oneLine(line.text.slice(0, LONGEST_ERROR)));
    const [line, value = ""] = [output[0], values[0]];
    if (
      !line ||
      frameLines.has(line.number) ||
      new Set(values.map(maskError)).size > MAX_LINES_CALLED_AN_ERROR
    )
      continue;
    if (
      !/^[^-].*\w \w/.test(value) ||
      isSentence(value) ||
      [PROSE, SOURCE_CODE, NO_FAILURE, VERBOSE, ELSEWHERE].some((not) => not.test(value))
    )
      continue;
    const offset = text.startOf(first + below.indexOf(line));
    yield { kind: "error", name: maskError(value), value, confidence: "low", offset };
  }
}

/** Builds print warnings by the hundred, so one counts only where the writer speaks of it and shows nothing worse. */
function askedWarning({ text }: Passage): Found[] {
  const [match] = text.matches(WARNING_LINE, SPEAKS_OF_A_WARNING);
  const value = oneLine(match?.[0] ?? "");
  if (!match || SOURCE_CODE.test(value) || PROSE.test(match[1] ?? "")) return [];
  return [{ kind: "error", name: maskError(value), value, confidence: "low", offset: match.index }];
}

function errorInSubject({ text, onTopic }: Passage): Found[] {
  const known = IN_A_SUBJECT.exec(text.value)?.[0];
  const error = known ? { value: oneLine(known) } : quotedError(text.value, onTopic);
  return error ? [{ kind: "error", name: maskError(error.value), ...error, offset: 0 }] : [];
}

/** Error lines, and Open MPI's help messages with their topics. */
export const errors: Finder = {
  hints: [
    ": error",
    "undefined reference",
    "undefined symbol",
    "shared libraries:",
    "shared object file",
    "assertion `",
    "assertion '",
    "*** caught",
    "*** glibc",
    "received signal",
    "== invalid",
    "forrtl",
    "most recent call last",
  ],
  *find(passage) {
    const { text, onTopic, isSubject, inBlock } = passage;
    const found = onTopic ? [...errorBlocks(text, inBlock)] : [];
    const all = found.concat([...(isSubject ? errorInSubject(passage) : errorLines(passage))]);
    yield* all.length === 0 && onTopic ? [...askedWarning(passage), ...calledErrors(passage)] : all;
  },
};

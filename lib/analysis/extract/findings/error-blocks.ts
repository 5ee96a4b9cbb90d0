// Errors that take several lines. Each is one error, named by the parts that say which failure it is.
import type { Text } from "@/lib/analysis/body/text";
import { canonicalFrame } from "@/lib/model/mpi/aliases";
import { HELP_IS_MISSING, HELP_TOPICS } from "@/lib/model/mpi/help-topics";
import { oneLine } from "@/lib/platform/text";
import { type Found, phrases } from "./finder";
import { maskError } from "./mask-error";

const LONGEST_BLOCK = 4000;
const LONGEST_KEPT = 1000;
const LONGEST_SENTENCE = 260;
const MAX_FIELDS = 3;

function blockError(text: Text, from: number, to: number, value: string, name = maskError(value)): Found {
  const block = oneLine(text.value.slice(from, to)).slice(0, LONGEST_KEPT);
  return { kind: "error", name, value, block, offset: from, end: to };
}

/** Open MPI, PRRTE and PMIx print a help message between two rules of 74 dashes. Mail can cut or lengthen them. */
const RULE = /(?<!-)-{60,80}(?:\n-{1,14})?(?=\s|$)/g;
const HELP_RULE = 74;
const HELP_START = /^\n?(?:\[[\d,[\]]+\]: )?(?:[A-Z"][^\s:]*[ ,]|[A-Z]+: |\w*(?:run|exec)\S* (?![-.]))/;
const TROUBLE = /fail|unable|error|warning|could not|cannot|\bnot?\s|invalid|exited|abort/i;
/** A writer's own words, or their employer's disclaimer. */
const NOT_HELP = /\b(?:I|[Mm]y|[Tt]hanks?)\b|\?$|^This (?:e-?mail|message|communication)|confidential/;
/** The first row of a table, under the rule that ends its heading. */
const COLUMNS = /^.*\S {4,}\S|^(?:.* - .*\n){2}/;
const SENTENCE_END = /(?<!\b(?:e\.g|i\.e))[.!;](?=\s|$)|:\s*\n|\n\n|\n\[|-{20}/;
/** Where the writer's own text or another log line begins, under a message whose closing rule was not pasted. */
const END_OF_HELP =
  /\n(?:\[[\w.-]+[:\]]|\S{0,60}[$#] [\w./]|(?<=[.!]\n)\n(?! |[\w ]{1,25}: |[*\d])|(?<=\n[\w ]{1,25}: .*\n)\n(?! |[\w ]{1,25}: |[*\d]))/;
const FIELD = /(?:^|\n)[ \t]*([A-Za-z\d][\w -]{1,24}?) *:[ \t]+(\S[^\n]{0,99})/g;
/** The other fields hold hosts, processes and sizes, which differ from run to run. */
const IDENTIFYING_FIELD =
  /^(?:(?:\w+ )*(?:framework|component|variable|parameter|option|call|function)|error(?: string)?|errno|reason|deprecated)$/i;
/** The step that failed, under "It looks like MPI_INIT failed". */
const FAILED_STEP = /\n *([^\n]{3,100})\n+ *--> Returned (?:value )?([^\n]{1,100}?)\s+instead of/;

function fieldsOf(block: string): string[] {
  const step = FAILED_STEP.exec(block);
  if (step) return [`${step[1]}: ${step[2]}`];
  const fields = [...block.matchAll(FIELD)].filter(([, name = ""]) => IDENTIFYING_FIELD.test(name));
  return fields.slice(0, MAX_FIELDS).map(([, name, value = ""]) => `${name}: ${oneLine(value)}`);
}

/** A help message's first sentence, with its identifying fields in brackets. */
function helpError(text: Text, from: number, to: number): Found {
  const block = text.value.slice(from, to);
  const [sentence = ""] = block.slice(0, LONGEST_SENTENCE).split(SENTENCE_END);
  const fields = fieldsOf(block.slice(sentence.length));
  return blockError(text, from, to, oneLine(sentence) + (fields.length > 0 ? ` [${fields.join(", ")}]` : ""));
}

function unclosedEnd(text: Text, from: number): number {
  const rest = text.after(from, LONGEST_BLOCK).split(/-{60}/, 1)[0] ?? "";
  return from + (END_OF_HELP.exec(rest)?.index ?? rest.length);
}

function* ruledMessages(text: Text): Iterable<Found> {
  const rules = [...text.matches(RULE)];
  for (let at = 0; at < rules.length; at++) {
    const [rule, next] = [rules[at], rules[at + 1]];
    if (!rule) break;
    const from = rule.index + rule[0].length + 1;
    const opening = text.after(from, LONGEST_SENTENCE);
    const [sentence = ""] = opening.trimStart().split(SENTENCE_END);
    if (!HELP_START.test(opening) || NOT_HELP.test(sentence) || !sentence.includes(" ")) continue;
    if (COLUMNS.test(opening)) continue;
    const isClosed =
      next &&
      next.index - from < LONGEST_BLOCK &&
      !/\n\[[\w.-]+:\d+\] /.test(text.value.slice(from, next.index));
    const isFramed = isClosed && !opening.startsWith("\n");
    if (!(isFramed && rule[0].length === HELP_RULE) && !TROUBLE.test(isFramed ? opening : sentence)) continue;
    yield helpError(text, from + opening.search(/\S/), isClosed ? next.index - 1 : unclosedEnd(text, from));
    if (isClosed) at++;
  }
}

const KNOWN_TEXT = phrases(
  HELP_TOPICS.map(({ phrase }) => `(${phrase})`),
  "g",
);

/** Where the sentence starts that holds an offset. A short line above it is other output, and one with options a command. */
function sentenceStart(text: Text, offset: number): number {
  const lead =
    text
      .before(offset, 120)
      .split(/[.!?:]\s*\n|\.\s|\n\n|-{20,}\s|["`]/)
      .at(-1) ?? "";
  return offset - lead.replace(/^(?:[^]*\n)?(?:.{0,45}|.* --?[a-z].*)\n/, "").length;
}

/** The well-known messages are recognised by their text, also where the rules were left out. */
function* knownMessages(text: Text): Iterable<Found> {
  for (const match of text.matches(KNOWN_TEXT)) {
    const known = HELP_TOPICS[match.findIndex((group, position) => position > 0 && group) - 1];
    if (known) yield { kind: "help", name: known.file, value: known.topic, offset: match.index };
    const from = sentenceStart(text, match.index);
    yield helpError(text, from, Math.max(unclosedEnd(text, from), match.index + match[0].length));
  }
}

const REPEATED = phrases([/sent help message (?<file>help-[\w-]+\.txt) \/ (?<topic>[^\n[]{1,80})/], "g");
const MISSING = phrases(
  [
    String.raw`(?:Sorry! You were supposed to get )?help about: (?<topic>[^\n]{1,80}) ` +
      String.raw`(?:from the file:|But I couldn't open the help file:) \S{0,200}?(?<file>help-[\w-]+\.txt)[^\n]{0,60}`,
  ],
  "g",
);

function topicOf(text: Text, { 0: matched, index: offset, groups = {} }: RegExpExecArray): Found {
  const { file = "", topic = "" } = groups;
  // A wrap can cut a topic short.
  const printed = oneLine(text.after(offset + matched.lastIndexOf(topic), 100));
  const known = HELP_TOPICS.find((each) => each.file === file && printed.startsWith(each.topic));
  return { kind: "help", name: file, value: known?.topic ?? topic.trim(), offset };
}

/** A message that repeats is known by its file and topic. */
function* repeatedTopics(text: Text): Iterable<Found> {
  for (const match of text.matches(REPEATED))
    yield { ...topicOf(text, match), end: match.index + match[0].length };
}

/** Whatever the topic, the trouble is that the installation cannot find its own files. */
function* missingHelp(text: Text): Iterable<Found> {
  for (const match of text.matches(MISSING, /help-/)) {
    yield topicOf(text, match);
    yield blockError(text, match.index, match.index + match[0].length, oneLine(match[0]), HELP_IS_MISSING);
  }
}

const FATAL_HANDLER = phrases(
  [
    /(?:\*\*\* )?(An error occurred in \w+)(?:(?!An error occurred)[^]){1,400}?\*\*\* (MPI_ERR_[A-Z_]+: [^\n*[]{1,100}|(?:before|after) MPI was \w+)/,
  ],
  "g",
);

/** Open MPI's default error handler prints the call and, some lines below, the error class. */
function* fatalErrors(text: Text): Iterable<Found> {
  for (const { 0: matched, 1: call, 2: errorClass, index } of text.matches(FATAL_HANDLER))
    yield blockError(text, index, index + matched.length, oneLine(`${call}: ${errorClass}`));
}

const STACK_HEADING = phrases(
  [
    /Fatal error in (\w+): ([^\n]{1,100}?(?:\n[^\n]{0,40}?)?), error stack:/,
    /(?<=^|\n|: )([A-Z][\w ]{3,60}), error stack:/,
  ],
  "g",
);
export const STACK_ENTRY = /\s(?:\w+\(\d+\)|\(?unknown\)?\(\))[.…]*: ?/;
const END_OF_STACK = /\n\n|\n(?:\[|={5}|-{5}|Abort\(|srun:|MPICH )|Fatal error in/;
/** The outermost entry repeats the call, and every layer of a collective adds that it failed. */
const NO_REASON = /^$|^P?MPI_\w+ ?(?:\(|failed)|^Failure during collective/;
const NO_CLASS = /^(?:Other MPI error|Unknown error)/;

/** MPICH prints its error stack from the outside in, so the last reason is the cause. */
function* errorStacks(text: Text): Iterable<Found> {
  for (const { 0: heading, 1: call, 3: returned = "", 2: errorClass = returned, index } of text.matches(
    STACK_HEADING,
  )) {
    const from = index + heading.length;
    const [stack = ""] = text.after(from, LONGEST_BLOCK).split(END_OF_STACK, 1);
    const [, ...entries] = stack.split(STACK_ENTRY);
    // Only a line that is cut short goes on in the next.
    const last = entries.pop() ?? "";
    const kept = /^[^\n]*(?:\n(?=[a-z(])[^\n]*)?/.exec(last)?.[0] ?? "";
    const reason = [...entries, kept].map(oneLine).findLast((entry) => !NO_REASON.test(entry));
    const isClassNeeded = !reason || !(NO_CLASS.test(errorClass) || reason.includes(errorClass));
    const parts = [call && `Fatal error in ${canonicalFrame(call)}`, isClassNeeded && errorClass, reason];
    const value = oneLine(parts.filter(Boolean).join(": ")).slice(0, LONGEST_SENTENCE);
    const lineStart = Math.max(text.startOf(text.indexAt(index)), index - LONGEST_SENTENCE);
    yield blockError(text, lineStart, from + stack.length - last.length + kept.length, value);
  }
}

/** Tools that say on one line that they failed, and on others why. Each with how its groups name the error. */
const SPLIT_ERRORS: readonly [pattern: RegExp, name: (groups: string[]) => string][] = [
  [
    // configure gives its reason as a warning
    /^(?<!WARNING: .*\n)((?:configure:(?:\d+:)? WARNING: .*\n){1,12})configure:(?:\d+:)? error: (?:\w+: )?["*\s]*(?:[Cc]an ?not continue|[Aa]bort(?:ing)?)[."*]*$/gm,
    ([reason = ""]) =>
      `configure: error: ${oneLine(reason.replace(/configure:.*?WARNING:[ *]*/g, "")).split(SENTENCE_END)[0]}`,
  ],
  [
    // The JVM
    /# An? (?:fatal|unexpected) error has been detected by [^:]{1,60}:[\s#]{1,20}(SIG\w+ \(\w+\))/g,
    ([signal]) => `# ${signal}`,
  ],
  [
    // Solaris' linker prints a table
    /Undefined\s+first referenced\s+symbol\s+in file\s+(\w+)(?:[^]{1,600}?ld: fatal: .*)?/g,
    ([symbol]) => `ld: undefined symbol: ${symbol}`,
  ],
];

function* splitErrors(text: Text): Iterable<Found> {
  for (const [pattern, name] of SPLIT_ERRORS)
    for (const match of text.matches(pattern)) {
      const from = match.index + match[0].search(/\S/);
      yield blockError(text, from, match.index + match[0].length, name(match.slice(1)));
    }
}

/** The errors of several lines, and help topics. Marks in `read` the text that they cover. */
export function* errorBlocks(text: Text, read: Uint8Array): Iterable<Found> {
  for (const find of [
    missingHelp,
    ruledMessages,
    knownMessages,
    repeatedTopics,
    fatalErrors,
    errorStacks,
    splitErrors,
  ]) {
    for (const found of find(text)) {
      if (found.kind === "error" && read[found.offset]) continue;
      if (found.end) read.fill(1, found.offset, found.end);
      yield found;
    }
  }
}

import { mayMatch } from "@/lib/analysis/body/may-match";
import type { Text } from "@/lib/analysis/body/text";
import { oneLine } from "@/lib/platform/text";
import { launchCommands } from "./commands";
import { type Finder, type Found, phrases } from "./finder";
import { bareValue, ENGLISH, isCommentedOut, shellWords, type Word } from "./shell";
import { clauseAround } from "./stance";

/** What comes before the flags: the script itself, or the heading in `ompi_info`, `ucx_info` or `mpichversion`. */
const OPENING = phrases(
  [
    /\b[Cc]onfigure(?: command line|d with| options|-(?:release|devel|opt|prof)(?:-mt)?)?["']?:?(?=\s)/,
    /\bConfiguration:?(?= --)/,
  ],
  "g",
);
/** Outside a configure line, only Autoconf's own kinds of option are taken for its flags. */
const LONE_FLAG =
  /--(?<![\w,-]--)(?:(?:with|without|enable|disable)-\w|prefix=(?<=[A-Z]\w{2,30}\+?=["'](?:\$\S{1,30}\s)?--prefix=)|prefix=(?=\S{1,200}\s{1,40}["']?--(?:with|enable|disable)))/g;
const NOT_AUTOCONF =
  /^--(?:(?:en|dis)able-(?:new-dtags|auto-i\w+|recovery|stdcall-fixup|runtime-pseudo-reloc|gpu)|with-keep\.source)/;
/** The second column of `configure --help`. */
const HELP_TEXT = /^(?: {3,}|\n {20,})[A-Za-z]+ \w/;
/** The script's probes and advice name flags that nobody gave it. */
const BY_THE_SCRIPT = /^(?:checking\s|configure:.{0,200}?\b(?:[Uu]se|[Tt]ry|[Ss]pecify|[Cc]onsider)\s)/;
const LONGEST_COMPILER_LINE = 2500;
const TAKES_NEXT = /^--(?:prefix|\w+dir|build|host|target|with-[\w-]+)$/;
const BY_A_COMPILER =
  /^Configured\s+with:(?:\s+\S*configure\s|[^]*(?:--enable-languages|--with-gxx-include))/;
/** A flag has a stance only where a sentence blames it. Most builds have many that play no part. */
const BLAME =
  /\b(?:caus\w+|breaks?|broke|fails?|hangs?|crash\w*|segfaults?|leaks?|only (?:happens|occurs|when|with|if)|culprit|does not (?:run|work))\b/i;

function flagOf({ text, offset }: Word): Found | null {
  const [, name, typed = ""] = /^["']?(--[a-zA-Z][\w+-]*)(?:=([^]*)|["'.,:;?!)\]*]*$)/.exec(text) ?? [];
  if (!name || /-$|^--(?:help|version)$|-(?:FOO|foo|PACKAGE|FEATURE)$/.test(name)) return null;
  const quoted = /^["']/.test(typed) ? /^(["'])[^]*?\1/.exec(typed)?.[0] : undefined;
  const value = bareValue(quoted ?? typed.replace(/["'][.,:;?!)]*$/, ""));
  return { kind: "configure", name, value: oneLine(value), offset };
}

function withBlame(text: Text, flag: Found, end: number): Found {
  const { before, after } = clauseAround(text, flag.offset, end);
  return BLAME.test(`${before} ${after}`) ? { ...flag, stance: "uses" } : flag;
}

/** The words of one configure line: flags, variables, and a value that follows its flag after a space. */
function argumentsFrom(source: string, from: number): Word[] {
  const words: Word[] = [];
  for (const word of shellWords(source, from)) {
    const previous = words.at(-1)?.text ?? "";
    const isArgument = /^["']?(?:--?[a-zA-Z]|[A-Za-z]\w*=|\$[\w{(])/.test(word.text);
    const isValue =
      TAKES_NEXT.test(previous) && /^[/~]|^\w+-\w+-/.test(word.text) && !ENGLISH.test(word.text);
    if (!isArgument && !isValue && !(words.length === 0 && word.text.endsWith("/configure"))) break;
    words.push(word);
  }
  return words;
}

function* configureLines(text: Text, read: Uint8Array): Iterable<Found> {
  for (const { 0: opening, index } of text.matches(OPENING)) {
    if (read[index]) continue;
    const words = argumentsFrom(text.value, index + opening.length);
    const end = words.at(-1)?.end ?? index;
    read.fill(1, index, end);
    const isPrinted = opening.includes("with");
    if (isPrinted && BY_A_COMPILER.test(text.value.slice(index, end))) {
      // The line is long enough to be cut anywhere, and gcc's next one shows where it ends.
      read.fill(1, end, end + text.after(end, LONGEST_COMPILER_LINE).search(/Thread\smodel|gcc\sversion/));
      continue;
    }
    if (!isPrinted && isCommentedOut(text, index)) continue;
    const flags = words.flatMap((word) => flagOf(word) ?? []);
    const isSentence = flags.length === 1 && /\b(?:I|we|when|if)\s$/i.test(text.before(index, 6));
    yield* flags.map((flag) => (isSentence ? withBlame(text, flag, end) : flag));
  }
}

export const configure: Finder = {
  hints: ["--with", "--enable", "--disable", "--prefix", "–with", "—with", "–enable", "–disable"],
  *find({ text }) {
    if (!mayMatch(OPENING, text.value) && !mayMatch(LONE_FLAG, text.value)) return;
    const read = new Uint8Array(text.value.length);
    for (const { offset, end } of launchCommands(text)) read.fill(1, offset, end);
    const given = [...configureLines(text, read)];
    yield* given;
    const values = new Map(given.map(({ name, value }) => [name, value]));
    for (const { index } of text.matches(LONE_FLAG)) {
      if (read[index] || isCommentedOut(text, index)) continue;
      const [word] = shellWords(text.value, index);
      const flag = word && flagOf(word);
      if (word) read.fill(1, index, word.end);
      if (!flag || NOT_AUTOCONF.test(word.text) || HELP_TEXT.test(text.after(word.end, 40))) continue;
      if (BY_THE_SCRIPT.test(text.lineAt(index)?.text ?? "")) continue;
      // A sentence names a flag of the line above without its value.
      flag.value ||= values.get(flag.name) ?? "";
      values.set(flag.name, flag.value);
      yield withBlame(text, flag, word.end);
    }
  },
};

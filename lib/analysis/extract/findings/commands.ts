import { oneLine, oneOf } from "@/lib/platform/text";
import type { Text } from "@/lib/analysis/body/text";
import { type Finder } from "./finder";
import { ENGLISH, isCommentedOut, shellWords } from "./shell";

const LAUNCHER =
  /\b(?=[mopsja])(?<!-)(mpirun(?:_rsh|\.\w+)?|mpiexec(?:\.\w+|_mpt)?|orterun|prterun|oshrun|srun|jsrun|aprun)(?=["']?\s+["']?(?:--?[a-zA-Z]|\.\/))/g;
/** Any other option takes one word. */
const TAKES_TWO = /^--?(?:\w*mca|g?env)$/;
const TAKES_NONE = new RegExp(
  `^--?${oneOf(`
    oversubscribe allow-run-as-root no-?local pernode use-hwthread-cpus by(?:node|slot|core|socket) bind-to-\\w+
    report-bindings display-\\w+ tag-output timestamp-output prepend-rank label verbose quiet [dlqv]
    debug[\\w-]* leave-session-attached (?:en|dis)able-[\\w-]+ exclusive pty rsh ssh genvall export(?:-all)?
  `)}$`,
);
/** A word with the sentence's end or the closing quote after it, or an option that runs no program. */
const LAST_WORD = /^(?:[^"']*\w[.?!>"']|--?(?:version|V))$/;
const LONGEST_COMMAND = 1000;

export type Command = { launcher: string; offset: number; end: number };

/** A command runs through its options to its program, wherever lines break, and then to the end of that line. */
function commandEnd(source: string, from: number): number {
  let end = from;
  let owed = 0;
  let hasProgram = false;
  for (const word of shellWords(source, from)) {
    const text = word.text.replace(/^["']|["']$/g, "");
    const isOption = /^--?[a-zA-Z]/.test(text);
    if (
      ENGLISH.test(text) ||
      text.startsWith("(") ||
      /^(?:\[|---|\$$)/.test(text) ||
      word.end - from > LONGEST_COMMAND
    )
      break;
    if (hasProgram && word.startsLine && !isOption && text !== ":") break;
    end = word.end;
    if (LAST_WORD.test(word.text)) return text.startsWith("-") ? end : end - 1;
    if (text === ":") hasProgram = false;
    else if (isOption) owed = text.includes("=") || TAKES_NONE.test(text) ? 0 : TAKES_TWO.test(text) ? 2 : 1;
    else if (owed > 0 && !text.startsWith("./")) owed = /^[A-Z]\w*=/.test(text) ? 0 : owed - 1;
    else if (!/^[A-Z]\w*=/.test(text)) hasProgram = true;
  }
  return end;
}

export function* launchCommands(text: Text): Iterable<Command> {
  let end = 0;
  for (const { 1: launcher = "", index: offset } of text.matches(LAUNCHER)) {
    if (offset < end) continue;
    end = commandEnd(text.value, offset + launcher.length);
    yield { launcher, offset, end };
  }
}

export const commands: Finder = {
  hints: [],
  *find({ text }) {
    for (const { launcher, offset, end } of launchCommands(text)) {
      const value = oneLine(text.value.slice(offset, end));
      if (/^\S+(?: -\S+)?$/.test(value) || isCommentedOut(text, offset)) continue;
      yield { kind: "command", name: launcher, value, offset, span: [offset, end] };
    }
  },
};

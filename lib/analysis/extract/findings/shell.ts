// Reads shell syntax in the middle of prose.
import { oneLine, oneOf } from "@/lib/platform/text";
import type { Text } from "@/lib/analysis/body/text";

/** A setting's value, in quotes or bare. */
export const VALUE = String.raw`(?<value>"[^"]{0,400}"|'[^']{0,400}'|(?:[^\s"'\x60;<|&]|;(?=ofi_)){1,400})`;

/** Words that follow a setting's name in a sentence, and that are never its value. */
export const ENGLISH = new RegExp(
  `^${oneOf(`
    the a an and or but to in of for with without as at by from instead there here
    it its that this which when if so then not you I we
    is are was has have had does did do will would should can could may might must
    options? param(?:eter)?s? flags? settings? arguments? args? switch(?:es)? values? name key variables?
    takes seems works fails hangs gives crashes
  `)}[.,:;?!]?$`,
  "i",
);

const CLOSERS: Readonly<Record<string, string>> = { ")": "(", "]": "[", "}": "{" };

/** A value without the quotes around it, or the punctuation of the sentence around it. */
export function bareValue(typed: string): string {
  if (/^(["'])[^]*\1$/.test(typed)) return oneLine(typed.slice(1, -1));
  let value = typed;
  for (;;) {
    const last = value.at(-1) ?? "";
    const opener = CLOSERS[last];
    const stray = opener
      ? !value.includes(opener)
      : /[.,:;?!…]/.test(last) && !/^\.{1,2}$|\/\.{1,2}$/.test(value);
    if (!stray) return value;
    value = value.slice(0, -1);
  }
}

const SCRIPT_LINE = /^\s*(?:#!|#SBATCH|#PBS|mpi(?:run|exec)\s)/m;

/** Whether an offset is in a shell's or a conf file's comment. A root prompt and a batch directive are not one. */
export function isCommentedOut(text: Text, offset: number): boolean {
  const start = text.startOf(text.indexAt(offset));
  const lead = text.value.slice(start, Math.min(offset, start + 200));
  if (offset - start > 200 || !lead.includes("#")) return false;
  if (/^\s*#(?:SBATCH|PBS|BSUB|\$)/.test(lead)) return false;
  if (/^\s*# \S*(?:mpirun|mpiexec|configure)\b/.test(lead + text.after(offset, 20)))
    return SCRIPT_LINE.test(text.before(start, 400)) || SCRIPT_LINE.test(text.after(offset, 400));
  return /^\s*#|=\S+\s+#[^=]*$|mpi(?:run|exec)\s[^#]*\s#(?![^#]*mpi(?:run|exec))/.test(lead);
}

export type Word = { text: string; offset: number; end: number; startsLine: boolean };

/** A quote opens only at a word's start or after `=`, so that an apostrophe in a sentence does not. */
const WORD =
  /(\s{0,200})((?:(?<![^\s=])(?:"[^"]{0,1000}"|'[^']{0,1000}')|[$=]\([^)]{0,200}\)|[^\s;|&`]){1,2000})/y;
const REDIRECTION = /^(?:\d?[<>]|#)/;
const MAX_WORDS = 400;

/** The words of a shell command from an offset, across line ends, up to a pipe, a redirection or the next command. */
export function* shellWords(source: string, from: number): Iterable<Word> {
  for (let end = from, count = 0; count < MAX_WORDS; count++) {
    WORD.lastIndex = end;
    const [, space = "", text] = WORD.exec(source) ?? [];
    if (!text || (REDIRECTION.test(text) && !/^<\w[\w-]*>/.test(text))) return;
    const offset = end + space.length;
    end = offset + text.length;
    if (text !== "\\") yield { text, offset, end, startsLine: space.includes("\n") };
  }
}

import { cleanLines, type Line } from "@/lib/analysis/body/lines";
import { Text } from "@/lib/analysis/body/text";
import type { Analysis } from "@/lib/model/messages/analysis";
import type { ReportPlace } from "@/lib/model/source/traced";
import { groupBy } from "@/lib/platform/group-by";

/** Above this, lines that only repeat others with new numbers are left out. */
const LONG_TEXT = 100_000;
/** Of a text that is still longer, this much is read from each end. */
export const MAX_TRACED_CHARACTERS = 500_000;
const RULE = /^[\s>]*-{40,}$/;
const LONGEST_LINE = 400;

const isAlphanumeric = (code: number) =>
  ((code | 32) >= 97 && (code | 32) <= 122) || (code >= 48 && code <= 57);

/** A body or an attachment, and its letters and digits alone, in which messages are looked for. */
export class Passage {
  readonly text: Text;
  readonly letters: string;
  /** For each letter, its offset in the text. */
  private readonly offsets: Uint32Array;
  /** The offsets of the lines of dashes that stand around help messages. */
  private readonly rules: number[];

  constructor(
    lines: Line[],
    private readonly origin: Pick<ReportPlace, "message" | "attachment">,
  ) {
    this.text = new Text(lines);
    const { value } = this.text;
    const codes = Buffer.allocUnsafe(value.length);
    const offsets = new Uint32Array(value.length);
    let count = 0;
    for (let offset = 0; offset < value.length; offset++) {
      const code = value.charCodeAt(offset);
      if (!isAlphanumeric(code)) continue;
      codes[count] = code | 32;
      offsets[count++] = offset;
    }
    this.letters = codes.toString("latin1", 0, count);
    this.offsets = offsets.subarray(0, count);
    this.rules = lines.flatMap((line, index) => (RULE.test(line.text) ? this.text.startOf(index) : []));
  }

  offsetOf(letter: number): number {
    return this.offsets[letter] ?? this.text.value.length;
  }

  /** The first letter at or after an offset. */
  letterAt(offset: number): number {
    return firstAtLeast(this.offsets, offset);
  }

  /** Whether a word ends before this letter. */
  isWordEdge(letter: number): boolean {
    return letter === 0 || this.offsetOf(letter) - this.offsetOf(letter - 1) > 1;
  }

  /** The offsets of the nearest lines of dashes above and below, if there are any. */
  rulesAround(offset: number): [above: number | undefined, below: number | undefined] {
    const next = firstAtLeast(this.rules, offset);
    return [this.rules[next - 1], this.rules[next]];
  }

  /** A span widened to whole lines, unless mail has run many lines into one. */
  wholeLines(start: number, end: number): [start: number, end: number] {
    const first = this.text.startOf(this.text.indexAt(start));
    const last = this.text.startOf(this.text.indexAt(end - 1) + 1) - 1;
    return [start - first > LONGEST_LINE ? start : first, last - end > LONGEST_LINE ? end : last];
  }

  placeOf(start: number, end: number): ReportPlace {
    const first = this.text.lineAt(start);
    const inBody = first?.quoted ? "quote" : "own";
    const line = first?.number ?? 1;
    const endLine = Math.max(line, this.text.lineAt(end - 1)?.number ?? 1);
    return {
      ...this.origin,
      zone: this.origin.attachment === undefined ? inBody : "attachment",
      line,
      endLine,
    };
  }
}

function firstAtLeast(sorted: ArrayLike<number>, value: number): number {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((sorted[middle] ?? 0) < value) low = middle + 1;
    else high = middle;
  }
  return low;
}

const sizeOf = (lines: Line[]) => lines.reduce((sum, { text }) => sum + text.length + 1, 0);

function leading(lines: Line[]): Line[] {
  let room = MAX_TRACED_CHARACTERS;
  return lines.flatMap((line) => {
    const kept = room > 0 ? { ...line, text: line.text.slice(0, room) } : [];
    room -= line.text.length + 1;
    return kept;
  });
}

function shortened(lines: Line[]): Line[] {
  if (sizeOf(lines) <= LONG_TEXT) return lines;
  const seen = new Set<string>();
  let above = "";
  const distinct = lines.filter(({ text }) => {
    const shape = text.slice(0, LONGEST_LINE).replace(/\d\w*/g, "");
    const key = above + shape;
    above = shape;
    return RULE.test(text) ? key !== shape + shape : !seen.has(key) && seen.add(key);
  });
  const head = leading(distinct);
  return [...head, ...leading(distinct.slice(head.length).reverse()).reverse()];
}

/**
 * What a message shows of a failure. Only the first message's quotes count, since a later one's repeat the thread.
 * Of an attachment, the errors that were extracted are read, so that no mail has to be opened again.
 */
export function passagesOf(
  { body, analysis }: { body: string; analysis: Analysis },
  message: number,
): Passage[] {
  const lines = cleanLines(body.replace(analysis.heading ?? "", ""), analysis.segments).filter(
    ({ quoted }) => message === 0 || !quoted,
  );
  const attached = analysis.findings.filter(({ kind, zone }) => kind === "error" && zone === "attachment");
  const attachments = [...groupBy(attached, ({ attachment }) => attachment)].map(([attachment, errors]) => {
    const plain = { quoted: false, width: 0, blanks: 0, continued: false, stream: "", isOutput: true };
    const errorLines = errors.map(({ value, line }) => ({ ...plain, text: value, number: line }));
    return new Passage(errorLines, { message, attachment });
  });
  return [new Passage(shortened(lines), { message }), ...attachments];
}

import { plainCharacters, unwrapLinks } from "./characters";
import { OUTPUT_TAG, stripPrefixes } from "./prefixes";
import type { Segment } from "./segment";

/** A line as its writer or their program wrote it, without what mail and launchers put around it. Never blank. */
export type Line = {
  text: string;
  /** Its line in the body, from 1. A flattened line gives several. */
  number: number;
  quoted: boolean;
  /** Its length with its prefixes, by which hard wrapping shows; 0 if it is only a part of a line in the body. */
  width: number;
  /** How many blank lines stand above it. */
  blanks: number;
  /** It ended in a backslash. */
  continued: boolean;
};

/** `>` at any depth, Supercite's `Name>`, and `|`. Not the end of a wrapped C++ template. */
const QUOTE_MARKS =
  /^(?:[ \t]{0,8}(?:[A-Z][A-Za-z]{0,11})?>|\|(?= |$))(?:[ \t]{0,3}>| ?\|(?= |$)){0,40}(?!::|[,&]) ?/;
/** Quote marks and continuations that were at line ends before the text was flattened. Not those of a C++ template. */
const FLATTENED_BREAK = / (?:>{1,20} ){1,20}(?![:,*&>])(?<!> > )| \\ (?= *-)/;
const LEAST_FLATTENED = 100;
const FENCE = /^\s*(?:```|~~~)\w*$/;
const MOST_SIGNATURE_LINES = 6;
const NEIGHBOURS = 4;

/** Gathers lines by the rank that printed them, which undoes interleaving. */
class Streams {
  private readonly streams = new Map<string, Line[]>();
  private current: Line[] = [];

  constructor() {
    this.streams.set("", this.current);
  }

  /** A line with no label continues the one before. */
  add(line: Line, stream: string): void {
    if (stream) {
      this.current = this.streams.get(stream) ?? [];
      this.streams.set(stream, this.current);
    }
    if (line.text) this.current.push(line);
  }

  lines(): Line[] {
    return this.streams.size === 1 ? this.current : [...this.streams.values()].flat();
  }
}

function unflatten(text: string): string[] {
  if (text.length < LEAST_FLATTENED) return [text];
  const pieces = text.split(FLATTENED_BREAK);
  return pieces.length > 2 ? pieces : [text];
}

/** The lines of a body, without footers and with the lines of each rank together. */
export function cleanLines(body: string, segments: readonly Segment[]): Line[] {
  const raw = unwrapLinks(plainCharacters(body)).split("\n");
  const streams = new Streams();
  const hasMvapichFrames = body.includes("backtrace]");
  let blanks = 0;
  let signatureLeft = 0;
  let index = 0;

  const recurs = (label: string) =>
    raw
      .slice(Math.max(0, index - NEIGHBOURS), index + NEIGHBOURS + 1)
      .filter((near) => near.slice(0, 80).includes(label)).length > 1;

  function add(piece: string, quoted: boolean, width: number, rank = ""): void {
    // MVAPICH numbers its frames as srun labels its ranks.
    const isFrame = hasMvapichFrames && raw[index - 1]?.trimEnd().endsWith("backtrace]");
    const { text, stream } = isFrame ? { text: piece, stream: "" } : stripPrefixes(piece, recurs);
    const continued = text.endsWith("\\");
    const content = (continued ? text.slice(0, -1) : text).trimEnd();
    streams.add({ text: content, number: index + 1, quoted, width, blanks, continued }, rank + stream);
    if (content) blanks = 0;
  }

  for (const { kind, start, end } of segments) {
    if (kind === "footer") continue;
    const quoted = kind === "quote";
    for (index = start - 1; index < end; index++) {
      const whole = raw[index] ?? "";
      const unquoted = whole.slice(QUOTE_MARKS.exec(whole)?.[0].length ?? 0);
      const text = unquoted.trimEnd();
      if (quoted && text === "--") signatureLeft = MOST_SIGNATURE_LINES + 1;
      if (!quoted || !text) signatureLeft = 0;
      if (!text || signatureLeft-- > 0 || FENCE.test(text)) {
        blanks++;
        continue;
      }
      const pieces = unflatten(text);
      const width = pieces.length > 1 ? 0 : unquoted.length;
      for (const piece of pieces) {
        if (!piece.includes("<std")) {
          add(piece, quoted, width);
          continue;
        }
        const [untagged = "", ...tagged] = piece.split(OUTPUT_TAG);
        add(untagged.trimEnd(), quoted, tagged.length > 0 ? 0 : width);
        for (let tag = 0; tag < tagged.length; tag += 2)
          add(tagged[tag + 1]?.trimEnd() ?? "", quoted, tag + 2 < tagged.length ? 0 : width, tagged[tag]);
      }
    }
  }
  return streams.lines();
}

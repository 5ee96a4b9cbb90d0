// The part of an answer that can be quoted to somebody else: the run of sentences that says what to do, or why.
import type { Segment } from "@/lib/model/messages/analysis";
import { anyOf } from "@/lib/platform/text";
import { BIT, readSentence } from "./find-phrases";
import { withoutAsides, withoutGreeting } from "./own-words";

type Passage = { text: string; worth: number };

/** A sentence, or a paragraph of commands, output or addresses. `gap` is the space before it. */
type Piece = { gap: string; text: string; isCode: boolean; worth: number };

const MAX_CHARS_READ = 6000;
const LONGEST_PASSAGE = 800;
/** A longer block is the first reporter's own output or script. */
const MAX_TYPED_LINES = 6;
/** A shorter sentence that names nothing is a remark or a courtesy. */
const LEAST_WORDS = 8;
/** A sentence that explains in this many words can stand alone. */
const WORDS_OF_A_REASON = 20;
/** One sentence of advice that names nothing falls short of this. */
const LEAST_WORTH = 2;
const WORTH = { asks: -1.5, remarks: -0.1, states: 0.3, tells: 1, isConcrete: 1.5 };
/** People answer first, and add asides after. */
const SHARE_OF_NEXT_PARAGRAPH = 0.9;

/** Something that a reader can type, open or look up. */
const CONCRETE = anyOf([
  /[A-Za-z]_\w|\w\(\)|\w=\S/, // a setting or a function
  /(?<![\w-])--?[a-z]{2}/, // an option
  /https?:\/\/|\/[\w.]+\/|(?<!\S)\.[a-z]{3}|\w\.(?:so|a|h|conf)\b/, // an address or a file
  /\b(?:fix|solv|correct)\w* [^.]{0,60}\d\.\d/, // the release with the fix
  /`[^`]+`|\B'\w+'\B/,
]);
const ASKS_TO_TRY = /\btr(?:y|ied)\b/i;
const GOES_ON = /^(?:And|Or|Then|If so|The other|This one)\b/;
const POINTS_BACK = /^(?:It|This|That|They|These|Instead|So|But)\b/;
const MENTION = /(?<=^|[\s(])@(?=[a-z][\w-]*(?:[\s,:?!)]|\.\s|\.?$))/gi;
const CHANGES_THE_SUBJECT = /^\W?(?:Also|BTW|By the way|As an aside|P\.?S|The other)\b/;
const THREE_WORDS = /(?<![\w./-])\p{L}{2,}[,.]? \p{L}+,? \p{L}{2}/u;
const BETWEEN_SENTENCES = /(?<=[.?!][)"']?)(?<!\b(?:e\.?g|i\.?e|etc|vs)\.|\.\.)(\s+)(?=\p{Lu})/u;
const ENDS_A_SENTENCE = /[.!?][)"']?$|:-?[()]$/;

/** What asks the first reporter for facts, or promises to look, is of no use to the next. */
function worthOf(text: string): number {
  const { has, words, isQuestion } = readSentence(text.slice(0, LONGEST_PASSAGE));
  const tells = has & (BIT.proposes | BIT.explains | BIT.found | BIT.recounts | BIT.solved);
  const isConcrete = CONCRETE.test(text);
  const asks = isQuestion || has & (BIT.wantsDetails | BIT.willTry | BIT.thanks | BIT.seeksHelp);
  const advises = isQuestion ? ASKS_TO_TRY.test(text) : has & (BIT.proposes | BIT.found);
  if (asks && !(advises && isConcrete)) return WORTH.asks;
  if (words < LEAST_WORDS && !isConcrete) return WORTH.remarks;
  if (has & BIT.explains && words >= WORDS_OF_A_REASON && !isConcrete) return LEAST_WORTH;
  return (tells ? WORTH.tells : WORTH.states) + (isConcrete ? WORTH.isConcrete : 0);
}

function piecesOf(paragraph: string, output: Set<string>): Piece[] {
  const lines = paragraph.split("\n").filter((line) => line.trim() !== "");
  if (lines.every((line) => output.has(line) || !THREE_WORDS.test(line))) {
    const text = lines.join("\n").trimEnd();
    const worth = !CONCRETE.test(text) ? 0 : lines.length > MAX_TYPED_LINES ? WORTH.states : WORTH.isConcrete;
    return text ? [{ gap: "\n\n", text, isCode: true, worth }] : [];
  }
  const own = lines
    .map((line) => line.trimEnd())
    .join("\n")
    .trimStart();
  // On GitHub, a quoted mention would notify that person again.
  const prose = withoutGreeting(own.replace(/^(?:@[\w-]+[,:]? )+/, "")).replace(MENTION, "");
  const parts = prose.split(BETWEEN_SENTENCES);
  return parts.flatMap((text, at) =>
    at % 2 === 0 && text ? { gap: parts[at - 1] ?? "\n\n", text, isCode: false, worth: worthOf(text) } : [],
  );
}

/** What stands between two quotes answers one point, and a passage stays within it. */
function partsOf(body: string, segments: Segment[]): Piece[][] {
  const lines = body.split(/\r?\n/);
  const parts: string[][] = [[]];
  const output = new Set<string>();
  let room = MAX_CHARS_READ;
  for (const { kind, start, end } of segments) {
    if (kind !== "prose" && kind !== "log") parts.push([]);
    else
      for (const line of lines.slice(start - 1, end)) {
        if ((room -= line.length + 1) < 0) break;
        parts.at(-1)?.push(line);
        if (kind === "log") output.add(line);
      }
  }
  return parts.map((own) =>
    withoutAsides(own.join("\n"))
      .split(/\n\s*\n/)
      .flatMap((paragraph) => piecesOf(paragraph, output)),
  );
}

/** At a paragraph, or after the thanks and questions that open one. */
function mayStart({ gap, text, isCode, worth }: Piece, before: Piece | undefined): boolean {
  if (isCode || worth === WORTH.asks || GOES_ON.test(text)) return false;
  if (gap !== "\n\n") return before?.worth === WORTH.asks && !POINTS_BACK.test(text);
  return !(/^\p{Ll}/u.test(text) && before && !ENDS_A_SENTENCE.test(before.text));
}

/** Not in "Try this:", in the middle of what that announces, or on the writer's name. */
function mayEnd({ text, isCode }: Piece, next: Piece | undefined): boolean {
  // The next sentence may take it back.
  if (
    next &&
    !next.isCode &&
    next.gap !== "\n\n" &&
    readSentence(next.text.slice(0, LONGEST_PASSAGE)).negates & (BIT.works | BIT.solved)
  )
    return false;
  const goesOn = next?.isCode === true && next.worth > 0;
  if (isCode) return !goesOn && CONCRETE.test(text);
  return (
    ENDS_A_SENTENCE.test(text) ||
    (!goesOn && CONCRETE.test(text.split(/\s/).slice(-3).join(" ")) && !text.endsWith(":"))
  );
}

/** No sentence, and nothing that a sentence has announced. */
const isSignOff = ({ isCode, worth }: Piece, before: Piece | undefined) =>
  isCode && worth === 0 && ENDS_A_SENTENCE.test(before?.text ?? "");

/** The worthiest run that is short enough, or null if none says enough. What `isAside` counts against a run. */
export function answerPassage(
  body: string,
  segments: Segment[],
  isAside: (sentence: string) => boolean = () => false,
): Passage | null {
  let best: Passage | null = null;
  let share = 1;
  const weighed = (piece: Piece) =>
    !piece.isCode && isAside(piece.text) ? { ...piece, worth: WORTH.asks } : piece;
  for (const pieces of partsOf(body, segments).map((part) => part.map(weighed)))
    for (const [first, opening] of pieces.entries()) {
      if (!mayStart(opening, pieces[first - 1])) continue;
      let [text, worth] = ["", 0];
      for (const [at, piece] of pieces.slice(first).entries()) {
        text += (at === 0 ? "" : piece.gap) + piece.text;
        worth += piece.worth;
        if (text.length > LONGEST_PASSAGE || isSignOff(piece, pieces[first + at - 1])) break;
        if (at > 0 && piece.gap === "\n\n" && CHANGES_THE_SUBJECT.test(piece.text)) break;
        // Further down, what names nothing is about what came before it.
        const standsAlone = share === 1 || CONCRETE.test(text);
        const isBest = standsAlone && worth >= LEAST_WORTH && worth * share > (best?.worth ?? 0);
        if (isBest && mayEnd(piece, pieces[first + at + 1])) best = { text, worth: worth * share };
      }
      if (opening.worth > 0) share *= SHARE_OF_NEXT_PARAGRAPH;
    }
  return best;
}

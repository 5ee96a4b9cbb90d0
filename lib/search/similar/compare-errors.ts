import type { ErrorClue } from "./clues";
import { namesAProblem, pairsIn, type Profile } from "./profile";
import type { Rarity } from "./rarity";
import { stemOf, tellingWords } from "./stems";

/** A side is null where it has the other's words in its text, and not as an error line. */
export type ErrorPair = { report: string | null; thread: string | null; likeness: number; strength: number };

export type ErrorMatch = {
  /** The best match of an error, from 0 to 1, lessened where the error says little. */
  best: number;
  /** The share of the report's errors, by what they say, that the thread has too. */
  explained: number;
  /** The same line with another code, as `errno = 1` and `errno = 14`. */
  contradicted: boolean;
  pairs: ErrorPair[];
};

/** Lines less alike than this share words by chance. */
const LEAST_LIKENESS = 0.45;
/** The summed rarity of an error's words, from which on it names one problem. */
const TELLING_RARITY = 1.2;
/** An error that the other side only quotes in its prose is weaker proof than one that it printed. */
const IN_PROSE = 0.85;
/** A compiler, a linker or a loader says the same of any name, and the name is the problem. */
const OTHER_NAME = 0.48;

const QUOTED_NAME = /(?<=[`'"]|symbol: )[\w.]{3,60}(?=['" ]|$)|\blib[\w+-]{1,60}(?=\.so[.\d]*: cannot open)/g;
/** Where an error was raised, which moves between releases and programs. */
const POSITION = /(?:in file )?[\w.-]+\.(?:[chf]|cc|cpp|cxx|f90)\b(?: at line)?|\w+_ERROR_LOG/gi;
const CODE =
  /\b(errno|err|error|status|signal|code|number|returned|rc|ret|synd|syndrome|vendor_err|severe|failed)[\s:=#("]{0,4}(-?(?:0x[\da-f]+|\d+))\b/gi;

type Line = ErrorClue & {
  weights: Map<string, number>;
  total: number;
  pairs: string[];
  names: string[];
  codes: Map<string, number>;
};

function lineOf(clue: ErrorClue, rarity: Rarity): Line {
  const words = tellingWords(clue.masked.replace(POSITION, " "));
  // A word that no other message has is more likely a host or a program of the reporter's than the error's point.
  const weightOf = (word: string) =>
    Math.min(rarity.ofWord(word), 0.8) * (rarity.messagesWithWord(word) ? 1 : 0.6);
  const weights = new Map(words.map((word) => [stemOf(word), weightOf(word)]));
  const codes = [...clue.masked.matchAll(CODE)].map(
    ([, label = "", code]) => [label.toLowerCase(), Number(code)] as const,
  );
  const total = [...weights.values()].reduce((sum, weight) => sum + weight, 0);
  return {
    ...clue,
    weights,
    total,
    pairs: pairsIn(words.map(stemOf)),
    names: clue.masked.match(QUOTED_NAME) ?? [],
    codes: new Map(codes),
  };
}

/** Between the share of both lines and that of the shorter, since a line is often cut or has a prefix. */
function likenessOf(a: Line, b: Line): number {
  if (a.masked === b.masked) return 1;
  let shared = 0;
  for (const [stem, weight] of a.weights) if (b.weights.has(stem)) shared += weight;
  const likeness =
    shared && (2 * shared) / (1.5 * Math.min(a.total, b.total) + 0.5 * Math.max(a.total, b.total));
  const namesDiffer =
    a.names.length > 0 && b.names.length > 0 && !a.names.some((name) => b.names.includes(name));
  return namesDiffer ? OTHER_NAME * likeness : likeness;
}

const codesDiffer = (a: Line, b: Line) =>
  [...a.codes].some(([label, code]) => !Object.is(b.codes.get(label) ?? code, code));

const errnosDiffer = ({ errnos: ours }: Profile, { errnos: theirs }: Profile) =>
  ours.length > 0 && theirs.length > 0 && !ours.some((errno) => theirs.includes(errno));

const tells = ({ total, strength, codes }: Line) =>
  strength * Math.min(1, (total + codes.size * 0.4) / TELLING_RARITY);

/** How much of the line stands, word after word, anywhere in the other text. */
function quotedShare({ pairs, names }: Line, text: Profile): number {
  if (pairs.length < 2) return 0;
  const share = (IN_PROSE * pairs.filter((pair) => text.pairs.has(pair)).length) / pairs.length;
  const lacksName = tellingWords(names[0] ?? "").some((word) => !text.words.has(stemOf(word)));
  return lacksName ? OTHER_NAME * share : share;
}

/** Compares one report with thread after thread. */
export function errorComparer(report: Profile, rarity: Rarity): (thread: Profile) => ErrorMatch {
  const ours = report.errors.map((clue) => lineOf(clue, rarity));
  const isNear = ({ masked }: ErrorClue) =>
    tellingWords(masked).filter((word) => report.words.has(stemOf(word))).length > 1;
  const isOurs = ({ masked }: ErrorClue) => ours.some((line) => line.masked === masked);

  return (thread) => {
    const theirs = thread.errors
      .filter((clue) => isOurs(clue) || isNear(clue))
      .map((clue) => lineOf(clue, rarity));
    const pairs: ErrorPair[] = [];
    const rivals = new Set<Line>();
    let [best, explained, total] = [0, 0, 0];
    for (const line of ours) {
      const alike = theirs
        .map((other) => ({ other, likeness: likenessOf(line, other) }))
        .filter(({ likeness }) => likeness >= LEAST_LIKENESS)
        .sort((a, b) => b.likeness - a.likeness);
      const match = alike.find(({ other }) => !codesDiffer(line, other));
      if (!match) for (const { other } of alike) rivals.add(other);
      const likeness = match?.likeness ?? (alike.length > 0 ? 0 : quotedShare(line, thread));
      total += tells(line);
      if (likeness < LEAST_LIKENESS) continue;
      explained += tells(line) * likeness;
      best = Math.max(best, tells(line) * likeness);
      pairs.push({
        report: line.printed,
        thread: match?.other.printed ?? null,
        likeness,
        strength: line.strength,
      });
    }
    for (const line of theirs.filter(
      (other) => !rivals.has(other) && pairs.every((pair) => pair.thread !== other.printed),
    )) {
      const likeness = quotedShare(line, report);
      if (likeness < LEAST_LIKENESS) continue;
      best = Math.max(best, tells(line) * likeness);
      pairs.push({ report: null, thread: line.printed, likeness, strength: line.strength });
    }
    pairs.sort((a, b) => b.likeness * b.strength - a.likeness * a.strength);
    const contradicted =
      [...rivals].some(({ strength }) => strength === 1) ||
      (!namesAProblem(report) && errnosDiffer(report, thread));
    return { best, explained: total ? explained / total : best, contradicted, pairs };
  };
}

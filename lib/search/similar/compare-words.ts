import type { Profile } from "./profile";
import type { Rarity } from "./rarity";
import { isEveryday, isTermOfArt, stemOf, synonymsOf } from "./stems";

export type WeightedWord = { stem: string; written: string; weight: number; isStock: boolean };

/** `share` is the part of the report's wording, by rarity, that the thread has too: BM25 scaled to 0..1. */
export type WordMatch = {
  share: number;
  words: string[];
  termsOfArt: number;
  /** The number and summed weight of the shared words outside stock notices. */
  ownWords: number;
  ownWeight: number;
};

const MOST_LOOKED_UP = 200;
const MOST_WORDS = 80;
const SYNONYM_CREDIT = 0.6;
const TERM_OF_ART = 1.5;
const EVERYDAY_WORD = 0.4;
const STOCK_WORD = 0.25;
/** However long its stock notices are, together they weigh no more than a few rare words. */
const MOST_STOCK_WEIGHT = 2;
const PAIR_CREDIT = 0.5;
/** BM25's k1 (its b is 1), and the length of a usual thread in weighted words. */
const [SATURATION, USUAL_LENGTH] = [0.7, 110];

/** The report's words that the archive has, or has a synonym of; the most telling first. */
export function weighWords({ words }: Profile, rarity: Rarity): WeightedWord[] {
  const weighted = [...words]
    .sort(([, a], [, b]) => b.count - a.count)
    .slice(0, MOST_LOOKED_UP)
    .flatMap(([stem, { written, count, stock }]) => {
      const known = [written, ...synonymsOf(stem)].find((word) => rarity.messagesWithWord(word) > 0);
      if (!known) return [];
      const telling =
        rarity.ofWord(known) * (isTermOfArt(written) ? TERM_OF_ART : isEveryday(stem) ? EVERYDAY_WORD : 1);
      const isStock = stock === count;
      const uses = isStock ? STOCK_WORD * Math.min(count, 1) : count - stock;
      return { stem, written, isStock, weight: (telling * 2 * uses) / (uses + 1) };
    });
  const stockWeight = weighted.reduce((sum, { isStock, weight }) => sum + (isStock ? weight : 0), 0);
  const stockScale = Math.min(1, MOST_STOCK_WEIGHT / stockWeight);
  return weighted
    .map((word) => (word.isStock ? { ...word, weight: word.weight * stockScale } : word))
    .sort((a, b) => b.weight - a.weight)
    .slice(0, MOST_WORDS);
}

export function compareWords(report: Profile, weighted: WeightedWord[], thread: Profile): WordMatch {
  let length = 0;
  for (const { count } of thread.words.values()) length += count;
  const halfway = (SATURATION * (length + 1)) / USUAL_LENGTH;
  const presence = (stem: string) => {
    const count = thread.words.get(stem)?.count ?? 0;
    return count / (count + halfway);
  };

  const gains = weighted.map(({ stem, written, weight, isStock }) => {
    const bySynonym = synonymsOf(stem).map((synonym) => SYNONYM_CREDIT * presence(stemOf(synonym)));
    return { stem, written, isStock, gain: weight * Math.max(presence(stem), ...bySynonym) };
  });
  const gainOf = new Map(gains.map(({ stem, gain }) => [stem, gain]));
  let gained = gains.reduce((sum, { gain }) => sum + gain, 0);
  for (const pair of report.pairs)
    if (thread.pairs.has(pair))
      gained += PAIR_CREDIT * Math.min(...pair.split(" ").map((stem) => gainOf.get(stem) ?? 0));

  const total = weighted.reduce((sum, { weight }) => sum + weight, 0);
  const shared = gains.filter(({ stem }) => thread.words.has(stem)).sort((a, b) => b.gain - a.gain);
  return {
    share: Math.min(1, gained / (total + 1)),
    words: shared.map(({ written }) => written),
    ownWords: shared.filter(({ isStock }) => !isStock).length,
    ownWeight: shared.reduce((sum, { gain, isStock }) => sum + (isStock ? 0 : gain), 0),
    termsOfArt: gains.filter(({ written, gain }) => gain > 0 && isTermOfArt(written)).length,
  };
}

import type { Profile } from "./profile";
import type { Rarity } from "./rarity";
import { isTermOfArt, stemOf, synonymsOf } from "./stems";

export type WeightedWord = { stem: string; written: string; weight: number };

/** `share` is the part of the report's wording, by rarity, that the thread has too: BM25 scaled to 0..1. */
export type WordMatch = { share: number; words: string[]; termsOfArt: number };

const MOST_LOOKED_UP = 200;
const MOST_WORDS = 80;
const SYNONYM_CREDIT = 0.6;
const TERM_OF_ART = 1.5;
const PAIR_CREDIT = 0.5;
/** BM25's k1 and b, and the length of a usual thread in weighted words. */
const [SATURATION, LENGTH_EFFECT, USUAL_LENGTH] = [0.7, 0.9, 150];

/** The report's words that the archive has, or has a synonym of; the most telling first. */
export function weighWords({ words }: Profile, rarity: Rarity): WeightedWord[] {
  return [...words]
    .sort(([, a], [, b]) => b.count - a.count)
    .slice(0, MOST_LOOKED_UP)
    .flatMap(([stem, { written, count }]) => {
      const known = [written, ...synonymsOf(stem)].find((word) => rarity.messagesWithWord(word) > 0);
      if (!known) return [];
      const telling = rarity.ofWord(known) * (isTermOfArt(written) ? TERM_OF_ART : 1);
      return { stem, written, weight: (telling * 2 * count) / (count + 1) };
    })
    .sort((a, b) => b.weight - a.weight)
    .slice(0, MOST_WORDS);
}

export function compareWords(report: Profile, weighted: WeightedWord[], thread: Profile): WordMatch {
  let length = 0;
  for (const { count } of thread.words.values()) length += count;
  const halfway = SATURATION * (1 - LENGTH_EFFECT + (LENGTH_EFFECT * length) / USUAL_LENGTH);
  const presence = (stem: string) => {
    const count = thread.words.get(stem)?.count ?? 0;
    return count / (count + halfway);
  };

  const gains = weighted.map(({ stem, written, weight }) => {
    const bySynonym = synonymsOf(stem).map((synonym) => SYNONYM_CREDIT * presence(stemOf(synonym)));
    return { stem, written, weight, gain: weight * Math.max(presence(stem), ...bySynonym) };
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
    termsOfArt: gains.filter(({ written, gain }) => gain > 0 && isTermOfArt(written)).length,
  };
}

const fold = (code: number) => code & 31;
const TRIGRAMS = 1 << 15;
const COMMONEST_FIRST = " etaoinsrlhdcu";

function holdsAt(text: string, keyword: string, start: number): boolean {
  for (let index = 0; index < keyword.length; index++)
    if ((text.charCodeAt(start + index) | 32) !== (keyword.charCodeAt(index) | 32)) return false;
  return true;
}

/** Where the three characters of a keyword end that English is least likely to hold. */
function rarestTrigramEnd(keyword: string): number {
  const rarity = [...keyword.toLowerCase()].map((letter) => `${COMMONEST_FIRST}${letter}`.indexOf(letter));
  const sums = rarity.slice(2).map((_, start) => rarity.slice(start, start + 3).reduce((a, b) => a + b));
  return sums.indexOf(Math.max(...sums)) + 2;
}

/**
 * Finds in one pass which of up to 31 groups of keywords a text holds, in any case. Bit N of the answer stands for
 * group N. Most mail holds none, and this says so sooner than a regular expression of as many alternatives.
 */
export function keywordScanner(groups: readonly (readonly string[])[]): (text: string) => number {
  const wanted = new Int32Array(TRIGRAMS);
  const byTrigram = new Map<number, { keyword: string; end: number; bit: number }[]>();
  for (const [group, keywords] of groups.entries()) {
    for (const keyword of keywords) {
      if (keyword.length < 3) throw new Error(`The keyword "${keyword}" is shorter than three characters.`);
      const end = rarestTrigramEnd(keyword);
      const trigram = [...keyword.slice(end - 2, end + 1)].reduce(
        (sum, letter) => (sum << 5) | fold(letter.charCodeAt(0)),
        0,
      );
      wanted[trigram] = (wanted[trigram] ?? 0) | (1 << group);
      byTrigram.set(trigram, [...(byTrigram.get(trigram) ?? []), { keyword, end, bit: 1 << group }]);
    }
  }
  return (text) => {
    let found = 0;
    let trigram = 0;
    // Bytes are several times quicker to walk than a string, and the low bits are all that a trigram takes.
    const bytes = Buffer.from(text, "latin1");
    for (let index = 0, { length } = bytes; index < length; index++) {
      trigram = ((trigram << 5) | fold(bytes[index] ?? 0)) & (TRIGRAMS - 1);
      if (((wanted[trigram] ?? 0) & ~found) === 0) continue;
      for (const { keyword, end, bit } of byTrigram.get(trigram) ?? [])
        if (holdsAt(text, keyword, index - end)) found |= bit;
    }
    return found;
  };
}

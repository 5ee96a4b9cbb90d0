const fold = (code: number) => code & 31;
const TRIGRAMS = 1 << 15;

function holdsAt(text: string, keyword: string, start: number): boolean {
  for (let index = 0; index < keyword.length; index++)
    if ((text.charCodeAt(start + index) | 32) !== (keyword.charCodeAt(index) | 32)) return false;
  return true;
}

/**
 * Finds in one pass which groups of keywords a text holds, in any case. Bit N of the answer stands for group N.
 * Most mail holds none, and a regular expression of as many alternatives is about ten times slower at saying so.
 */
export function keywordScanner(groups: readonly (readonly string[])[]): (text: string) => number {
  const wanted = new Int32Array(TRIGRAMS);
  const byEnding = new Map<number, { keyword: string; bit: number }[]>();
  for (const [group, keywords] of groups.entries()) {
    for (const keyword of keywords) {
      if (keyword.length < 3) throw new Error(`The keyword "${keyword}" is shorter than three characters.`);
      const ending = [...keyword.slice(-3)].reduce(
        (sum, letter) => (sum << 5) | fold(letter.charCodeAt(0)),
        0,
      );
      wanted[ending] = (wanted[ending] ?? 0) | (1 << group);
      byEnding.set(ending, [...(byEnding.get(ending) ?? []), { keyword, bit: 1 << group }]);
    }
  }
  return (text) => {
    let found = 0;
    let ending = 0;
    for (let index = 0; index < text.length; index++) {
      ending = ((ending << 5) | fold(text.charCodeAt(index))) & (TRIGRAMS - 1);
      if (((wanted[ending] ?? 0) & ~found) === 0) continue;
      for (const { keyword, bit } of byEnding.get(ending) ?? [])
        if (holdsAt(text, keyword, index + 1 - keyword.length)) found |= bit;
    }
    return found;
  };
}

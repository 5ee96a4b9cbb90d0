/** A seeded generator (xorshift), so that every run of a benchmark sees the same data. */
export class Random {
  private state: number;

  constructor(seed: number) {
    this.state = Math.imul(seed + 1, 0x9e3779b1) | 1;
  }

  /** From 0, and below 1. */
  next(): number {
    this.state ^= this.state << 13;
    this.state ^= this.state >>> 17;
    this.state ^= this.state << 5;
    return (this.state >>> 0) / 2 ** 32;
  }

  /** From `least` to `most`, both included. */
  int(least: number, most: number): number {
    return least + Math.floor(this.next() * (most - least + 1));
  }

  chance(probability: number): boolean {
    return this.next() < probability;
  }

  /** A rank below `size`, by Zipf's law: rank r is about r times rarer than the first. */
  rank(size: number): number {
    return Math.floor((size + 1) ** this.next()) - 1;
  }

  pick<Item>(items: readonly Item[]): Item {
    return items[this.int(0, items.length - 1)] as Item;
  }

  /** The earlier an item stands, the more often. */
  pickCommon<Item>(items: readonly Item[]): Item {
    return items[this.rank(items.length)] as Item;
  }

  hex(digits: number): string {
    return this.times(digits, () => this.int(0, 15).toString(16)).join("");
  }

  times<Item>(count: number, make: (index: number) => Item): Item[] {
    return Array.from({ length: count }, (_, index) => make(index));
  }
}

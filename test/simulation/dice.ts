/** Seeded choices: the same seed gives the same ones on every machine. */
export class Dice {
  constructor(private state: number) {}

  /** A whole number from 0 up to, but not including, `limit`. */
  below(limit: number) {
    this.state = (this.state + 0x9e3779b9) | 0;
    let mixed = Math.imul(this.state ^ (this.state >>> 16), 0x85ebca6b);
    mixed = Math.imul(mixed ^ (mixed >>> 13), 0xc2b2ae35);
    return ((mixed ^ (mixed >>> 16)) >>> 0) % limit;
  }

  oneIn(cases: number) {
    return this.below(cases) === 0;
  }

  /** Undefined only when there is nothing to pick. */
  pick<T>(items: readonly T[]) {
    return items[this.below(items.length || 1)] as T;
  }

  some<T>(items: readonly T[]) {
    return items.filter(() => this.oneIn(2));
  }
}

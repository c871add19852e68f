/**
 * A short, stable hash for noticing change; not for security. Notes store its results, so it is
 * part of the note format and must never change. Two multiplicative lanes give 52 bits.
 */
export class RunningHash {
  private low = 0x811c9dc5 | 0;
  private high = 0x9e3779b9 | 0;

  add(text: string): this {
    let { low, high } = this;
    for (let at = 0; at < text.length; at++) {
      const unit = text.charCodeAt(at);
      low = lowStep(low, unit);
      high = highStep(high, unit);
    }
    this.low = low;
    this.high = high;
    return this;
  }

  /** The same for a stretch of units that are held as numbers. */
  addUnits(units: Uint8Array | Int32Array, from: number, to: number): this {
    let { low, high } = this;
    for (let at = from; at < to; at++) {
      const unit = units[at] ?? 0;
      low = lowStep(low, unit);
      high = highStep(high, unit);
    }
    this.low = low;
    this.high = high;
    return this;
  }

  result(): string {
    const mixed = Math.imul(this.high ^ this.low, 0xc2b2ae35) >>> 12;
    const value = mixed * 2 ** 32 + (this.low >>> 0);
    // The last ten digits in base 36, from parts that are each a small integer.
    const upper = Math.floor(value / 36 ** 4);
    const lower = value - upper * 36 ** 4;
    const middle = upper % 36 ** 4;
    return pair(upper / 36 ** 4) + fourDigits(middle) + fourDigits(lower);
  }
}

export function hashOf(text: string): string {
  return new RunningHash().add(text).result();
}

const encoder = new TextEncoder();
const bytes = new Uint8Array(32_768);
const words = new Int32Array(bytes.buffer);

/** Three times as fast on a long text, and no part of any format: for what only the index keeps. */
export function quickHashOf(text: string): string {
  const hash = new RunningHash();
  for (let rest = text; rest;) {
    const { read, written } = encoder.encodeInto(rest, bytes);
    bytes.fill(0, written, written + 3);
    hash.addUnits(words, 0, (written + 3) >> 2);
    rest = rest.slice(read);
  }
  return hash.add(String(text.length)).result();
}

function lowStep(lane: number, unit: number): number {
  const mixed = Math.imul(lane ^ unit, 0x01000193);
  return mixed ^ (mixed >>> 15);
}

function highStep(lane: number, unit: number): number {
  const mixed = Math.imul(lane ^ unit, 0x85ebca6b);
  return mixed ^ (mixed >>> 13);
}

const pairs = Array.from({ length: 36 ** 2 }, (_pair, value) =>
  value.toString(36).padStart(2, "0"),
);

function fourDigits(value: number): string {
  return pair(value / 36 ** 2) + pair(value);
}

/** The last two digits in base 36. A table is many times faster than `toString`. */
function pair(value: number): string {
  return pairs[(value | 0) % 36 ** 2] ?? "";
}

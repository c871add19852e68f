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

  /** The same for a stretch of ASCII text that is held as bytes. */
  addAscii(bytes: Uint8Array, from: number, to: number): this {
    let { low, high } = this;
    for (let at = from; at < to; at++) {
      const unit = bytes[at] ?? 0;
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
    return fiveDigits(Math.floor(value / fiveDigitsEnd)) + fiveDigits(value);
  }
}

export function hashOf(text: string): string {
  return new RunningHash().add(text).result();
}

function lowStep(lane: number, unit: number): number {
  const mixed = Math.imul(lane ^ unit, 0x01000193);
  return mixed ^ (mixed >>> 15);
}

function highStep(lane: number, unit: number): number {
  const mixed = Math.imul(lane ^ unit, 0x85ebca6b);
  return mixed ^ (mixed >>> 13);
}

const fiveDigitsEnd = 36 ** 5;

/** The last five in base 36. Small integers are spelled many times faster than large ones. */
function fiveDigits(value: number): string {
  return (((value % fiveDigitsEnd) | 0) + fiveDigitsEnd).toString(36).slice(1);
}

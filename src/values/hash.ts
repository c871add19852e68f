/**
 * A short, stable hash for noticing change; not for security. Notes store its results, so it is
 * part of the note format and must never change. Two multiplicative lanes give 52 bits.
 */
export function hashOf(text: string): string {
  let low = 0x811c9dc5;
  let high = 0x9e3779b9;
  for (let at = 0; at < text.length; at++) {
    const unit = text.charCodeAt(at);
    low = Math.imul(low ^ unit, 0x01000193);
    low ^= low >>> 15;
    high = Math.imul(high ^ unit, 0x85ebca6b);
    high ^= high >>> 13;
  }
  const mixed = Math.imul(high ^ low, 0xc2b2ae35) >>> 12;
  const value = mixed * 2 ** 32 + (low >>> 0);
  return fiveDigits(Math.floor(value / fiveDigitsEnd)) + fiveDigits(value);
}

const fiveDigitsEnd = 36 ** 5;

/** The last five in base 36. Small integers are spelled many times faster than large ones. */
function fiveDigits(value: number): string {
  return (((value % fiveDigitsEnd) | 0) + fiveDigitsEnd).toString(36).slice(1);
}

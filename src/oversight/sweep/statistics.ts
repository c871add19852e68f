/** Fewer tasks than this say nothing about a rate. */
export const leastForRate = 10;
/** Fewer tasks than this say nothing at all. */
export const leastForRule = 5;

const rarely = 0.01;

export interface Share {
  part: number;
  whole: number;
}

export function shareOf<T>(items: readonly T[], has: (item: T) => boolean): Share {
  return { part: items.filter(has).length, whole: items.length };
}

/** `3 of 12 (25%)` */
export function describeShare({ part, whole }: Share): string {
  return `${part} of ${whole} (${Math.round((100 * part) / whole)}%)`;
}

/**
 * Whether one rate is above another by enough to matter (15 points), and by more than chance gives
 * once in a hundred sweeps that each make this many comparisons.
 */
export function isClearlyAbove(one: Share, other: Share, comparisons = 1): boolean {
  if (one.whole < leastForRule || other.whole < leastForRule) return false;
  const gap = one.part / one.whole - other.part / other.whole;
  return gap >= 0.15 && chanceOfAtLeast(one, other) * comparisons < rarely;
}

/** Fisher's exact test, one-sided. It holds for the small groups that teams really have. */
export function chanceOfAtLeast(one: Share, other: Share): number {
  const [all, marked] = [one.whole + other.whole, one.part + other.part];
  let chance = Math.exp(
    logChoose(one.whole, one.part) + logChoose(other.whole, other.part) - logChoose(all, marked),
  );
  let sum = 0;
  for (let part = one.part; part <= Math.min(one.whole, marked); part++) {
    sum += chance;
    chance *=
      ((one.whole - part) * (marked - part)) / ((part + 1) * (other.whole - marked + part + 1));
  }
  return sum;
}

function logChoose(from: number, take: number): number {
  let sum = 0;
  for (let step = 1; step <= take; step++) sum += Math.log((from - take + step) / step);
  return sum;
}

/** The lowest count that chance rarely gives to any of several places, when `usual` is the mean. */
export function beyondChance(usual: number, places: number): number {
  let [amount, below, logChance] = [0, 0, -usual];
  while ((1 - below) * places >= rarely) {
    below += Math.exp(logChance);
    logChance += Math.log(usual / ++amount);
  }
  return amount;
}

export function median(values: readonly number[]): number {
  const sorted = [...values].sort((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  return ((sorted[Math.floor(middle)] ?? 0) + (sorted[Math.ceil(middle)] ?? 0)) / 2;
}

/** Whether some spans are typically three times as long as others, by `margin` or more, and not by chance. */
export function isClearlyLonger(
  spans: readonly number[],
  others: readonly number[],
  margin: number,
  comparisons: number,
): boolean {
  const [ours, theirs] = [median(spans), median(others)];
  if (ours < 3 * theirs || ours - theirs < margin) return false;
  const isLong = (span: number): boolean => span > (ours + theirs) / 2;
  return isClearlyAbove(shareOf(spans, isLong), shareOf(others, isLong), comparisons);
}

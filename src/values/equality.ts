/**
 * Compares plain data, and passes over parts that are the same object. A key whose value is
 * undefined counts as absent, so data is the same after a trip through JSON.
 */
export function isSame(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (typeof a !== "object" || typeof b !== "object" || !a || !b) return false;
  if (Array.isArray(a) || Array.isArray(b)) {
    if (!Array.isArray(a) || !Array.isArray(b) || a.length !== b.length) return false;
    return a.every((item, at) => isSame(item, b[at]));
  }
  return (
    Object.entries(a).every(([key, value]) => isSame(value, Reflect.get(b, key))) &&
    Object.entries(b).every(([key, value]) => value === undefined || key in a)
  );
}

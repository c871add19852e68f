import { isSame } from "./equality";

/**
 * For a wide object that is kept for every task. One that was built key by key, as zod's results
 * are, is a hash table; its copy takes a fifth of the memory and is quicker to read.
 */
export function compact<T extends object>(record: T): T {
  return { ...record };
}

/** Changes no value of `held`, but where `other` has an equal one, lets go of its own copy. */
export function shareValues<T extends object>(held: T, other: T): T {
  for (const key in held) if (isSame(held[key], other[key])) held[key] = other[key];
  return held;
}

/**
 * For a wide object that is kept for every task. One that was built key by key, as zod's results
 * are, is a hash table; its copy takes a fifth of the memory and is quicker to read.
 */
export function compact<T extends object>(record: T): T {
  return { ...record };
}

/** A person can give a note a name that no link can reach. */
export function isLinkable(path: string): boolean {
  return !/[#|^[\]]|%%/.test(path);
}

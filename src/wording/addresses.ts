/** Takes each word whole, so that a long one is not tried from each of its letters. */
const word = /[\p{L}\d._%+-]+((?:\[bot\])?@(?!\dx\.)(?:[\p{L}\d-]+\.)+\p{L}{2,})?/gu;

/** Commits and pull requests carry e-mail addresses, as in `Signed-off-by`. */
export function withoutAddresses(text: string): string {
  if (!text.includes("@")) return text;
  return text.replace(word, (whole, host?: string) => (host ? "(e-mail address)" : whole));
}

const address =
  /(?<![\p{L}\d._%+-])[\p{L}\d._%+-]+(?:\[bot\])?@(?!\dx\.)(?:[\p{L}\d-]+\.)+\p{L}{2,}/gu;

/** Commits and pull requests carry e-mail addresses, as in `Signed-off-by`. */
export function withoutAddresses(text: string): string {
  return text.includes("@") ? text.replace(address, "(e-mail address)") : text;
}

const address =
  /(?<![\p{L}\d._%+-])[\p{L}\d._%+-]+(?:\[bot\])?@(?!\dx\.)(?:[\p{L}\d-]+\.)+\p{L}{2,}/gu;

/** Pull requests and commits carry addresses in trailers such as `Signed-off-by`. */
export function withoutEmail(text: string): string {
  return text.includes("@") ? text.replace(address, "(e-mail address)") : text;
}

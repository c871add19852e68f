/** Notices change; not for security. Plans and unfinished reviews store it, so it must not change. */
export function digestOf(text: string): string {
  let sum = 0;
  for (let at = 0; at < text.length; at++)
    sum = (sum * 8191 + text.charCodeAt(at) + 1) % 549755813881;
  return sum.toString(36);
}

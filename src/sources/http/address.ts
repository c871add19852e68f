import { SourceError } from "../source";

/** Takes a web address as people type it, with or without its scheme. Throws a `SourceError`. */
export function webAddress(where: string, example: string, scheme = "http"): URL {
  const typed = where.trim();
  const url = urlOf(typed.includes("://") ? typed : `${scheme}://${typed}`);
  // The address is not repeated, as a mistyped one may hold a password.
  if (!url || !/^https?:$/.test(url.protocol) || /^(?:[./~]|https?:?\/?\w*$)/.test(typed))
    throw new SourceError(`That is not a web address. Give one such as ${example}.`);
  if (url.username || url.password) {
    throw new SourceError(
      `The address takes no user name or password. Give it as ${example}, and the token apart from it.`,
    );
  }
  return url;
}

export function urlOf(text: string, base?: string): URL | undefined {
  try {
    return new URL(text, base);
  } catch {
    return undefined;
  }
}

/** A token that can stand in a header. Throws a `SourceError`. */
export function checkedToken(given: string | undefined): string | undefined {
  const token = given?.trim();
  if (!token) return undefined;
  if (/^[!-~]+$/.test(token)) return token;
  throw new SourceError("The token holds a space or a character that no token has. Copy it again.");
}

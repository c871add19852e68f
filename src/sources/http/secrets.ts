import { messageOf } from "../../wording/phrases";
import { urlOf } from "./address";
import type { Http } from "./http";

const mask = "[token]";
const secretParameter = /token|secret|password|signature|api.?key|^(?:key|sig|code)$/i;
/** A shorter one may be a stand-in, such as "none", and a word that tasks and drafts also use. */
const shortestDistinct = 12;

/**
 * A server, a proxy or a task's own text may repeat a secret. This takes the token, and any secret
 * in the address's query, out of all that comes back, before it can reach a note or a message.
 */
export function withoutEchoes(http: Http, token: string | undefined, address: string): Http {
  const secrets = [...formsOf(token?.trim()), ...secretsIn(address)].filter(Boolean);
  if (secrets.length === 0) return http;
  const inFailure = masking(secrets);
  const inContent = masking(secrets.filter(({ length }) => length >= shortestDistinct));
  return async (request) => {
    const { status, headers, text } = await http(request).catch((error: unknown) => {
      // The cause stays behind, as it holds the secret still.
      throw new Error(inFailure(messageOf(error)));
    });
    const shown = headers.location && { location: inFailure(headers.location) };
    const hide = status < 300 ? inContent : inFailure;
    return { status, headers: { ...headers, ...shown }, text: hide(text) };
  };
}

/** A token that is written `me@example.com:TOKEN`, as HTTP Basic sends it. Undefined for any other. */
export function basicCredentials(token = ""): string | undefined {
  return /^[!-~]+$/.test(token) && /^[^:@]+@[^:]+:./.test(token) ? btoa(token) : undefined;
}

/** Each way in which a token can come back. */
export function formsOf(token: string | undefined): string[] {
  if (!token) return [];
  const basic = basicCredentials(token);
  return basic ? [token, basic, token.slice(token.indexOf(":") + 1)] : [token];
}

/** Finds each secret as it is, and as JSON or a URL would spell it. */
export function masking(secrets: readonly string[]): (text: string) => string {
  if (secrets.length === 0) return (text) => text;
  const longestFirst = [...secrets].sort((a, b) => b.length - a.length);
  const spellings = longestFirst.map((secret) => secret.replace(/\W/g, spellingsOf));
  const pattern = new RegExp(spellings.join("|"), "gi");
  return (text) => text.replace(pattern, mask);
}

function spellingsOf(character: string): string {
  const code = character.charCodeAt(0).toString(16).padStart(4, "0");
  return String.raw`(?:\\?\u${code}|\\u${code}|%${code.slice(2)})`;
}

function secretsIn(address: string): string[] {
  const secrets: string[] = [];
  urlOf(address.trim())?.searchParams.forEach((value, name) => {
    // A plus sign in a query is read as a space.
    if (secretParameter.test(name)) secrets.push(value, value.replaceAll(" ", "+"));
  });
  return secrets;
}

/** An address fit for a message: without a password or a query. */
export function shownAddress(where: string): string {
  return where.replace(/^([^/]*\/\/)?[^/]*@/, "$1").replace(/\?.*/s, "?…");
}

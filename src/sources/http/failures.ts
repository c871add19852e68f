import * as z from "zod/mini";
import { parseJson, parseJsonAs } from "../../values/json";
import { jsonExcess } from "../../values/json-limits";
import { converted } from "../../values/schemas";
import { clip } from "../../wording/phrases";
import { SourceError } from "../source";
import type { HttpReply } from "./http";
import { tryAgain } from "./retry-after";
import { shownAddress } from "./secrets";

/** The server answered, but not with what was asked for. A status of 200 means the wrong shape. */
export class StatusError extends SourceError {
  constructor(
    message: string,
    readonly status: number,
    retryAfterMs?: number,
  ) {
    super(message, retryAfterMs);
  }
}

export function hasStatus(error: unknown, ...statuses: number[]): error is StatusError {
  return error instanceof StatusError && statuses.includes(error.status);
}

/** For a route that we can do without: undefined when the server has one of these answers. */
export function unless(...statuses: number[]): (error: unknown) => undefined {
  return (error) => {
    // A rate limit may come as a 403, and says nothing about the route.
    if (hasStatus(error, ...statuses) && error.retryAfterMs === undefined) return undefined;
    throw error;
  };
}

/** What a tracker's messages say in their own words. */
export interface Wording {
  name: string;
  /** Whole sentences: what to do about a 401, a 403, a rate limit, and a wrong address. */
  advice: { token: string; forbidden: string; limited?: string; address: string };
}

export interface Asked {
  /** Without its query, which may hold a secret. */
  url: string;
  hasToken: boolean;
}

export function explainStatus(
  { name, advice }: Wording,
  { status, headers, text }: HttpReply,
  { url, hasToken }: Asked,
  waitMs: number | undefined,
): string {
  const said = `(HTTP ${status}${reasonIn(text)})`;
  if (status === 401)
    return `${name} ${hasToken ? "refused the" : "asks for a"} token ${said}. ${advice.token}`;
  if (status === 503) return `${name} is not available just now ${said}. ${tryAgain(waitMs)}`;
  if (status === 429 || waitMs !== undefined)
    return `${name} is limiting requests ${said}. ${tryAgain(waitMs)} ${advice.limited ?? ""}`.trim();
  if (status === 403)
    return `${name} does not let this device read ${url} ${said}. ${advice.forbidden}`;
  if (status >= 500)
    return `${name} failed on ${url} ${said}. Try again, or look at the server's log.`;
  if (status >= 300 && status < 400) {
    const target = clip(shownAddress(headers.location?.replace(/[?#].*/, "") ?? ""), 120);
    return `${url} redirects to ${target || "another address"} ${said}, which was not followed. If you trust that address, give it.`;
  }
  return `${name} did not accept ${url} ${said}. ${advice.address}`;
}

/** The value in a reply. Throws a `SourceError` that says what came in place of JSON. */
export function jsonIn(wording: Wording, text: string, asked: Asked): unknown {
  const json = parseJson(text.replace(/^\uFEFF/, ""));
  if (json === undefined) throw new SourceError(explainBody(wording, text, asked));
  return json;
}

function explainBody({ advice }: Wording, text: string, { url }: Asked): string {
  const excess = /^\s*[[{]/.test(text) && jsonExcess(text);
  if (excess)
    return `The reply from ${url} has ${excess}, the most that can be read. Check the address, or have the server send less.`;
  if (/^\s*(?:[[{]|$)/.test(text))
    return `The reply from ${url} was cut off or garbled. Try again, and check any proxy in between if it keeps happening.`;
  const what = /^\s*</.test(text) ? "a web page (HTML)" : "plain text";
  return `${url} gave ${what} in place of JSON. ${advice.address}`;
}

const reasonSchema = z.union([
  converted(z.object({ error: z.object({ message: z.string() }) }), ({ error }) => error.message),
  converted(z.object({ errorMessages: z.array(z.string()) }), (said) =>
    said.errorMessages.join(" "),
  ),
  converted(z.object({ detail: z.string() }), ({ detail }) => detail),
  converted(z.object({ message: z.string() }), ({ message }) => message),
  converted(z.object({ error: z.string() }), ({ error }) => error),
]);

/** The server's own words after a colon, or nothing. */
export function reasonIn(text: string): string {
  const reason = parseJsonAs(reasonSchema, text);
  if (!reason) return "";
  // Some refusals are a printed Python dictionary, with the words under its own `message`.
  const words = /^\{.*'message': (["'])(.+?)\1[,}]/.exec(reason)?.[2] ?? reason;
  return `: ${clip(words.replace(/\s+/g, " "), 160).replace(/\.$/, "")}`;
}

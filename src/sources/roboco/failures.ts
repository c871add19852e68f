import * as z from "zod";
import { clip, count } from "../../tasks/phrases";
import { formatSpan } from "../../tasks/time";
import type { HttpReply } from "../http";
import { SourceError } from "../source";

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

/** For a route that we can do without: undefined when this server will not serve it to us. */
export function unlessRefused(error: unknown): undefined {
  if (hasStatus(error, 200, 401, 403, 404, 422)) return undefined;
  throw error;
}

interface Asked {
  url: string;
  hasToken: boolean;
}

export function explainStatus(reply: HttpReply, asked: Asked, waitMs: number | undefined): string {
  const { status, headers } = reply;
  const said = `(HTTP ${status}${reasonIn(reply.text)})`;
  const when = waitMs === undefined ? "in a minute" : `in ${spanOf(waitMs)}`;
  if (status === 401) {
    return asked.hasToken
      ? `RoboCo refused the token ${said}. It must be the auditor's, signed with no team, and sent to the API itself, not to the panel.`
      : `RoboCo asks for a token ${said}. Give the auditor's: in the source's settings, or as ROBOCO_AGENT_TOKEN for the command.`;
  }
  if (status === 403)
    return `RoboCo does not let this device read ${asked.url} ${said}. Ask its operator to allow this device's address.`;
  if (status === 429) return `RoboCo is limiting requests ${said}. Try again ${when}.`;
  if (status === 503) return `RoboCo is not available just now ${said}. Try again ${when}.`;
  if (status >= 500)
    return `RoboCo failed on ${asked.url} ${said}. Look at the server's log, then try again.`;
  if (status >= 300 && status < 400) {
    const target = clip(headers.location?.replace(/[?#].*|\/\/[^/]*@/g, "") ?? "", 120);
    return `${asked.url} redirects to ${target || "another address"} ${said}, which was not followed. If RoboCo is there, give that address.`;
  }
  return `RoboCo's API did not accept ${asked.url} ${said}. Check that the address is the API's, usually on port 8000.`;
}

/** When the server understood one of the auditor's verbs, and said no. */
export function explainRefusal({ status, text }: HttpReply): string | undefined {
  const reason = reasonIn(text);
  // A route that does not exist has a `detail` and no `error`.
  const isRefusal = [400, 403, 404, 409].includes(status) && text.includes('"error"') && reason;
  return isRefusal ? `RoboCo refused (HTTP ${status})${reason}.` : undefined;
}

/** For a reply that is not JSON. */
export function explainBody(text: string, { url }: Asked): string {
  if (/^\s*(?:[[{]|$)/.test(text))
    return `The reply from ${url} was cut off or garbled. Try again, and check any proxy in between if it keeps happening.`;
  const what = /^\s*</.test(text) ? "a web page (HTML)" : "plain text";
  return `${url} gave ${what} in place of JSON. Give the address of RoboCo's API, usually on port 8000, not of its panel or a login page.`;
}

function spanOf(millis: number): string {
  return millis < 120_000 ? count(Math.ceil(millis / 1000), "second") : formatSpan(millis);
}

const reasonSchema = z.union([
  z.object({ error: z.object({ message: z.string() }) }).transform(({ error }) => error.message),
  z.object({ detail: z.string() }).transform(({ detail }) => detail),
]);

function reasonIn(text: string): string {
  try {
    const reason = reasonSchema.parse(JSON.parse(text));
    // Some refusals are a printed Python dictionary, with the words under its own `message`.
    const words = /^\{.*'message': (["'])(.+?)\1[,}]/.exec(reason)?.[2] ?? reason;
    return `: ${clip(words.replace(/\s+/g, " "), 160).replace(/\.$/, "")}`;
  } catch {
    return "";
  }
}

import { DateTime } from "luxon";
import { formatSpan } from "../../tasks/time";
import { count } from "../../wording/phrases";
import type { HttpReply } from "./http";

/** How long a refusal asks us to stay away, if it says. */
export function retryAfterOf(reply: HttpReply, now: number): number | undefined {
  const asked = reply.headers["retry-after"]?.trim();
  if (!asked || ![403, 429, 503].includes(reply.status)) return undefined;
  if (/^\d+(?:\.\d+)?$/.test(asked)) return Number(asked) * 1000;
  const until = DateTime.fromHTTP(asked);
  return until.isValid ? waitUntil(until.toMillis(), reply, now) : undefined;
}

/** By the server's own clock, where it shows it, since ours may differ. */
export function waitUntil(moment: number, { headers }: HttpReply, now: number): number {
  const sent = DateTime.fromHTTP(headers.date ?? "");
  return Math.max(0, moment - (sent.isValid ? sent.toMillis() : now));
}

/** `Try again in 20 seconds.` */
export function tryAgain(waitMs: number | undefined): string {
  if (waitMs === undefined) return "Try again in a minute.";
  const span = waitMs < 120_000 ? count(Math.ceil(waitMs / 1000), "second") : formatSpan(waitMs);
  return `Try again in ${span}.`;
}

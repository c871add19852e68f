import { reasonIn, unless, type Wording } from "../http/failures";
import type { HttpReply } from "../http/http";

/** For a route that we can do without: undefined when this server will not serve it to us. */
export const unlessRefused = unless(200, 401, 403, 404, 422);

export function robocoWording(hasToken: boolean): Wording {
  return {
    name: "RoboCo",
    advice: {
      token: hasToken
        ? "It must be the auditor's, signed with no team, and sent to the API itself, not to the panel."
        : "Give the auditor's: in the source's settings, or as ROBOCO_AGENT_TOKEN for the command.",
      forbidden: "Ask its operator to allow this device's address.",
      address:
        "Give the address of RoboCo's API, usually on port 8000, not of its panel or a login page.",
    },
  };
}

/** When the server understood one of the auditor's verbs, and said no. */
export function explainRefusal({ status, text }: HttpReply): string | undefined {
  const reason = reasonIn(text);
  // A route that does not exist has a `detail` and no `error`. So has the guard's refusal, a 400.
  const isUnderstood = [403, 404, 409].includes(status) ? text.includes('"error"') : status === 400;
  if (!isUnderstood || !reason) return undefined;
  const least = /CONTENT_TOO_SHORT\D+(\d+)/.exec(reason)?.[1];
  const said = least
    ? `: a journal entry needs at least ${least} characters. Write more, and send it again`
    : reason;
  const advice = reason.includes("security policy")
    ? " Its guard stops text that reads like an order to a model, or like a secret. Put it in other words."
    : "";
  return `RoboCo refused (HTTP ${status})${said}.${advice}`;
}

import { parseJsonAs } from "../../values/json";
import { webAddress } from "../http/address";
import type { HttpReply } from "../http/http";
import { JsonApi, type Asking } from "../http/json-api";
import { retryAfterOf } from "../http/retry-after";
import { SourceError, type SourceKind } from "../source";
import { steadySource } from "../steady-source";
import { Account } from "./account";
import { Comments } from "./comments";
import type { Get } from "./requests";
import { refusalSchema, userSchema } from "./wire";

const usual = "https://api.todoist.com";
const tokenVariable = "TODOIST_API_TOKEN";
const tokenHelp = "Todoist shows your API token under Settings, Integrations, Developer.";
const giveToken = `${tokenHelp} Give it in the source's settings, or as ${tokenVariable} for the command.`;
const advice = {
  token: giveToken,
  forbidden: giveToken,
  address: "Leave the address out, unless you reach Todoist through a proxy.",
};

export const todoistKind: SourceKind = {
  id: "todoist",
  label: "Todoist",
  address: {
    type: "url",
    example: usual,
    usual,
    help: "Leave it empty, unless you reach Todoist through a proxy.",
  },
  tokenVariable,
  tokenHelp,
  needsCache: true,
  open({ where, token }, ports) {
    const { origin, pathname } = webAddress(where, usual, "https");
    const base = `${origin}${pathname.replace(/(?:\/api\/v1)?\/?$/, "")}/api/v1`;
    const api = new JsonApi({ name: "Todoist", origin, token, advice, waitOf }, ports);
    const getWith =
      (asking: Asking): Get =>
      async (path, schema, body) => {
        if (origin === usual && !token)
          throw new SourceError(`Todoist needs a token. ${giveToken}`);
        return (await api.get(base + path, schema, { ...asking, body })).value;
      };
    let account: Account | undefined;
    return steadySource({
      subject: "Todoist",
      async check() {
        const user = await getWith({ isHurried: true })("/user", userSchema);
        return `Found the account of ${user.full_name}.`;
      },
      async read(request) {
        account ??= new Account(await Comments.load(ports.cache), ports.clock);
        return account.read(getWith({ signal: request.signal }), request);
      },
    });
  },
};

/** Todoist puts the wait into the body, and also into refusals that waiting will not mend. */
function waitOf(reply: HttpReply, now: number): number | undefined {
  const refusal = reply.status === 429 ? parseJsonAs(refusalSchema, reply.text) : undefined;
  return retryAfterOf(reply, now) ?? (refusal && refusal.error_extra.retry_after * 1000);
}

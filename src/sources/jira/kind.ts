import { checkedToken } from "../http/address";
import { JsonApi, type Asking } from "../http/json-api";
import { basicCredentials } from "../http/secrets";
import { SourceError, type SourceKind } from "../source";
import { steadySource } from "../steady-source";
import { exampleAddress, isCloudSite, scopeOf } from "./address";
import { Mirror, noIssuesIn } from "./mirror";
import { Site, type Get } from "./site";
import { personSchema } from "./wire";

const tokenVariable = "JIRA_API_TOKEN";
const tokenHelp =
  "For Jira Cloud, your e-mail address, a colon and an API token. For Data Center, a personal access token.";
const giveToken = `Give one that has not expired: in the source's settings, or as ${tokenVariable} for the command. ${tokenHelp}`;
const needsToken = `Jira shows no issues without a token. ${giveToken}`;
const advice = {
  token: giveToken,
  forbidden: giveToken,
  address: `Check the project's key or the filter, and that the address is like ${exampleAddress}. A private project needs a token.`,
};

export const jiraKind: SourceKind = {
  id: "jira",
  label: "Jira",
  address: {
    type: "url",
    example: exampleAddress,
    help: "The address of a project, a saved filter or a search, as your browser shows it.",
  },
  tokenVariable,
  tokenHelp,
  open({ where, token: given, statuses }, ports) {
    const scope = scopeOf(where);
    const { origin } = new URL(scope.base);
    const token = checkedToken(given);
    const basic = basicCredentials(token);
    if (token && !basic && isCloudSite(origin)) {
      throw new SourceError(
        'Jira Cloud needs your e-mail address before the token, as in "me@example.com:TOKEN".',
      );
    }
    const authorization = basic && `Basic ${basic}`;
    const api = new JsonApi({ name: "Jira", origin, token, authorization, advice }, ports);
    const getWith =
      (asking: Asking): Get =>
      async (path, schema, query = {}) => {
        const pairs = Object.entries(query).map(
          ([key, value]) => `${key}=${encodeURIComponent(value)}`,
        );
        const url = `${scope.base}/rest/api/2${path}${pairs.length > 0 ? "?" : ""}${pairs.join("&")}`;
        return (await api.get(url, schema, asking)).value;
      };
    // A search takes an expired token for a visitor, and finds nothing. This route refuses it.
    const signIn = async (get: Get): Promise<string | undefined> =>
      token && (await get("/myself", personSchema)).displayName;
    let mirror: Mirror | undefined;
    const source = steadySource({
      subject: `Jira at ${scope.base}`,
      async check() {
        const get = getWith({ isHurried: true });
        const user = await signIn(get);
        const site = await Site.open(get);
        const search = { jql: scope.jql, fields: "updated", maxResults: 1 };
        for await (const { issues } of site.pages(get, search))
          if (issues.length > 0)
            return `Found issues in ${scope.name} on Jira ${site.isCloud ? "Cloud" : "Data Center"}, ${user ? `as ${user}` : "with no token"}.`;
        throw new SourceError(user ? noIssuesIn(scope) : needsToken);
      },
      async read(request) {
        const get = getWith(request);
        await signIn(get);
        mirror ??= new Mirror(scope, await Site.open(get), ports.clock, statuses);
        const reading = await mirror.read(get, request);
        if (reading?.tasks.length === 0 && !(await signIn(get))) throw new SourceError(needsToken);
        return reading;
      },
    });
    return { ...source, hasRoughTimes: true };
  },
};

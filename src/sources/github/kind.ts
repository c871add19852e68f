import { JsonApi } from "../http/json-api";
import type { SourceKind } from "../source";
import { steadySource } from "../steady-source";
import { repositoryUrl } from "./address";
import { limitWaitOf, Pages } from "./pages";
import { Quota } from "./quota";
import { Repository } from "./repository";
import { repositorySchema } from "./wire";

const tokenVariable = "GITHUB_TOKEN";
/** With no token, the quota is 60 requests an hour, and a 304 counts too. */
const anonymousPollMs = 5 * 60_000;
const giveToken = `Give a token that may read the repository's issues, pull requests and contents: in the source's settings, or as ${tokenVariable} for the command.`;

export const githubKind: SourceKind = {
  id: "github",
  label: "GitHub Issues",
  address: {
    type: "url",
    form: "OWNER/REPO",
    example: "owner/repository",
    help: "The repository as owner/repository, or the address of its page on GitHub Enterprise.",
  },
  tokenVariable,
  hasHashNumbers: true,
  open({ where, token }, ports) {
    const url = repositoryUrl(where);
    const allowance = token ? "" : "Without a token, GitHub allows 60 requests an hour.";
    const limited = allowance && `${allowance} ${giveToken}`;
    const quota = new Quota(ports.clock, limited);
    const api = new JsonApi(
      {
        name: "GitHub",
        origin: new URL(url).origin,
        token,
        headers: { Accept: "application/vnd.github+json", "X-GitHub-Api-Version": "2022-11-28" },
        waitOf: limitWaitOf,
        advice: {
          token: giveToken,
          forbidden: giveToken,
          limited,
          address: "Check the repository's name. A private one needs a token that may read it.",
        },
      },
      { http: quota.watching(ports.http), clock: ports.clock },
    );
    const repository = new Repository(url, new Pages(api, ports.clock, quota));
    let readAt = -Infinity;
    return steadySource({
      subject: url,
      async check() {
        const { value } = await api.get(url, repositorySchema, { isHurried: true });
        const remark = value.has_issues === false ? "Its issues are turned off." : allowance;
        return `Found ${value.full_name}. ${remark}`.trim();
      },
      async read(request) {
        const isEarly = Math.abs(ports.clock.now() - readAt) < anonymousPollMs;
        if (request.depth === "poll" && !token && isEarly) return undefined;
        const reading = await repository.read(request);
        readAt = ports.clock.now();
        return reading;
      },
    });
  },
};

import { webAddress } from "../http/address";
import { SourceError } from "../source";

const example = "OWNER/REPO";
const repository = String.raw`([\w-]+/(?!\.+(?:/|$))[\w.-]+?)(?:\.git)?`;
const short = new RegExp(`^${repository}/?$`);
const apiPath = new RegExp(`^(.*)/repos/${repository}(?:/issues)?/?$`);
const pagePath = new RegExp(`^/${repository}(?:/issues)?/?$`);

/**
 * The repository's address in the API, from `OWNER/REPO`, from the address of its page on any
 * GitHub server, or from that API address itself. Throws a `SourceError`.
 */
export function repositoryUrl(where: string): string {
  const name = short.exec(where.trim())?.[1];
  if (name) return `https://api.github.com/repos/${name}`;
  if (/[.:].*\/.+\//.test(where)) {
    const { origin, hostname, pathname } = webAddress(where, example, "https");
    const [, base, inApi] = apiPath.exec(pathname) ?? [];
    if (inApi) return `${origin}${base ?? ""}/repos/${inApi}`;
    const onPage = pagePath.exec(pathname)?.[1];
    if (onPage && /^(?:www\.)?github\.com$|\.ghe\.com$/.test(hostname))
      return `https://api.${hostname.replace(/^www\./, "")}/repos/${onPage}`;
    if (onPage) return `${origin}/api/v3/repos/${onPage}`;
  }
  throw new SourceError(
    `That is not a repository. Give it as ${example}, or as the address of its page on GitHub Enterprise.`,
  );
}

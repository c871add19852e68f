import { webAddress } from "../http/address";
import { SourceError } from "../source";

export const exampleAddress = "https://acme.atlassian.net/browse/SHOP";

export interface Scope {
  /** The site, with the path that Data Center may lie under. */
  base: string;
  /** With no order, so that more can be joined to it. */
  jql: string;
  /** For messages: `the project SHOP`. */
  name: string;
  /** An issue can stop matching and still exist. */
  isFilter: boolean;
}

const pages =
  /\/(?:jira\/(?:software|core|servicedesk|polaris|your-work|for-you)|browse|projects|issues|secure|rest)(?:\/|$)/;

/** From the address of a page of Jira, as a browser shows it. Throws a `SourceError`. */
export function scopeOf(where: string): Scope {
  const { origin, pathname, searchParams: query } = webAddress(where, exampleAddress, "https");
  const pageAt = pathname.search(pages);
  const under = pageAt < 0 ? pathname.replace(/\/$/, "") : pathname.slice(0, pageAt);
  const key = /\/(?:browse|projects)\/([a-z]\w*)/i.exec(pathname)?.[1] ?? query.get("projectKey");
  const project = /^\w+$/.exec(key ?? "")?.[0].toUpperCase();
  const jql = withoutOrder(query.get("jql") ?? "");
  const saved = query.get("filter");
  if (!jql && (saved ? !/^\d+$/.test(saved) : !project && /board/i.test(pathname))) {
    throw new SourceError(
      `That page names no project or search that can be read. Give a project, as in ${exampleAddress}, or an address with "?jql=" or the "?filter=" of a saved filter.`,
    );
  }
  const filter = jql ? `(${jql})` : saved && `filter = ${saved}`;
  return {
    base: origin + (isCloudSite(origin) ? "" : under),
    // Cloud refuses a search with no bound.
    jql:
      [project && `project = "${project}"`, filter].filter(Boolean).join(" AND ") ||
      'updated >= "1970-01-01"',
    name: filter ? "the filter" : project ? `the project ${project}` : "this site",
    isFilter: Boolean(filter),
  };
}

export function isCloudSite(origin: string): boolean {
  return origin.endsWith(".atlassian.net");
}

function withoutOrder(jql: string): string {
  const parts = jql.matchAll(/"(?:\\.|[^"\\])*"?|'(?:\\.|[^'\\])*'?|\b(order\s+by)\b/gi);
  return jql.slice(0, [...parts].find(([, order]) => order)?.index).trim();
}

import type { LinkKind } from "../../tasks/task";
import { groupBy } from "../../values/groups";
import { linkKindOf } from "../jira/meanings";
import { wordKey } from "../status-words";
import type { Table } from "./table";

const accountId = /^(?:[\da-f]{24}|[\w-]+:[\w:-]{36,})$/;
const inward = /^(?:inward|enlace.*(?:entra|intern)|l(?:ien|ink).*entra|eingehend)/i;
const outward =
  /^(?:outward|enlace.*(?:sali|extern)|l(?:ien|ink).*(?:sortant|sa[ií]da)|ausgehend)/i;

/** By account id, the people whom an export names. `Assignee Id` holds the id of `Assignee`. */
export function peopleIn({ header, rows }: Table): Map<string, string> {
  const role = (name: string): string =>
    wordKey(name.replace(/\b(?:id|de[lrs]?|d[ao]s?|la|los)\b/gi, ""));
  const names = new Map<string, string>();
  for (const places of groupBy(header.keys(), (at) => role(header[at] ?? "")).values()) {
    const byUse = groupBy(places, (at) => /\bid\b/i.test(header[at] ?? ""));
    byUse.get(true)?.forEach((idAt, turn) => {
      const nameAt = byUse.get(false)?.[turn] ?? -1;
      for (const { cells } of rows) {
        const [id = "", name] = [cells[idAt], cells[nameAt]];
        if (name && accountId.test(id)) names.set(id, name);
      }
    });
  }
  return names;
}

/** From headers such as `Inward issue link (Blocks)`. */
export function linkColumnsIn(header: readonly string[]): { at: number; kind: LinkKind }[] {
  return header.flatMap((name, at) => {
    const [lead = "", type] = name.slice(0, 200).normalize("NFKC").split("(");
    const isLink = type !== undefined && (inward.test(lead) || outward.test(lead));
    const kind = isLink && linkKindOf(type, inward.test(lead));
    return kind ? { at, kind } : [];
  });
}

/** A comment's cell reads `date;account;text`. */
export function commentParts(cell: string): { date: string; account: string; wiki: string } {
  const [lead = "", date = "", account = ""] =
    /^([^;\n]{0,40}\d:\d\d[^;\n]{0,10});([^;\n]{0,200});/.exec(cell) ?? [];
  return { date, account, wiki: cell.slice(lead.length) };
}

/** Data Center gives a user name, which says more than an account's id does. */
export function authorOf(account: string, names: ReadonlyMap<string, string>): string | undefined {
  return names.get(account) ?? (account && !accountId.test(account) ? account : undefined);
}

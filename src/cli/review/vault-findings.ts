import { allFindings } from "../../app/history";
import { answer } from "../../history/query/answer";
import { parseQuery } from "../../history/query/query";
import { withWhereabouts } from "../../history/query/rows";
import { withoutPrivateLinks } from "../../markdown/private-links";
import type { ExportedFinding } from "../../reviews/exchange/export";
import { openVault, type VaultOptions } from "../options/open-vault";
import { warn } from "../terminal";

/** Each filter is a line of an `annals` block. */
export async function vaultFindings(
  options: VaultOptions & { filter?: string[] },
): Promise<ExportedFinding[]> {
  const { annals, ports } = await openVault(options);
  const parsed = parseQuery(options.filter?.join("\n") ?? "", ports.clock.now(), annals.zone);
  if (parsed.kind === "tasks")
    throw new Error('Only findings are exported. Leave out "show: tasks".');
  if (parsed.kind === "mistyped") {
    throw new Error(
      parsed.mistakes.map(({ text, message }) => `--filter "${text}": ${message}`).join("\n"),
    );
  }
  const found = await allFindings(annals);
  const { rows, hints } = answer(parsed.query, found.rows);
  for (const [path, fault] of found.faults) warn(`"${path}" is left out. ${fault}`);
  for (const hint of hints) warn(hint);
  return withoutPrivateLinks(rows.map(withWhereabouts), ports.vault);
}

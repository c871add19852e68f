import { changeLedger, newLedger, type LedgerChange } from "../notes/ledger";
import type { Catalog } from "../vault/catalog";
import type { Vault } from "../vault/ports";

/** Writes a change to a source's ledger, and starts the file when there is first something to keep. */
export async function saveLedger(
  change: LedgerChange,
  { name, folder }: { name: string; folder: string },
  catalog: Catalog,
  vault: Vault,
): Promise<void> {
  const ledgers = catalog.ledgersOf(name);
  if (ledgers.length === 0 && change.add.length > 0) {
    const path = (await catalog.freePaths()).forLedger(folder, name);
    const text = newLedger(name, change.add);
    await vault.create(path, text);
    catalog.learn(path, text);
  }
  // Sync tools make copies of a file in conflict. All are read, so a removal must reach each.
  for (const [place, { path }] of ledgers.entries()) {
    let saved = "";
    const own = place === 0 ? change : { ...change, add: [] };
    await vault.update(path, (text) => (saved = changeLedger(text, own)));
    catalog.learn(path, saved);
  }
}

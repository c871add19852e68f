import { renamedLedger } from "../notes/ledger";
import { withSourceName } from "../notes/rename";
import { forEachPaced } from "../pacing/paced";
import type { Catalog } from "../vault/catalog";
import type { AnnalsPorts } from "../vault/ports";
import { count, listOf, messageOf } from "../wording/phrases";

/**
 * Gives a source's notes and ledger another source name, and resolves to how many notes that were.
 * When it is interrupted, running it again finishes it.
 */
export async function renameSource(
  { from, to }: { from: string; to: string },
  catalog: Catalog,
  ports: AnnalsPorts,
): Promise<number> {
  await catalog.refresh({ thorough: true });
  refuse(from, to, catalog);
  const notes = catalog.notesFrom(from);
  const rewrite = async (path: string, change: (text: string) => string): Promise<void> => {
    let saved = "";
    await ports.vault
      .update(path, (text) => (saved = change(text)))
      .catch((error: unknown) => {
        throw new Error(
          `"${path}" was not renamed. ${messageOf(error)} Then rename the source again.`,
        );
      });
    catalog.learn(path, saved);
  };
  for (const { path } of catalog.ledgersOf(from))
    await rewrite(path, (text) => renamedLedger(text, to));
  await forEachPaced(notes, ports, ({ path }) =>
    rewrite(path, (text) => withSourceName(text, to, path)),
  );
  catalog.changes.add(undefined);
  await catalog.saveIndex();
  return notes.length;
}

function refuse(from: string, to: string, catalog: Catalog): void {
  const [notes, others] = [catalog.notesFrom(from), catalog.notesFrom(to)];
  if (from === to) throw new Error(`The source is already named "${to}".`);
  const isResumed = others.some(({ facts }) =>
    facts?.formerIds?.some((id) => id.startsWith(`${from}/`)),
  );
  if (notes.length > 0 && others.length > 0 && !isResumed)
    throw new Error(
      `${count(others.length, "note")} of another source have the name "${to}". Choose another.`,
    );
  const stuck = notes
    .filter(({ damage, unreachable }) => damage ?? unreachable)
    .map(({ path }) => `"${path}"`);
  if (stuck.length > 0)
    throw new Error(`Repair ${listOf(stuck, 3)} first, then rename the source.`);
}

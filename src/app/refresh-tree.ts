import { isProblem } from "../sync/report";
import { messageOf } from "../wording/phrases";
import { Annals } from "./annals";

/** Re-materializes one tree where its source answers. It never rejects. */
export async function refreshTree(
  annals: Annals,
  tree: string,
  source: string | undefined,
  signal?: AbortSignal,
): Promise<{ refreshed: boolean; warnings: string[] }> {
  const warnings: string[] = [];
  let refreshed = false;
  for (const { name, open } of annals.setup.sources()) {
    if (name !== (source ?? name)) continue;
    try {
      const report = await annals.sync(open(), { tree, signal });
      refreshed ||= report.selected.roots > 0;
      warnings.push(...report.items.filter(isProblem).flatMap(({ message }) => message ?? []));
    } catch (error) {
      warnings.push(`${name}: ${messageOf(error)}`);
    }
  }
  return { refreshed, warnings };
}

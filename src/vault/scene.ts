import type { Scene } from "../notes/mentions";
import { VaultModel } from "./model";

/** What rendering can know of a source from the notes alone. */
export function sceneOf(model: VaultModel, source: string, forest = model.forestOf(source)): Scene {
  const own = [...(model.sources.get(source)?.tasks.values() ?? [])];
  const withdrawn = new Set(own.flatMap(({ id, left }) => (left === "unfinished" ? [id] : [])));
  return { source, forest, withdrawn, pathOf: (id) => model.find(source, id)?.path };
}

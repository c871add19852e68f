import { sourceKind } from "../sources/kinds";
import type { Source, SourcePorts } from "../sources/source";
import { hashOf } from "../values/hash";
import type { SourceSettings } from "./settings";

/** Which tasks get a new note. A note that exists is kept up to date whatever this says. */
export interface Selection {
  /** Open and cancelled work too. */
  all?: boolean;
  /** An ISO date or time, in UTC unless it has a zone. */
  since?: string;
  project?: string;
}

/** A source as one vault uses it. Keep the object for as long as its settings hold: it makes polls cheap. */
export interface Connection {
  name: string;
  source: Source;
  /** Differs when the source's address does. */
  addressKey: string;
  /** Where new notes go. */
  folder: string;
  selection: Selection;
}

/** Throws a `SourceError` when the kind or the address cannot be right. */
export function connect(
  settings: SourceSettings & { folder: string; token?: string },
  ports: SourcePorts,
): Connection {
  const { name, kind, where, token, folder, all, since, project, cost, journals } = settings;
  return {
    name,
    source: sourceKind(kind).open({ where, token, cost, journals }, ports),
    addressKey: addressKeyOf(settings),
    folder,
    selection: { all, since, project },
  };
}

export function addressKeyOf({ kind, where }: Pick<SourceSettings, "kind" | "where">): string {
  return hashOf(`${kind}:${where.replace(/[\\/]+$/, "")}`);
}

import { Witness, type WitnessPorts } from "../git/witness";
import { groupMapper } from "../sources/grouping";
import { sourceKind } from "../sources/kinds";
import type { RunProgram, Source, SourceKind, SourcePorts } from "../sources/source";
import { statusMapper } from "../sources/statuses";
import { describeReading } from "../sources/steady-source";
import { hashOf } from "../values/hash";
import type { SourceSettings } from "./settings";

/** Which tasks get a new note. A note that exists is kept up to date whatever this says. */
export interface Selection {
  /** Open and cancelled work too. */
  all?: boolean;
  /** An ISO date or time, in UTC unless it has a zone. */
  since?: string;
  project?: string;
  /** Check boxes with no subtasks too: all, or those with one of some `#tags` or in some folders. */
  lone?: boolean | string[];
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
  /** It reads a file, though the tracker's own program would give fresher data. */
  couldRun?: boolean;
  /** Absent where git is switched off, or cannot run. */
  witness?: Witness;
}

/** Throws a `SourceError` when the kind or the address cannot be right. */
export function connect(
  settings: SourceSettings & { folder: string; token?: string },
  ports: SourcePorts,
  /** Apart from the settings, which keep unknown keys and are shared. */
  run?: RunProgram,
  repository?: Pick<WitnessPorts, "open" | "cache">,
): Connection {
  const { name, where, token, folder, all, since, project, cost, journals, statuses } = settings;
  const kind = sourceKind(settings.kind);
  const source = kind.open(
    { where, token, run, cost, journals, statuses, table: settings.table },
    ports,
  );
  return {
    name,
    source: statuses || settings.groupTypes ? withMeanings(source, settings, kind) : source,
    addressKey: addressKeyOf(settings),
    folder,
    selection: { all, since, project, lone: settings.lone },
    couldRun: kind.hasProgram && !run,
    witness:
      // No commit names a made-up id.
      repository && settings.git !== false && !kind.isInVault
        ? new Witness(
            {
              ...repository,
              clock: ports.clock,
              files: async () => kind.files?.(where, ports.files),
            },
            kind.hasHashNumbers ? "#" : "task",
          )
        : undefined,
  };
}

/** The source, with what the user says that its statuses and types mean. */
function withMeanings(
  source: Source,
  { statuses, groupTypes }: SourceSettings,
  { address }: SourceKind,
): Source {
  const [mapped, grouped] = [
    statuses && statusMapper(statuses),
    groupTypes && groupMapper(groupTypes),
  ];
  const read: Source["read"] = (request) => source.read(request).then(mapped).then(grouped);
  return {
    forgetsDependencies: source.forgetsDependencies,
    hasRoughTimes: source.hasRoughTimes,
    auditor: source.auditor,
    read,
    digest: () =>
      Promise.resolve(source.digest?.()).then(
        (of) => of && of + JSON.stringify([statuses, groupTypes]),
      ),
    // The check of a tracker's files counts the completed tasks.
    check: () =>
      address.type === "path" ? read({ depth: "full" }).then(describeReading) : source.check(),
  };
}

export function addressKeyOf({ kind, where }: Pick<SourceSettings, "kind" | "where">): string {
  return hashOf(`${kind}:${where.replace(/[\\/]+$/, "")}`);
}

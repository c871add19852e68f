import { InvalidArgumentError, Option, type Command } from "commander";
import { join, resolve } from "node:path";
import type * as z from "zod/mini";
import type { NamedSource } from "../../app/annals";
import { nodeClock } from "../../node/clock";
import { noteFolderAt } from "../../node/note-folders";
import { openHistory, type RepositoryChoice } from "../../node/open-history";
import { nodeHttp } from "../../node/http";
import { storedIn } from "../../node/note-index";
import { nodeSourceFiles } from "../../node/source-files";
import { withoutEchoes } from "../../sources/http/secrets";
import { sourceKind, sourceKinds } from "../../sources/kinds";
import type { Extras } from "../../sources/source";
import { statusMapFrom, type StatusMap } from "../../sources/statuses";
import { addressKeyOf, connect, type Connection, type Selection } from "../../sync/connection";
import { sourceNameSchema, type SourceSettings } from "../../sync/settings";
import { oncePer } from "../../values/once";
import { listOf } from "../../wording/phrases";
import { didYouMean } from "../../wording/spelling";
import type { OpenVault } from "./open-vault";
import { tableFor, tableOptions, type TableOptions } from "./table";
import { runnerFor } from "./runner";
import { tokenFor } from "./token";

export interface SourceOptions extends Selection, Extras, TableOptions {
  source?: string[];
  name?: string[];
  folder?: string;
  runBd?: boolean;
  notesOnly?: boolean;
  git?: boolean;
  /** The repository that was typed, and the one in the plugin's settings. */
  repository?: Omit<RepositoryChoice, "notes">;
  mapStatus?: StatusMap;
  groupType?: string[];
}

export function sourceOptions(): Option[] {
  const forms = sourceKinds.map(({ id, address }) =>
    address.type === "none" || address.usual
      ? id
      : `${id}:${address.form ?? address.type.toUpperCase()}`,
  );
  const nameFrom = parsedBy(sourceNameSchema);
  return [
    new Option(
      "--source <kind:where>",
      `the tracker, one of ${forms.join(", ")}; repeat it for several`,
    ).argParser((value, earlier: string[] | undefined) => [...(earlier ?? []), value]),
    new Option(
      "--name <name>",
      "the source's name in this vault (default: its kind), one for each --source; alone, it picks from the plugin's sources",
    ).argParser((value, earlier: string[] | undefined) => [...(earlier ?? []), nameFrom(value)]),
    new Option(
      "--map-status <status=state>",
      'what a status of the tracker means, such as "Shipped=completed": completed, cancelled or open; repeat it for several',
    ).argParser((value, earlier: StatusMap | undefined) => ({
      ...earlier,
      ...statusMapFrom([value]),
    })),
    new Option(
      "--group-type <type>",
      "a type, such as epic, that only groups work, so that its children count as roots; repeat it for several",
    ).argParser((value, earlier: string[] | undefined) => [...(earlier ?? []), value]),
    ...tableOptions(),
  ];
}

export function addRepoOption(
  command: Command,
  about = "the git repository of the work (default: the one that the tracker's files lie in, or the plugin's setting)",
): Command {
  return command.option("--repo <dir>", about).hook("preAction", () => {
    const rank = command.getOptionValueSource("repo") === "cli" ? "chosen" : "otherwise";
    command.setOptionValue("repository", { [rank]: command.getOptionValue("repo") as unknown });
  });
}

/** For a command that also covers open work, which it reads from the sources. */
export function addOpenWorkOptions(command: Command): Command {
  for (const option of sourceOptions()) command.addOption(option);
  const about = "read no source, and so leave out open work that has no note";
  return command.addOption(new Option("--notes-only", about).conflicts(["source", "name"]));
}

/** Turns a schema into a parser for a flag's value. */
export function parsedBy<T>(schema: z.ZodMiniType<T>): (value: string) => T {
  return (value) => {
    const parsed = schema.safeParse(value);
    if (parsed.success) return parsed.data;
    throw new InvalidArgumentError(parsed.error.issues[0]?.message ?? "");
  };
}

/** The sources that the flags give. It touches nothing, so wrong usage leaves no trace. */
export function sourcesFromFlags({ source = [], name = [] }: SourceOptions): SourceSettings[] {
  if (source.length > 0 && name.length > 0 && name.length !== source.length) {
    throw new Error('Give one "--name" for each "--source", in the same order.');
  }
  const sources = source.map((given, place) => {
    const [, id = "", where = ""] = /^([^:]*):?(.*)$/s.exec(given) ?? [];
    if (/^[.~]|[\\/]|^https?$/i.test(id))
      throw new Error(
        `Say what kind of source that is, as in "--source ${/^https?$/i.test(id) ? "roboco" : "beads"}:${given}". The kinds are ${listOf(sourceKinds.map((kind) => kind.id))}.`,
      );
    const kind = sourceKind(id);
    return {
      kind: kind.id,
      name: name[place] ?? kind.id,
      where: located(kind.id, where, process.cwd()),
    };
  });
  const twice = sources.find(
    (one, place) => sources.findIndex(({ name }) => name === one.name) < place,
  );
  if (twice) throw new Error(`Two sources are named "${twice.name}". Give each its own "--name".`);
  return sources;
}

/** For a command that can do nothing without a source. */
export function connectionsOf({ annals }: OpenVault): Connection[] {
  const sources = annals.setup.sources();
  if (sources.length > 0) return sources.map(({ open }) => open());
  throw new Error(
    'The settings of this vault have no source. Add one in the plugin, or give one on each run, such as "--source beads:." or "--source sample".',
  );
}

type Place = Pick<OpenVault, "root" | "ports" | "settings" | "annals">;

/** The sources that the flags give or, with none, those in the vault's settings. */
export function sourcesFor(options: SourceOptions, vault: Place): NamedSource[] {
  if (options.notesOnly) return [];
  // A source that the settings know keeps its selection when a flag gives its address.
  const flagged = sourcesFromFlags(options).map((source) => ({
    ...vault.settings.sources.find(({ name }) => name === source.name),
    ...source,
    where: source.where || (sourceKind(source.kind).isInVault ? vault.root : ""),
  }));
  const open = oncePer((source: SourceSettings) => {
    const token = tokenFor(source, flagged.length > 0, vault.ports.memory);
    const {
      all = source.all,
      since = source.since,
      project = source.project,
      cost = source.cost,
      journals = source.journals,
    } = options;
    const statuses = options.mapStatus
      ? { ...source.statuses, ...options.mapStatus }
      : source.statuses;
    return connect(
      {
        ...source,
        all,
        since,
        project,
        cost,
        journals,
        statuses,
        table: tableFor(source, options, vault),
        lone: options.lone ?? source.lone,
        groupTypes: options.groupType ?? source.groupTypes,
        folder: vault.settings.folder,
        token,
      },
      {
        http: withoutEchoes(nodeHttp, token, source.where),
        files: nodeSourceFiles,
        notes: (where) => noteFolderAt(where, { ...vault, reader: vault.annals.catalog.reader }),
        clock: nodeClock,
        cache:
          sourceKind(source.kind).needsCache &&
          storedIn(vault.root, `source:${source.name}:${addressKeyOf(source)}`),
      },
      runnerFor(source, options.runBd, vault.ports.memory),
      options.git === false
        ? undefined
        : {
            open: (folder) =>
              openHistory(
                { ...options.repository, notes: join(vault.root, vault.settings.folder) },
                folder,
              ),
            cache: storedIn(vault.root, `git:${addressKeyOf(source)}`),
          },
    );
  });
  const sources = flagged.length > 0 ? flagged : sourcesFromSettings(options, vault);
  return sources.map((source) => ({ name: source.name, open: () => open(source) }));
}

function sourcesFromSettings(
  { name: names = [] }: SourceOptions,
  { settings, root }: Place,
): SourceSettings[] {
  const known = settings.sources.map(({ name }) => name);
  if (known.length === 0) return [];
  const unknown = names.find((name) => !known.includes(name));
  if (unknown)
    throw new Error(
      `This vault's settings have no source named "${unknown}", only ${listOf(known)}.${didYouMean(unknown, known)}`,
    );
  return settings.sources
    .filter(({ name }) => names.length === 0 || names.includes(name))
    .map((source) => ({ ...source, where: located(source.kind, source.where, root) }));
}

function located(kind: string, where: string, base: string): string {
  const { type, usual = "" } = sourceKind(kind).address;
  if (where === "") return usual;
  const isRelativePath = type === "path" && !/^(?:~|\s*https?:)/i.test(where);
  return isRelativePath ? resolve(base, where) : where;
}

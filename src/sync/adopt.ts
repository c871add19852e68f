import { convertRobocoNote } from "../notes/adoption/convert";
import { faultInName, relink, shortLinksIn } from "../notes/adoption/relink";
import { readRobocoNote, type ListedLink, type RobocoNote } from "../notes/adoption/roboco-note";
import type { LedgerEntry } from "../notes/ledger";
import { summarizeNote } from "../notes/summary";
import { forEachPaced } from "../pacing/paced";
import { SourceError } from "../sources/source";
import { annalsIdOf } from "../tasks/identity";
import type { Task, TaskFacts } from "../tasks/task";
import { formatSpan } from "../tasks/time";
import { idsWaitedFor } from "../tasks/waits-for";
import { groupBy } from "../values/groups";
import { compareText } from "../values/order";
import type { Catalog } from "../vault/catalog";
import type { AnnalsPorts } from "../vault/ports";
import { count, listOf, messageOf } from "../wording/phrases";
import type { Connection } from "./connection";
import { saveLedger } from "./save-ledger";

const activeWithinMs = 48 * 60 * 60_000;

export interface AdoptOptions {
  dryRun: boolean;
  /** When a file of the vault was last changed, hidden ones too. */
  modifiedAt: (path: string) => Promise<number | undefined>;
  signal?: AbortSignal;
}

export interface AdoptionItem {
  path: string;
  /**
   * `relinked` is a journal or another note whose links alone changed, and `unlinked` one that is
   * left as it is although some of its links lead nowhere.
   */
  outcome: "adopted" | "relinked" | "unlinked" | "ambiguous" | "unmatched" | "duplicate" | "failed";
  id?: string;
  message?: string;
}

export interface Adoption {
  dryRun: boolean;
  items: AdoptionItem[];
  warnings: string[];
}

type Found = RobocoNote & { path: string };

interface Linking {
  path: string;
  /** Short ids. */
  linked: string[];
}

/** Makes the task notes that RoboCo wrote ours, where they are. A sync should follow. */
export async function adopt(
  connection: Connection,
  options: AdoptOptions,
  catalog: Catalog,
  ports: AnnalsPorts,
): Promise<Adoption> {
  const { name: source } = connection;
  const { dryRun, signal } = options;
  const reading = await connection.source.read({ depth: "full", signal });
  if (reading.incomplete) {
    throw new SourceError(
      `Short ids cannot be matched safely against a partial list. ${reading.incomplete}`,
    );
  }
  await catalog.refresh();
  const ours = new Map(
    catalog
      .notes()
      .flatMap((note) => (note.source === source ? [[note.id, note.path] as const] : [])),
  );
  const { found, others } = await findRobocoNotes(catalog, ports);
  const tasks = groupBy(reading.tasks, ({ facts }) => facts.id.slice(0, 8));
  const files = groupBy(found, ({ shortId }) => shortId);

  const pathOf = (shortId: string): string | undefined => {
    const [[task, rival], [file, copy]] = [tasks.get(shortId) ?? [], files.get(shortId) ?? []];
    return rival || copy ? undefined : (ours.get(task?.facts.id ?? "") ?? file?.path);
  };
  const titlesOf = (shortId: string): string[] => [
    ...(tasks.get(shortId) ?? []).map(({ facts }) => facts.title),
    ...(files.get(shortId) ?? []).flatMap(({ title }) => title ?? []),
  ];

  const targetOf = (shortId: string): TaskFacts | undefined => {
    const [task, rival] = tasks.get(shortId) ?? [];
    return rival ? undefined : task?.facts;
  };
  const whyNotLinkable = (shortId: string): string | undefined => {
    const path = pathOf(shortId);
    if (path) return faultInName(path);
    const isAmbiguous = files.has(shortId) || (tasks.has(shortId) && !targetOf(shortId));
    return `${shortId} ${isAmbiguous ? "fits several notes or tasks" : "has no note"}`;
  };

  const matched = found.map((note) => {
    const match = note.isTask
      ? matchOf(tasks.get(note.shortId) ?? [], files.get(note.shortId) ?? [], ours)
      : undefined;
    const task = match && "facts" in match ? match : undefined;
    const refusal = match && "outcome" in match ? match : undefined;
    // RoboCo drops a dependency once its target is finished, so its note may be the last record.
    const met = note.dependencies
      .flatMap((shortId) => targetOf(shortId) ?? [])
      .filter(({ state, reopened }) => state !== "open" || reopened)
      .map(({ id }) => id);
    return { path: note.path, task, refusal, met };
  });
  const add = matched.flatMap(({ task, met }) =>
    task
      ? met.map((target): LedgerEntry => ({ kind: "waited-for", id: task.facts.id, target }))
      : [],
  );
  if (!dryRun && add.length > 0)
    await saveLedger({ add, remove: [] }, connection, catalog, ports.vault);

  const items = others.flatMap(({ path, linked }): AdoptionItem[] => {
    const known = linked.filter((shortId) => tasks.has(shortId) || files.has(shortId));
    const message = `Only RoboCo's own notes are rewritten, so correct its links to ${listOf(known, 3)} by hand.`;
    return known.length > 0 ? [{ path, outcome: "unlinked", message }] : [];
  });
  await forEachPaced(
    matched,
    { clock: ports.clock, signal },
    async ({ path, task, refusal, met }) => {
      const kept = [...met, ...idsWaitedFor(task?.facts)];
      const isLastRecord = ({ list, shortId }: ListedLink): boolean =>
        list === "Dependencies" ? !kept.includes(targetOf(shortId)?.id ?? "") : !tasks.has(shortId);
      let item: Omit<AdoptionItem, "path"> | undefined = refusal;
      let saved = "";
      const change = (text: string): string => {
        const converted =
          task && readRobocoNote(text)
            ? convertRobocoNote(text, { source, task, titlesOf, isLastRecord })
            : undefined;
        const result = relink(converted?.text ?? text, pathOf);
        if (converted && summarizeNote(result)?.damage)
          throw new Error("Its text would be mistaken for our markers. Remove those comments.");
        const broken = shortLinksIn(result).flatMap((shortId) => whyNotLinkable(shortId) ?? []);
        const nameFault = converted && faultInName(path);
        const said = [
          refusal?.message,
          converted?.keptText && 'Text above its narrative goes to "Rescued text".',
          nameFault && `${nameFault}.`,
          broken.length > 0 &&
            `Some of its links cannot be repaired: ${broken.slice(0, 3).join("; ")}.`,
        ];
        const message = said.filter(Boolean).join(" ") || undefined;
        if (task && converted)
          item = { outcome: "adopted", id: annalsIdOf(source, task.facts.id), message };
        else if (result !== text || message)
          item = {
            outcome: refusal?.outcome ?? (result === text ? "unlinked" : "relinked"),
            message,
          };
        return (saved = result);
      };
      try {
        if (dryRun) change(await ports.vault.read(path));
        else {
          await ports.vault.update(path, change);
          // The app's cache will go on calling it none of ours for a while.
          catalog.learn(path, saved);
        }
      } catch (error) {
        item = { outcome: "failed", message: messageOf(error) };
      }
      if (item) items.push({ path, ...item });
    },
  );
  items.sort((a, b) => compareText(a.path, b.path));
  return {
    dryRun,
    items,
    warnings: await activeWriterWarnings(catalog.paths(), options, ports.clock.now()),
  };
}

/** `54 adopted, 2 ambiguous` */
export function describeAdoption({ items, dryRun }: Adoption): string {
  const labels: Record<AdoptionItem["outcome"], string> = {
    adopted: dryRun ? "to adopt" : "adopted",
    relinked: dryRun ? "more with links to repair" : "more with links repaired",
    unlinked: "with links left broken",
    ambiguous: "ambiguous",
    unmatched: "with no task",
    duplicate: "with a note of ours already",
    failed: "failed",
  };
  const groups = groupBy(items, ({ outcome }): string => outcome);
  const parts = Object.entries(labels).flatMap(([outcome, label]) => {
    const amount = groups.get(outcome)?.length;
    return amount ? [count(amount, label, label)] : [];
  });
  return parts.join(", ") || "There is no note of RoboCo's to adopt in this vault";
}

/** Every note is read, as people move and rename them. `others` link by short id all the same. */
async function findRobocoNotes(
  catalog: Catalog,
  ports: AnnalsPorts,
): Promise<{ found: Found[]; others: Linking[] }> {
  const [found, others]: [Found[], Linking[]] = [[], []];
  await forEachPaced(catalog.paths(), ports, async (path) => {
    const text = await ports.vault.read(path).catch(() => "");
    const note = catalog.isOurs(path) ? undefined : readRobocoNote(text);
    if (note) found.push({ ...note, path });
    else others.push({ path, linked: shortLinksIn(text) });
  });
  return { found, others };
}

function matchOf(
  tasks: Task[],
  files: Found[],
  ours: Map<string, string>,
): Task | Omit<AdoptionItem, "path"> {
  const [task, rival] = tasks;
  if (!task)
    return {
      outcome: "unmatched",
      message: "The tracker has no task with its short id, so it keeps its text.",
    };
  if (rival) {
    const named = listOf(tasks.map(({ facts }) => `${facts.id} (${facts.title})`));
    return {
      outcome: "ambiguous",
      message: `Its short id fits ${named}. Sync, then copy its narrative to the right note.`,
    };
  }
  if (files.length > 1) {
    const named = listOf(files.map(({ path }) => `"${path}"`).sort());
    return {
      outcome: "ambiguous",
      message: `${named} have the same short id. Move your words into one, delete the other, and adopt again.`,
    };
  }
  const path = ours.get(task.facts.id);
  return path
    ? {
        outcome: "duplicate",
        message: `Its task already has the note "${path}". Keep one of the two, and adopt again.`,
      }
    : task;
}

async function activeWriterWarnings(
  paths: string[],
  { modifiedAt }: AdoptOptions,
  now: number,
): Promise<string[]> {
  const roots = new Set([
    "RoboCo/",
    ...paths.flatMap((path) => /^(?:.*\/)?RoboCo\//.exec(path) ?? []),
  ]);
  const times = await Promise.all(
    [...roots].map((root) => modifiedAt(`${root}_meta/.janitor_state.json`)),
  );
  const age = now - Math.max(...times.map((time) => time ?? -Infinity));
  if (age >= activeWithinMs) return [];
  return [
    `RoboCo's own vault writer was active here ${formatSpan(Math.max(0, age))} ago. Switch it off first: it overwrites adopted notes, and all that you add above their narratives.`,
  ];
}

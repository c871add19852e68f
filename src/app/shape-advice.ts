import { sectionNames } from "../notes/format";
import { FreePaths } from "../notes/path";
import { readNote } from "../notes/read";
import { renderTask } from "../notes/render";
import { pathParts } from "../notes/shape/path-pattern";
import {
  nameIn,
  shapeableNamesIn,
  shapeIn,
  type Shape,
  type ShapeSettings,
} from "../notes/shape/shape";
import { newNoteMaker } from "../sync/new-note";
import { addTo, groupBy } from "../values/groups";
import { VaultModel } from "../vault/model";
import type { Noted } from "../vault/noted";
import type { VaultFile } from "../vault/ports";
import { sceneOf } from "../vault/scene";
import { count } from "../wording/phrases";
import { Annals } from "./annals";

export interface ShapeSample {
  /** Where its note would go. */
  path: string;
  text: string;
}

/** The task that shows most of what a shape changes: the latest root with labels, people and subtasks. */
export function sampleTask(model: VaultModel): Noted | undefined {
  const merit = ({ facts, root }: Noted): number =>
    [
      root,
      facts.state === "completed",
      facts.completedAt,
      facts.labels,
      facts.assignee,
      root?.treeIds[1],
    ].filter(Boolean).length;
  return model.tasks.reduce<Noted | undefined>(
    (best, task) => (!best || merit(task) > merit(best) ? task : best),
    undefined,
  );
}

/** The note that a sync would write for one of the vault's own tasks, with these settings. */
export async function sampleNote(
  annals: Annals,
  { source, facts, path }: Noted,
  shape: ShapeSettings | undefined,
): Promise<ShapeSample> {
  const { vault } = annals.ports;
  const settings = { ...annals.setup.settings(), shape };
  const task = renderTask({ facts }, path, sceneOf(await annals.model(), source));
  const note = readNote(await vault.read(path));
  for (const name of sectionNames) {
    const markdown = note.kind === "intact" && note.markers.regions.get(name)?.content.trim();
    if (markdown && !task.sections.has(name))
      task.sections.set(name, { markdown, links: new Map() });
  }
  return {
    path: new FreePaths([]).forTask(settings.folder, pathParts(source, facts, shapeIn(settings))),
    text: await newNoteMaker(settings, vault)(task),
  };
}

/** How many task notes have labels. */
export function labelledNotes(model: VaultModel): number {
  return model.tasks.filter(({ facts }) => facts.labels).length;
}

export interface TypeClash {
  /** Our name for the property. */
  ours: string;
  ourType: string;
  theirType: string;
  /** The person's notes that give it that type. */
  paths: string[];
}

const ourTypes: Record<string, string> = {
  ...{ created_at: "a date and time", started_at: "a date and time" },
  ...{ completed_at: "a date and time", open_findings: "a number" },
  ...{ labels: "a list", authors: "a list" },
};

/** As Obsidian takes a value that it has been told nothing about. */
function typeOf(value: unknown): string | undefined {
  if (Array.isArray(value)) return "a list";
  if (typeof value === "number") return "a number";
  if (typeof value === "boolean") return "a checkbox";
  if (typeof value !== "string" || value === "") return undefined;
  if (/^\d{4}-\d\d-\d\dT\d\d:\d\d/.test(value)) return "a date and time";
  return /^\d{4}-\d\d-\d\d$/.test(value) ? "a date" : "text";
}

/** Obsidian gives a name one type in the whole vault. Gives a function that finds ours that differ. */
export function typeClashFinder(
  files: Iterable<Pick<VaultFile, "path" | "properties">>,
): (shape: Shape | undefined) => TypeClash[] {
  const uses = new Map<string, { path: string; type: string }[]>();
  for (const { path, properties = {} } of files) {
    if (Object.keys(properties).some((name) => name.startsWith("annals_"))) continue;
    for (const [name, value] of Object.entries(properties)) {
      const type = typeOf(value);
      if (type) addTo(uses, name.toLowerCase(), { path, type });
    }
  }
  return (shape) =>
    shapeableNamesIn(shape).flatMap((ours) => {
      const ourType = ourTypes[ours] ?? "text";
      const others = uses.get(nameIn(shape, ours)?.toLowerCase() ?? "") ?? [];
      const groups = groupBy(
        others.filter(({ type }) => type !== ourType),
        ({ type }) => type,
      );
      const [most] = [...groups].sort(([, a], [, b]) => b.length - a.length);
      return most
        ? [{ ours, ourType, theirType: most[0], paths: most[1].map(({ path }) => path) }]
        : [];
    });
}

export function describeLabels(labelled: number): string {
  return `${count(labelled, "task has", "tasks have")} labels that no search or Base can see.`;
}

export function describeClash(
  { ours, ourType, theirType, paths }: TypeClash,
  shape: Shape | undefined,
): string {
  const where = paths.length > 1 ? `${count(paths.length, "note")} of yours` : `"${paths.join()}"`;
  return `"${nameIn(shape, ours) ?? ours}" is ${theirType} in ${where}, and ${ourType} in task notes. Obsidian gives a name one type.`;
}

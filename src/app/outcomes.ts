import { oneLine } from "../markdown/escape";
import { titleOf } from "../notes/mentions";
import { annalsIdOf } from "../tasks/identity";
import type { Ruling } from "../tasks/outcome";
import { groupBy } from "../values/groups";
import type { TaskNote } from "../vault/catalog";
import { unworkedGroups } from "../vault/finished";
import { clip, count } from "../wording/phrases";
import { Annals } from "./annals";
import { refreshReports } from "./report";

export interface Marked {
  outcome: Ruling["outcome"] | null;
  tasks: { id: string; title: string; path: string }[];
  warnings: string[];
}

const longestNote = 2000;

/** With each root, all that were closed together with it and show no work. */
export async function withGroups(annals: Annals, notes: TaskNote[]): Promise<TaskNote[]> {
  const groups = unworkedGroups((await annals.model()).finished).map((group) =>
    group.map(({ note }) => note),
  );
  return notes.flatMap(
    (note) => groups.find((group) => group.some(({ path }) => path === note.path)) ?? note,
  );
}

/** Keeps a person's word on what came of some tasks, or with no ruling takes it back. All or none. */
export async function mark(
  annals: Annals,
  given: readonly TaskNote[],
  ruling: (Ruling & { by?: string }) | undefined,
): Promise<Marked> {
  if ((ruling?.note?.length ?? 0) > longestNote)
    throw new Error(`The note is over ${count(longestNote, "character")}. Shorten it.`);
  const notes = [...new Map(given.map((note) => [note.path, note])).values()];
  const tasks = notes.map(({ source, id, facts, path }) => {
    const name = annalsIdOf(source, id);
    if (ruling && facts?.state === "open")
      throw new Error(`${name} is not finished, so it has no outcome yet. Nothing was marked.`);
    return { id: name, title: facts ? titleOf(facts) : path, path };
  });
  const note = [ruling?.note?.trim(), ruling?.by && `(${ruling.by})`].filter(Boolean).join(" ");
  for (const [source, own] of groupBy(notes, (note) => note.source)) {
    await annals.rule(source, annals.setup.settings().folder, (remembered) => {
      for (const { id } of own) remembered.setRuling(id, ruling && { ...ruling, note });
    });
  }
  return { outcome: ruling?.outcome ?? null, tasks, warnings: await refreshReports(annals) };
}

export function describeMarked({ outcome, tasks }: Marked): string {
  const [first] = tasks;
  const [who, verb] =
    first && tasks.length === 1
      ? [`"${clip(oneLine(first.title), 80)}"`, "counts"]
      : [count(tasks.length, "task"), "count"];
  return `${who} now ${verb} as ${outcome ?? "the tracker has it"}, on every device.`;
}

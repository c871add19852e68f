import type { Task } from "../../tasks/task";
import { groupBy } from "../../values/groups";
import { linkCounter } from "../fields";
import { noteSource } from "../files/note-source";
import type { SourceKind } from "../source";
import { takenAsOpen } from "../statuses";
import { readBoxes, type NoteBoxes } from "./note";
import { tasksSettingsSchema } from "./settings";

export const checkboxesKind: SourceKind = {
  id: "checkboxes",
  label: "Check boxes in this vault",
  address: {
    type: "path",
    form: "DIR",
    example: ".",
    help: "The folder of your lists and Kanban boards, or a dot for the whole vault.",
  },
  isInVault: true,
  hasLoneBoxes: true,
  open: ({ where, statuses = {} }, ports) =>
    noteSource(where, ports, {
      plugin: ["obsidian-tasks-plugin", "the Tasks plugin"],
      settings: tasksSettingsSchema,
      wants: ({ hasBoxes }) => hasBoxes !== false,
      extract: readBoxes,
      join: (notes) => ({
        tasks: withBlockers([...notes.values()]),
        unreadable: [],
        warnings: takenAsOpen(
          [...notes.values()].flatMap(({ unknown }) => unknown),
          statuses,
        ),
      }),
    }),
};

/** As in the Tasks plugin, a task waits for every task that has the id, and for no id that none has. */
function withBlockers(notes: NoteBoxes[]): Task[] {
  const tasks = notes.flatMap((note) => note.tasks);
  const blockers = new Map(notes.flatMap((note) => note.blockers));
  if (blockers.size === 0) return tasks;
  const holders = groupBy(
    tasks.filter(({ facts }) => facts.place?.anchor),
    ({ facts }) => facts.place?.anchor,
  );
  const countLinks = linkCounter("The folder");
  return tasks.map((task) => {
    const others = blockers.get(task.facts.id)?.flatMap((anchor) => holders.get(anchor) ?? []);
    const links = others?.flatMap(({ facts: { id } }) =>
      id === task.facts.id ? [] : { kind: "waits-for" as const, id },
    );
    countLinks(links);
    return links?.length ? { ...task, facts: { ...task.facts, links } } : task;
  });
}

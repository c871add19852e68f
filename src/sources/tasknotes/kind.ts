import { foldPath, targetNames, vaultLinkTargets } from "../../markdown/links";
import type { Task, TaskFacts, TaskLink } from "../../tasks/task";
import { toInstant } from "../../tasks/time";
import { groupBy } from "../../values/groups";
import { compareText } from "../../values/order";
import { count } from "../../wording/phrases";
import { nameOfNote, noteSource } from "../files/note-source";
import { nameFrom } from "../files/watched-file";
import type { Reading, SourceKind } from "../source";
import { takenAsOpen, type StatusMap } from "../statuses";
import { idOfNote, readTaskNote, type NoteKind, type TaskNoteFile } from "./note";
import { isTask, taskNotesSettingsSchema } from "./settings";

export const taskNotesKind: SourceKind = {
  id: "tasknotes",
  label: "TaskNotes in this vault",
  address: {
    type: "path",
    form: "DIR",
    example: ".",
    help: "The folder of the task notes and their archive, or a dot for the whole vault.",
  },
  isInVault: true,
  open: ({ where, statuses = {} }, ports) =>
    noteSource(where, ports, {
      plugin: ["tasknotes", "TaskNotes"],
      settings: taskNotesSettingsSchema,
      wants: ({ properties }, settings) => !properties || isTask(properties, settings),
      extract: readTaskNote,
      join: (notes) => joinNotes(notes, statuses),
    }),
};

function joinNotes(notes: ReadonlyMap<string, NoteKind>, statuses: StatusMap): Reading {
  const files = [...notes.values()].filter((note) => note.kind === "task");
  const byName = groupBy(files, ({ facts }) => foldPath(nameOfNote(facts.place.path)));
  /** As in Obsidian, a note in the same folder comes first, and then the shortest path. */
  const taskAt = (link: string, { facts: { place } }: TaskNoteFile): TaskFacts | undefined => {
    const target = targetOf(link);
    const folder = place.path.slice(0, nameFrom(place.path));
    const rank = (path: string): number =>
      path.slice(0, nameFrom(path)) === folder ? 0 : path.length;
    return byName
      .get(foldPath(nameOfNote(target)))
      ?.map(({ facts }) => facts)
      .filter(({ place: { path } }) => path !== place.path && targetNames(target, path, place.path))
      .sort(
        ({ place: a }, { place: b }) => rank(a.path) - rank(b.path) || compareText(a.path, b.path),
      )[0];
  };
  const withOwnNote = new Set(
    files.flatMap((file) =>
      file.series ? `${taskAt(file.series, file)?.id} ${file.facts.place.occurrence}` : [],
    ),
  );

  const tasks = files.flatMap((file): Task[] => {
    const parentOf = (link: string): TaskFacts | undefined =>
      link.startsWith("[") ? taskAt(link, file) : undefined;
    const [parent, ...others] = file.projects.flatMap((link) => parentOf(link) ?? []);
    const project = file.projects.find((link) => !parentOf(link));
    const links = [
      ...others.map(({ id }): TaskLink => ({ kind: "related", id })),
      ...file.blockers
        .flatMap((link) => taskAt(link, file) ?? [])
        .map(({ id }): TaskLink => ({ kind: "waits-for", id })),
    ];
    const facts = {
      ...file.facts,
      parentId: parent?.id,
      project: project?.startsWith("[") ? nameOfNote(targetOf(project)) : project,
    };
    const days = [...new Map(file.instances)].filter(
      ([day]) => !withOwnNote.has(`${facts.id} ${day}`),
    );
    return [
      { ...facts, links: links.length > 0 ? links : undefined },
      ...days.map(([day, state]) => occurrence(facts, day, state)),
    ].map((one) => ({ facts: one, text: {} }));
  });

  const ours = [...notes].flatMap(([path, { kind }]) => (kind === "ours" ? path : [])).sort();
  const unknown = files.flatMap(({ facts, hasUnknownStatus }) =>
    hasUnknownStatus ? facts.status : [],
  );
  return {
    tasks,
    unreadable: [...notes].flatMap(([path, note]) =>
      note.kind === "broken"
        ? {
            id: idOfNote(path),
            message: `The properties of "${path}" cannot be read: ${note.reason}. Correct them.`,
          }
        : [],
    ),
    warnings: [
      ...takenAsOpen(unknown, statuses),
      ...ours
        .slice(0, 1)
        .map(
          (path) =>
            `TaskNotes would take ${count(ours.length, "note")} of Task Annals for its own, such as "${path}". Add their folder to "Excluded folders" in the settings of TaskNotes.`,
        ),
    ],
  };
}

function targetOf(link: string): string {
  return (vaultLinkTargets(link)[0] ?? link).replace(/#.*/s, "").trim();
}

/** One day of a recurring task, which has no note of its own in TaskNotes. */
function occurrence(
  series: TaskNoteFile["facts"],
  day: string,
  state: TaskFacts["state"],
): TaskFacts {
  const { title, parentId, project, priority, labels, place } = series;
  const id = idOfNote(place.path, day);
  return {
    ...{ id, title, state, parentId, project, priority, labels },
    status: state === "completed" ? "done" : "skipped",
    completedAt: toInstant(day),
    place: { ...place, key: id, occurrence: day },
  };
}

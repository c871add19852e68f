import { parseJsonFile } from "../files/json-text";
import { fileInProject, watchedFile } from "../files/watched-file";
import type { SourceKind } from "../source";
import { readTags } from "./tags";

const usualPlaces = [".taskmaster/tasks/tasks.json", "tasks/tasks.json", "tasks.json"];

export const taskmasterKind: SourceKind = {
  id: "taskmaster",
  label: "Task Master",
  address: {
    type: "path",
    example: "~/code/shop",
    help: "The project's folder, or its tasks.json file.",
  },
  files: (where) => ({
    ...fileInProject(where, usualPlaces, [
      ".taskmaster",
      "tasks/task_*",
      "scripts/task-complexity-report.json",
    ]),
    tasksIn: (text, path) => readTags(parseJsonFile(text, path), path).tasks,
  }),
  open: ({ where, statuses }, { files }) =>
    watchedFile(where, files, {
      noun: "Task Master file",
      places: (given) => [given, ...usualPlaces.map((place) => `${given}/${place}`)],
      advice: "A project keeps it in .taskmaster/tasks/tasks.json.",
      parse: (text, { name }) => readTags(parseJsonFile(text, name), name, statuses),
    }),
};

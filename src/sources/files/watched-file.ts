import type { TrackerFiles } from "../../git/port";
import { quickHashOf } from "../../values/hash";
import {
  SourceError,
  type FileStatus,
  type Reading,
  type ReadRequest,
  type Source,
  type SourceFiles,
} from "../source";
import { steadySource } from "../steady-source";

export const maxTrackerFileMegabytes = 400;

export interface FoundFile extends FileStatus {
  path: string;
  name: string;
}

export interface FileForm {
  /** `Beads export` */
  noun: string;
  /** Where the file may lie, given its own path or its project's. The first that exists counts. */
  places: (given: string) => string[] | Promise<string[]>;
  /** What to do when there is no such file. */
  advice: string;
  /** What it gives must depend on nothing but the file and the source's settings. */
  parse(text: string, file: FoundFile): Reading;
  /** Those that depend on more, such as the time. */
  warnings?(file: FoundFile): string[];
}

interface Loaded {
  file: FoundFile;
  text: string;
  warnings: string[];
}

/** A source that is one file. An idle poll looks at the file's size and time, and reads nothing. */
export function watchedFile(where: string, files: SourceFiles, form: FileForm): Source {
  const given = typedPath(where, form.noun);
  let lastStamp: string | undefined;
  let places: string[] = [];
  let digested: Loaded | undefined;

  const load = async (depth: ReadRequest["depth"]): Promise<Loaded | undefined> => {
    if (depth === "full") places = await form.places(given);
    // Trackers rename a new file into place, so each poll looks the path up afresh.
    const file = await locate(given, places, files, form);
    if (depth === "poll" && stampOf(file.path, file) === lastStamp) return undefined;
    if (file.size > maxTrackerFileMegabytes * 2 ** 20) {
      throw new SourceError(
        `"${file.path}" is over ${maxTrackerFileMegabytes} MiB, the most that can be read. Put fewer tasks in it.`,
      );
    }
    return { file, text: await files.readText(file.path), warnings: form.warnings?.(file) ?? [] };
  };
  const source = steadySource({
    subject: `The ${form.noun} at "${given}"`,
    async read({ depth }) {
      const loaded = digested ?? (await load(depth));
      digested = undefined;
      if (!loaded) return undefined;
      const { file, text, warnings } = loaded;
      const reading = form.parse(text, file);
      lastStamp = stampOf(file.path, file);
      return { ...reading, warnings: [...warnings, ...reading.warnings] };
    },
  });
  return {
    ...source,
    async digest() {
      digested = await load("full").catch(() => undefined);
      return digested && JSON.stringify({ ...digested, text: quickHashOf(digested.text) });
    },
  };
}

/** Without a last slash. Throws a `SourceError` when there is none. */
export function typedPath(where: string, noun: string): string {
  if (!where.trim()) throw new SourceError(`Give the path of the ${noun}.`);
  return where.trim().replace(/([^\\/]|^.)[\\/]+$/, "$1");
}

/** For a tracker that is one file. `usual` are its places within a project, and `own` the rest of it. */
export function fileInProject(
  where: string,
  usual: string[],
  own: string[] = [],
): Omit<TrackerFiles, "tasksIn"> {
  const given = typedPath(where, "file").replaceAll("\\", "/");
  const name = /\.jsonl?$/i.test(given)
    ? (usual.find((place) => `/${given}`.endsWith(`/${place}`)) ?? given.slice(nameFrom(given)))
    : "";
  const withTasks = name && !usual.includes(name) ? [name] : usual;
  return {
    folder: given.slice(0, given.length - name.length) || ".",
    own: [...own, ...withTasks],
    withTasks,
  };
}

/** Where the last name in a path begins. */
export function nameFrom(path: string): number {
  return Math.max(path.lastIndexOf("/"), path.lastIndexOf("\\")) + 1;
}

/** Differs when the file does, unless it was changed in the same instant and kept its size. */
export function stampOf(path: string, status: FileStatus | undefined): string {
  return JSON.stringify([path, status?.size, status?.modified]);
}

async function locate(
  given: string,
  places: string[],
  files: SourceFiles,
  form: FileForm,
): Promise<FoundFile> {
  for (const path of places) {
    const status = await files.stat(path);
    if (status && !status.isFolder) return { ...status, path, name: path.slice(nameFrom(path)) };
  }
  throw new SourceError(`There is no ${form.noun} at "${given}". Check the path. ${form.advice}`);
}

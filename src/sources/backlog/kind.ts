import { fileNameOf } from "../../markdown/file-name";
import { inParallel } from "../../pacing/parallel";
import { messageOf } from "../../wording/phrases";
import { nameFrom, stampOf, typedPath } from "../files/watched-file";
import {
  readStopped,
  type Reading,
  type ReadRequest,
  type SourceFiles,
  type SourceKind,
} from "../source";
import type { StatusMap } from "../statuses";
import { steadySource, type Tracker } from "../steady-source";
import { joinFiles } from "./board";
import { findFolder, maxBacklogFileMegabytes } from "./folder";
import { idInFileName, readTaskFile, type TaskFile } from "./task-file";

export const backlogKind: SourceKind = {
  id: "backlog",
  label: "Backlog.md",
  address: {
    type: "path",
    example: "~/code/shop",
    help: "The project's folder, or the backlog folder in it.",
  },
  async files(where, files) {
    const { path, config } = await findFolder(typedPath(where, "Backlog.md folder"), files);
    const homes = [...new Set([path.slice(nameFrom(path)), "backlog", ".backlog"])];
    return {
      folder: path.slice(0, nameFrom(path)) || ".",
      own: homes,
      withTasks: homes.flatMap((home) => [`${home}/tasks`, `${home}/completed`]),
      tasksIn(text, name) {
        const folder = {
          path,
          config,
          taskPaths: /\.md$/i.test(name) ? [name] : [],
          milestonePaths: [],
          skippedPaths: [],
        };
        const { tasks, unreadable } = joinFiles(
          folder,
          () => readTaskFile(text, fileNameOf(name)),
          {},
        );
        if (unreadable[0]) throw new Error(unreadable[0].message);
        return tasks;
      },
    };
  },
  open: ({ where, statuses = {} }, { files }) => ({
    ...steadySource(new Backlog(typedPath(where, "Backlog.md folder"), statuses, files)),
    hasRoughTimes: true,
  }),
};

interface Seen {
  /** Absent when the file should be tried again. */
  stamp?: string;
  written?: string;
  file: TaskFile;
}

/** Files are written in place, so a poll looks at each one's size and time. */
class Backlog implements Tracker {
  readonly subject: string;
  private seen = new Map<string, Seen>();

  constructor(
    private readonly where: string,
    private readonly statuses: StatusMap,
    private readonly files: SourceFiles,
  ) {
    this.subject = `The Backlog.md folder at "${where}"`;
  }

  async read({ depth, signal, onProgress }: ReadRequest): Promise<Reading> {
    const folder = await findFolder(this.where, this.files);
    const paths = [...folder.taskPaths, ...folder.milestonePaths];
    const seen = new Map<string, Seen>();
    await inParallel(paths, async (path) => {
      if (signal?.aborted) throw readStopped();
      seen.set(path, await this.look(`${folder.path}/${path}`, this.seen.get(path), depth));
      onProgress?.(seen.size, paths.length);
    });
    this.seen = seen;
    return joinFiles(folder, (path) => seen.get(path)?.file ?? other, this.statuses);
  }

  private async look(
    path: string,
    last: Seen | undefined,
    depth: ReadRequest["depth"],
  ): Promise<Seen> {
    const name = fileNameOf(path);
    try {
      const status = await this.files.stat(path);
      if (!status) throw new Error("it moved while it was being read, or links to nothing");
      if (status.isFolder) return { file: other };
      if (status.size > maxBacklogFileMegabytes * 2 ** 20)
        throw new Error(`it is over ${maxBacklogFileMegabytes} MiB`);
      const stamp = stampOf(path, status);
      if (depth === "poll" && last?.stamp === stamp) return last;
      const written = await this.files.readText(path);
      const file = last?.written === written ? last.file : readTaskFile(written, name);
      return { stamp, written, file };
    } catch (error) {
      const reason = messageOf(error).replace(/\.$/, "");
      return { file: { kind: "unreadable", id: idInFileName(name), reason } };
    }
  }
}

const other: TaskFile = { kind: "other" };

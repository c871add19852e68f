import type { Task } from "../tasks/task";

/** Where a tracker's files lie, and how to read their earlier versions. */
export interface TrackerFiles {
  /** The project's folder. The two lists are git's patterns, from there. */
  folder: string;
  /** All of the tracker's files. A change to them alone is no work. */
  own: string[];
  withTasks: string[];
  /** May throw. An unchanged task should be the same object as in the version before. */
  tasksIn: (text: string, path: string) => Task[];
}

export interface LoggedCommit {
  hash: string;
  parents: string[];
  author: string;
  /** In milliseconds: when it was written, and when it got its present hash. */
  at: number;
  landedAt: number;
  message: string;
}

export interface Refs {
  /** Of the main branches, or of HEAD where there is none. */
  tips: string[];
  tags: { name: string; commit: string; at: number }[];
  isShallow: boolean;
}

export interface ChangedFile {
  path: string;
  from?: string;
  added: number;
  removed: number;
}

/** A file's contents before and after a commit, as ids. */
export interface Version {
  path: string;
  before?: string;
  after?: string;
}

/** What the checked-out commit says of the code. */
export interface Code {
  /** The commits that changed a file under any of its names, or a folder. */
  touching(path: string): Promise<string[]>;
  /** The commit that last changed a line of the working file. Undefined until it is committed. */
  blame(path: string, line: number): Promise<string | undefined>;
  /** Cut short soon after `enough` characters. */
  patch(hash: string, enough: number): Promise<string>;
}

/** One repository, which is only read. Paths are from its top. Each method rejects with the cause. */
export interface Git {
  code: Code;
  /** Set once a file's contents were wanted, and were not here. */
  lacksObjects: boolean;
  /** Where it lies on this device. */
  top: string;
  /** The opened folder, from the top, with a last slash unless it is the top. */
  prefix: string;
  /** Differs once a branch or a tag has moved. It starts no process. */
  mark(): Promise<string>;
  refs(): Promise<Refs>;
  /** What `tips` have and `known` do not, parents first. `since` spares reading older commits. */
  log(tips: string[], known: string[], since?: number): Promise<LoggedCommit[]>;
  /** By commit, its parents. */
  ancestry(tips: string[]): Promise<Map<string, string[]>>;
  /** By commit, those of its files that fit the patterns. A merge has none. */
  versions(hashes: string[], patterns: string[]): Promise<Map<string, Version[]>>;
  /** In the order asked, and undefined for one that is missing. */
  texts(ids: string[]): AsyncIterable<string | undefined>;
  /** By commit, the files that it changed, apart from those that fit the patterns. */
  changes(
    hashes: string[],
    except: string[],
    only?: "renames",
  ): Promise<Map<string, ChangedFile[]>>;
  /** Those that are here, but that no branch or tag leads to any more. */
  abandoned(hashes: string[]): Promise<string[]>;
  /** The commits that these ids stand for. */
  commits(ids: string[]): Promise<LoggedCommit[]>;
}

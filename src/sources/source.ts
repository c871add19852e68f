import type { TrackerFiles } from "../git/port";
import type { Clock } from "../pacing/clock";
import type { NoteFolder } from "../tasks/note-folder";
import type { Task } from "../tasks/task";
import type { AuditorVerbs } from "./auditor";
import type { TableSettings } from "./csv/settings";
import type { Http } from "./http/http";
import type { StatusMap } from "./statuses";

/** One tracker. Its wire format ends here, and its tasks are only ever read. */
export interface Source {
  /** The tracker drops a dependency once its target finishes, so the vault must remember it. */
  readonly forgetsDependencies: boolean;
  /** Two tasks can get one id and one creation time, as the tracker keeps only the minute. */
  readonly hasRoughTimes?: boolean;
  readonly auditor?: AuditorVerbs;
  /** Proves that the source can be read, in one sentence for the user. Rejects with a `SourceError`. */
  check(): Promise<string>;
  /**
   * Gives every task, open ones too. Gives the very same `Reading` object as last time when
   * nothing changed. Rejects with a `SourceError`.
   */
  read(request: ReadRequest): Promise<Reading>;
  /**
   * Differs whenever a full read would, at a fraction of its cost. The next read gives what this
   * has looked at. Undefined when it cannot tell, and that read then says why.
   */
  digest?: () => Promise<string | undefined>;
}

export interface ReadRequest {
  /** A poll is cheap and may miss some changes. A full read misses none. A first read is always full. */
  depth: "poll" | "full";
  signal?: AbortSignal;
  onProgress?: (done: number, total: number) => void;
}

/** Whether the tasks are lines of notes, such as check boxes. Then all of them have a place. */
export function areLines({ tasks }: Pick<Reading, "tasks">): boolean {
  return tasks[0]?.facts.place !== undefined;
}

export interface Reading {
  /** Each id once, in any order. An unchanged task should be the same object as last time. */
  tasks: Task[];
  /** Records that could not be understood. Their notes are left as they are. */
  unreadable: { id?: string; message: string }[];
  /** Why some tasks may be absent. Without it, an absent task has left the tracker. */
  incomplete?: string;
  /** It is only a part of the tracker by design, so an absent task may still be there. No fault. */
  isExcerpt?: boolean;
  /** Advice that does not make the sync fail. */
  warnings: string[];
  /** When an export was written. A live source leaves it out. */
  exportedAt?: string;
}

/** Names the cause and the remedy, and never holds a secret. */
export class SourceError extends Error {
  constructor(
    message: string,
    /** How long the tracker asked us to stay away. */
    readonly retryAfterMs?: number,
  ) {
    super(message);
  }
}

export function readStopped(): SourceError {
  return new SourceError("The read was stopped. Sync again to finish it.");
}

export interface FileStatus {
  isFolder: boolean;
  size: number;
  modified: number;
}

/** A tracker's own files, which may lie outside the vault. */
export interface SourceFiles {
  /** Undefined when nothing is there. */
  stat(path: string): Promise<FileStatus | undefined>;
  /** The names of the files and folders directly inside a folder, in any order. */
  list(folder: string): Promise<string[]>;
  readText(path: string): Promise<string>;
}

/** Spares a restart from downloading unchanged tasks. It may lose anything, and never rejects. */
export interface SourceCache {
  load(): Promise<Map<string, unknown>>;
  /** An undefined value removes its key. */
  save(changes: Map<string, unknown>): Promise<void>;
}

export interface SourcePorts {
  notes?: (where: string) => NoteFolder;
  http: Http;
  files: SourceFiles;
  clock: Clock;
  cache?: SourceCache;
}

/** What takes further requests, and so is read only when switched on. */
export interface Extras {
  cost?: boolean;
  journals?: boolean;
}

export interface Program {
  name: string;
  args: string[];
  /** An undefined value unsets its variable. */
  env: Record<string, string | undefined>;
}

/** Gives what a program prints. Rejects with the cause, as a clause. */
export type RunProgram = (
  program: Program,
  folder: string,
  signal?: AbortSignal,
) => Promise<string>;

export interface SourceAddress extends Extras {
  /** A URL or a path. */
  where: string;
  token?: string;
  /** Given only where the user has allowed it, on this device and for this address. */
  run?: RunProgram;
  /** `connect` applies it to every reading. A source needs it only to judge a status itself. */
  statuses?: StatusMap;
  table?: TableSettings;
}

/** What a tracker's folder exports, and `kinds.ts` lists. */
export interface SourceKind {
  /** The `KIND` of `--source KIND:WHERE`, and the source's default name. */
  id: string;
  label: string;
  address: {
    type: "url" | "path" | "none";
    /** How `--help` names it, where the type alone would mislead. */
    form?: string;
    example: string;
    help: string;
    /** It stands in for an address that is left out. */
    usual?: string;
  };
  /** Where the command looks for a token. Absent when the tracker takes none. */
  tokenVariable?: string;
  /** Where to get the token, for a tracker that always needs one. */
  tokenHelp?: string;
  /** It is a table, and takes `table`. */
  hasColumns?: true;
  /** A first read takes a request for each task, so the command too gives it a cache. */
  needsCache?: true;
  hasExtras?: true;
  /** Its tasks are in the vault's notes, so the plugin follows events and does not poll. */
  isInVault?: true;
  /** Some of its tasks are lone check boxes, which get a note only on request. */
  hasLoneBoxes?: true;
  /** Commits name its tasks as `#12`, not as `task 12`. */
  hasHashNumbers?: true;
  /** Undefined for a tracker that is no file. */
  files?(
    where: string,
    files: SourceFiles,
  ): Promise<TrackerFiles | undefined> | TrackerFiles | undefined;
  /** It can ask the tracker's own program, when given `run`. */
  hasProgram?: true;
  /** Throws a `SourceError` when the address cannot be right. */
  open(address: SourceAddress, ports: SourcePorts): Source;
}

// What other plugins may rely on. This file imports nothing, so that they can copy it.

export interface TaskAnnalsApi {
  /** Rises only when something here is removed or changes its meaning. */
  readonly version: 1;
  /** By its `annals_id`, or by the tracker's id alone. Rejects when that fits several tasks. */
  task(id: string): Promise<AnnalsTask | undefined>;
  /** Newest first. Rejects when the filter has a key or a value that it does not know. */
  completedRoots(filter?: RootFilter): Promise<CompletedRoot[]>;
  /** Gives the function that stops listening. The workspace event `task-annals:root-completed` tells the same. */
  onRootCompleted(listener: (root: CompletedRoot) => void): () => void;
}

/** What the tracker does not record is undefined. Times are ISO instants in UTC. */
export interface AnnalsTask {
  /** Its `annals_id`. */
  id: string;
  title: string;
  /** The tracker's own word. */
  status: string;
  state: "open" | "completed" | "cancelled";
  /** Of its note, from the vault's root. */
  path: string;
  /** An `obsidian://` address that opens its note, wherever that moves. */
  address: string;
  parentId?: string;
  project?: string;
  team?: string;
  assignee?: string;
  createdAt?: string;
  completedAt?: string;
}

export type NarrativeState = "pending" | "draft" | "written" | "stale" | "not needed";

/** Its figures are of its whole tree. */
export interface CompletedRoot extends AnnalsTask {
  subtaskIds: string[];
  /** From its creation to its completion. */
  cycleMillis?: number;
  /** How often work was sent back. */
  rework?: number;
  openFindings?: number;
  /** The text is Markdown, and empty until somebody or a model has written it. */
  narrative: { state: NarrativeState; text: string };
}

/** The filters of the history view. */
export interface RootFilter {
  search?: string;
  project?: string;
  team?: string;
  assignee?: string;
  narrative?: NarrativeState;
  /** Days of completion on this device, such as `2026-03-01`. Both are included. */
  from?: string;
  to?: string;
}

/** What the tracker said to a waiver. A refusal is an answer, not an error. */
export interface Answer {
  accepted: boolean;
  /** In the tracker's words. */
  message: string;
}

/**
 * What the auditor may do at a tracker besides reading tasks. These are the only writes that it
 * ever gets from us, each on an explicit request, and none changes a task. Each rejects with a
 * `SourceError` when there is no answer, and all but `waive` also when the answer is a refusal.
 */
export interface AuditorVerbs {
  /** Absent when the tracker cannot keep a waiver. */
  waive?: (findingId: string, note: string) => Promise<Answer>;
  /** Newest first. It acknowledges nothing and marks nothing as read. */
  inbox(kind: "all" | "alerts"): Promise<InboxItem[]>;
  /** Adds a private entry to the auditor's journal, and resolves to its id. */
  reflect(entry: { title: string; text: string; taskId?: string }): Promise<string>;
  playbooks(status: "draft" | "approved"): Promise<Playbook[]>;
  decidePlaybook(id: string, decision: PlaybookDecision): Promise<Playbook>;
  threads(): Promise<Thread[]>;
  /** Oldest first. It marks nothing as read. */
  messages(threadId: string): Promise<ThreadMessage[]>;
  /** Only in a thread that the CEO opened. */
  reply(threadId: string, text: string): Promise<ThreadMessage>;
  /** The tracker's own search, best first. */
  searchKnowledge(query: string, limit: number): Promise<KnowledgeHit[]>;
}

export interface InboxItem {
  id: string;
  /** The tracker's own word, such as `alert`. */
  type: string;
  priority?: string;
  subject: string;
  body: string;
  taskId?: string;
  at?: string;
  acknowledged: boolean;
}

export interface Playbook {
  id: string;
  title: string;
  status: string;
  problem: string;
  procedure: string;
  taskIds: string[];
}

export type PlaybookDecision =
  { kind: "approve" } | { kind: "reject"; reason: string } | { kind: "archive" };

export interface Thread {
  id: string;
  with: string;
  topic?: string;
  taskId?: string;
  lastMessage?: string;
  lastMessageAt?: string;
}

export interface ThreadMessage {
  id: string;
  from: string;
  text: string;
  at?: string;
}

export interface KnowledgeHit {
  text: string;
  /** Where the tracker has it from, in its own words. */
  origin: string;
  score: number;
  taskId?: string;
}

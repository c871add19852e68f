import { hashOf } from "../../values/hash";

/** A task as RoboCo sends it. Fields that the sample API does not look at pass through. */
export interface SampleTask {
  id: string;
  title: string;
  description: string;
  status: string;
  priority: number;
  sequence: number;
  team: string;
  project_id: string | null;
  parent_task_id: string | null;
  dependency_ids: string[];
  created_at: string;
  updated_at: string | null;
  completed_at: string | null;
  revision_count: number;
  [field: string]: unknown;
}

export interface SampleFinding {
  id: string;
  task_id: string;
  origin: string;
  round: number;
  status: string;
  created_at: string;
  [field: string]: unknown;
}

export interface SamplePlaybook {
  id: string;
  status: string;
  [field: string]: unknown;
}

export interface SampleThread {
  id: string;
  messages: { id: string; from_agent: string; content: string; created_at: string }[];
  [field: string]: unknown;
}

/** What the auditor's own routes serve. */
export interface SampleDesk {
  notifications: { id: string; type: string; timestamp: string; [field: string]: unknown }[];
  playbooks: SamplePlaybook[];
  threads: SampleThread[];
  journal: Record<string, unknown>[];
  /** Oldest first, each with the slug of its `agent`. */
  agentJournals?: Record<string, unknown>[];
}

export interface SampleData {
  desk?: SampleDesk;
  tasks: SampleTask[];
  findings: SampleFinding[];
  projects: { id: string; name: string; slug: string }[];
  agents: { id: string; name: string; metadata: { slug: string } }[];
  /** Fields that a task gains when it completes, by its id. */
  endings?: Record<string, Partial<SampleTask>>;
}

export function hexFor(seed: string, length: number): string {
  let hex = "";
  while (hex.length < length)
    hex += (parseInt(hashOf(`${hex}${seed}`), 36) % 2 ** 32).toString(16).padStart(8, "0");
  return hex.slice(0, length);
}

/** A version 4 UUID that is the same for the same seed. */
export function idFor(seed: string): string {
  return hexFor(seed, 30).replace(/(.{8})(.{4})(.{3})(.{3})/, "$1-$2-4$3-8$4-");
}

/** With RoboCo's six decimals. */
export function timeAt(millis: number): string {
  return new Date(millis).toISOString().replace("Z", "000Z");
}

export function newTask(
  fields: Partial<SampleTask> & { id: string; created_at: string },
): SampleTask {
  return {
    title: "Untitled",
    description: "",
    acceptance_criteria: [],
    status: "pending",
    priority: 2,
    sequence: 0,
    task_type: "code",
    team: "backend",
    project_id: null,
    parent_task_id: null,
    dependency_ids: [],
    blocker_ids: [],
    updated_at: null,
    completed_at: null,
    commits: [],
    revision_count: 0,
    ...fields,
  };
}

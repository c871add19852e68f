/** One thing that was looked at. Only a problem makes the exit code 1. */
export interface Check {
  topic: "node" | "vault" | "plugin" | "settings" | "source" | "model" | "repository" | "notes";
  /** Which source or config folder, or which fault of the notes. */
  name?: string;
  status: "ok" | "skipped" | "warning" | "problem";
  message: string;
  /** Absent when all is well, and when the message itself says what to do. */
  remedy?: string;
  files?: { path: string; detail?: string }[];
}

export type Verdict = Omit<Check, "topic" | "name">;

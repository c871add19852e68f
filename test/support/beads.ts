import { mkdirSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { scratchFolder } from "./command";

export function closedIssue(id: string, more = {}) {
  const times = {
    created_at: "2026-12-30T10:00:00Z",
    closed_at: "2026-12-31T23:30:00Z",
    updated_at: "2026-12-31T23:30:00Z",
  };
  return { id, title: `Task ${id}`, status: "closed", ...times, ...more };
}

/** A Beads project and an empty vault, with the flags that name them. */
export function beadsProject(issues: (object | string)[]) {
  const [project, vault] = [scratchFolder(), scratchFolder()];
  const file = join(project, ".beads", "issues.jsonl");
  mkdirSync(join(project, ".beads"));
  const exportIssues = (all: (object | string)[]) => {
    writeFileSync(
      `${file}.tmp`,
      all.map((issue) => `${typeof issue === "string" ? issue : JSON.stringify(issue)}\n`).join(""),
    );
    renameSync(`${file}.tmp`, file);
  };
  exportIssues(issues);
  return {
    project,
    vault,
    file,
    exportIssues,
    sync: ["sync", "--vault", vault, "--source", `beads:${project}`],
  };
}

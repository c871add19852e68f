import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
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

/** A stand-in for bd, with a `PATH` that finds it. It prints some issues, and records each call. */
export function standInBd(issues: object[]) {
  const folder = scratchFolder();
  const [log, answer] = [join(folder, "calls"), join(folder, "answer")];
  const script = `#!${process.execPath}
const fs = require("node:fs");
const { BD_EXPORT_AUTO, BD_BACKUP_ENABLED, BEADS_DIR } = process.env;
const call = { args: process.argv.slice(2), cwd: process.cwd(), BD_EXPORT_AUTO, BD_BACKUP_ENABLED, BEADS_DIR };
fs.appendFileSync(${JSON.stringify(log)}, JSON.stringify(call) + "\\n");
const answer = JSON.parse(fs.readFileSync(${JSON.stringify(answer)}, "utf8"));
if (typeof answer === "string") console.error(answer), (process.exitCode = 1);
else for (const issue of answer) console.log(JSON.stringify(issue));
`;
  writeFileSync(join(folder, "bd"), script, { mode: 0o755 });
  /** A text is an error. */
  const answerWith = (next: object[] | string) => writeFileSync(answer, JSON.stringify(next));
  answerWith(issues);
  const calls = () =>
    (existsSync(log) ? readFileSync(log, "utf8").trim().split("\n") : []).map((line) =>
      JSON.parse(line),
    );
  return { PATH: folder + delimiter + process.env.PATH, answerWith, calls };
}

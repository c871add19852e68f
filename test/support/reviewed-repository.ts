import { execFileSync } from "node:child_process";
import { mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { scratchFolder } from "./command";

export const loginCode = [
  "export function login(row) {",
  "  const id = row.legacy_id;",
  "  if (!id) throw new Error('no id');",
  "  return session(id);",
  "}",
  "",
].join("\n");

/** A real git repository with one commit, links that stay inside and lead out, and a file beside it. */
export function reviewedRepository() {
  const home = scratchFolder();
  const root = join(home, "shop");
  const write = (path: string, text: string) => {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), text);
    return join(root, path);
  };
  const settings = ["user.name=Test", "user.email=test@example.com", "commit.gpgsign=false"];
  const git = (...args: string[]) =>
    execFileSync("git", [...settings.flatMap((one) => ["-c", one]), ...args], {
      cwd: root,
      encoding: "utf8",
    }).trim();
  write("src/login.ts", loginCode);
  write("src/app/[id]/my page.tsx", "render(page);\n");
  write(".gitignore", "config/local.env\n");
  write("config/local.env", "TOKEN=ignored-secret\n");
  write("../private.txt", "private words\n");
  symlinkSync("login.ts", join(root, "src/alias.ts"));
  symlinkSync("../../private.txt", join(root, "src/leak.txt"));
  symlinkSync(home, join(root, "up"));
  git("init", "-q");
  git("add", "-A");
  git("commit", "-qm", "Start");
  return { home, root, write, git, commit: git("rev-parse", "HEAD") };
}

export function issue(id: string, fields: Record<string, string | undefined> = {}) {
  const { title = `Issue ${id}`, ...given } = fields;
  const lines = Object.entries({
    Severity: "CRITICAL",
    Evidence: "`src/login.ts:2`: `row.legacy_id`",
    "Suggested fix": "Move the reader first.",
    ...given,
  }).flatMap(([label, value]) => (value === undefined ? [] : [`- **${label}:** ${value}`]));
  return `### ${id}. ${title}\n${lines.join("\n")}`;
}

export function reviewText(verdict: string, issues: string[], tail = "") {
  const found = issues.join("\n\n") || "None.";
  return `## TL;DR\n- In short.\n\n## Issues Found\n${found}\n\n## Verdict\n${verdict}\n\n${tail}`;
}

import { execFileSync } from "node:child_process";
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect } from "vitest";
import { summarizeNote } from "../../src/notes/summary";
import { annals, scratchFolder } from "./command";
import { filesIn } from "./disk";

export const onDay = (day: number) => new Date(Date.UTC(2026, 2, day, 12)).toISOString();

type Files = Record<string, string | undefined>;

export const issue = (id: string, title: string, closedOn?: number, more = {}) => ({
  id,
  title,
  status: closedOn ? "closed" : "open",
  created_at: onDay(1),
  updated_at: onDay(closedOn ?? 1),
  closed_at: closedOn && onDay(closedOn),
  ...more,
});

export const beads = (...issues: object[]): Files => ({
  ".beads/issues.jsonl": issues.map((one) => `${JSON.stringify(one)}\n`).join(""),
});

/** A repository of real git, and a vault that is synced from the tracker in it. */
export function gitProject(kind = "beads", folder = scratchFolder()) {
  const vault = scratchFolder();
  const env = { XDG_STATE_HOME: scratchFolder() };
  let today = 1;
  const git = (...args: string[]) =>
    execFileSync("git", ["-c", "user.name=Ada", "-c", "user.email=ada@example.com", ...args], {
      cwd: folder,
      encoding: "utf8",
      stdio: "pipe",
      env: {
        ...process.env,
        GIT_CONFIG_GLOBAL: "/dev/null",
        GIT_AUTHOR_DATE: onDay(today),
        GIT_COMMITTER_DATE: onDay(today),
      },
    }).trim();
  const write = (files: Files) => {
    for (const [path, text] of Object.entries(files)) {
      mkdirSync(dirname(join(folder, path)), { recursive: true });
      if (text === undefined) rmSync(join(folder, path));
      else writeFileSync(join(folder, path), text);
    }
  };
  const commit = (day: number, message: string, files: Files = {}) => {
    today = day;
    write(files);
    git("add", "-A");
    git("commit", "-q", "--allow-empty", "-m", message);
    return git("rev-parse", "HEAD").slice(0, 12);
  };
  const run = (...args: string[]) => annals([...args, "--vault", vault], { env });
  const ask = async (...args: string[]) => {
    const { code, stdout, stderr, json } = await run(...args, "--json");
    expect(code, stderr + stdout).toBe(0);
    return json();
  };
  const syncFrom = async (where: string, ...flags: string[]) =>
    (await ask("sync", "--source", `${kind}:${where}`, "--same-source", ...flags)).sources[0];
  const notes = () =>
    [...filesIn(vault)].flatMap(([path, text]) => {
      const summary = summarizeNote(text);
      return summary ? { ...summary, path, text } : [];
    });
  const note = (id: string) => notes().find((one) => one.id === id);
  const ties = (id: string) => note(id).facts.commits?.map(({ hash, how }) => [hash, how]) ?? [];
  const clone = (...flags: string[]) => {
    const copy = scratchFolder();
    git("clone", "-q", ...flags, `file://${folder}`, copy);
    return copy;
  };
  const sync = (...flags: string[]) => syncFrom(folder, ...flags);
  mkdirSync(folder, { recursive: true });
  git("init", "-q", "-b", "main");
  return {
    folder,
    vault,
    env,
    git,
    write,
    commit,
    run,
    ask,
    sync,
    syncFrom,
    notes,
    note,
    ties,
    clone,
  };
}

/** Two finished tasks, each with a commit and a release, in a file that was later renamed. */
export function shopProject(folder?: string) {
  const project = gitProject("beads", folder);
  const { commit, git } = project;
  const tasks = (refunds?: number, tax?: number) =>
    beads(issue("k-1", "Refund single lines", refunds), issue("k-2", "Add tax", tax));
  const base = "// The cart\nconst items = [];\nconst total = 0;\n";
  commit(1, "Start", { ...tasks(), "src/cart.js": base });
  const refunds = commit(
    3,
    "k-1: refund one line\n\nWhole orders were <b>too</b> coarse.\n\nSigned-off-by: Ada <ada@example.com>",
    {
      ...tasks(3),
      "src/cart.js": `${base}refund();\n`,
    },
  );
  git("tag", "v1.0.0");
  const whole = `${base}refund();\ntax();\n`;
  const tax = commit(5, "Charge VAT (k-2)", {
    ...tasks(3, 5),
    "src/cart.js": whole,
    "docs/vat.md": "19\n",
  });
  git("tag", "-a", "v1.1.0", "-m", "Release");
  const moved = commit(6, "Tidy up", { "src/cart.js": undefined, "src/basket.js": whole });
  return { ...project, refunds, tax, moved, whole };
}

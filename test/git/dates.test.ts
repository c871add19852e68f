import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { startAnnals } from "../support/command";
import { filesIn } from "../support/disk";
import { beads, gitProject, issue, onDay } from "../support/git-project";

const card = (id: number, title: string, status: string) =>
  `---\nid: task-${id}\ntitle: ${title}\nstatus: ${status}\ncreated_date: '2026-03-01'\n---\n`;

test("Backlog.md: dates follow a task's file through a rename and a move", async () => {
  const { commit, sync, note } = gitProject("backlog");
  const [first, renamed, done] = [
    "tasks/task-1 - A.md",
    "tasks/task-1 - B.md",
    "completed/task-1 - B.md",
  ].map((path) => `backlog/${path}`);
  commit(1, "Start", {
    "backlog/config.yml": "project_name: Shop\n",
    [first]: card(1, "Refund lines", "To Do"),
    "backlog/tasks/task-2 - Old.md": card(2, "Old work", "Done"),
  });
  commit(3, "Save", {
    [first]: undefined,
    [renamed]: card(1, "Refund order lines", "In Progress"),
  });
  commit(5, "Save", { [renamed]: card(1, "Refund order lines", "Done") });
  commit(9, "Clean up", { [renamed]: undefined, [done]: card(1, "Refund order lines", "Done") });
  await sync();
  expect(note("TASK-1").facts).toMatchObject({ startedAt: onDay(3), completedAt: onDay(5) });
  expect(note("TASK-1").text).toContain("those of the commits in which its status changed");
  expect(note("TASK-2").facts.completedAt).toBeUndefined();
  expect(note("TASK-2").text).toContain("It was done by 2026-03-01");
});

const master = (status: string) => ({
  ".taskmaster/tasks/tasks.json": JSON.stringify({
    master: { tasks: [{ id: 1, title: "Refund lines", status }] },
  }),
});

test("Task Master: a reopening is rework, and the last closing is the date", async () => {
  const { commit, sync, note } = gitProject("taskmaster");
  ["pending", "done", "in-progress", "done"].forEach((status, at) =>
    commit(at + 1, "Save", master(status)),
  );
  await sync();
  expect(note("master/1").facts).toMatchObject({ bounces: 1, completedAt: onDay(4) });
});

test("an older line that a merge brings back is no rework", async () => {
  const { commit, sync, note } = gitProject();
  [undefined, 2, undefined, 2].forEach((closed, at) =>
    commit(at + 1, "Sync", beads(issue("k-1", "Refunds", closed))),
  );
  await sync();
  expect(note("k-1").facts.bounces).toBeUndefined();
});

test("without git, a listener records the day on which it saw a task finish", async () => {
  const { write, folder, vault, env, note, sync } = gitProject("taskmaster");
  write(master("pending"));
  const flags = ["--no-git", "--watch", "--no-sweeps", "--interval", "0.1"];
  const watch = startAnnals(
    ["sync", "--vault", vault, "--source", `taskmaster:${folder}`, ...flags],
    { env },
  );
  await expect.poll(() => watch.output.stdout, { timeout: 20_000 }).toContain("taskmaster");
  write(master("done"));
  await expect
    .poll(() => note("master/1")?.text, { timeout: 20_000 })
    .toContain("It was seen finished on");
  watch.child.kill("SIGINT");
  await watch.ended;

  const [[path, ledger]] = [...filesIn(vault)].filter(([name]) => name.includes("_Sources"));
  writeFileSync(join(vault, path), `${ledger}- \`master/1\` was seen finished on \`2020-01-02\`\n`);
  await sync("--no-git");
  expect(note("master/1").text).toContain("seen finished on 2020-01-02");
});

test("pruned work is recovered once, after a preview, and work deleted while open stays out", async () => {
  const { commit, sync, notes, note, ties, vault } = gitProject();
  const stays = issue("n-9", "Stays", 2);
  const old = (id: string, on?: number) =>
    issue(id, "Refund lines", on, { description: "Line by line." });
  commit(1, "Start", beads(stays, old("k-1"), issue("k-2", "Dropped")));
  const work = commit(2, "k-1: refund", {
    ...beads(stays, old("k-1", 2), issue("k-2", "Dropped")),
    a: "1",
  });
  commit(3, "New prefix", beads(stays, old("n-1", 2)));
  commit(4, "Compact", beads(stays));
  await sync();
  const before = filesIn(vault);
  expect((await sync("--recover", "--dry-run")).counts.created).toBe(1);
  expect(filesIn(vault)).toEqual(before);
  await sync("--recover");
  expect(
    notes()
      .map(({ id }) => id)
      .sort(),
  ).toEqual(["n-1", "n-9"]);
  expect(note("n-1").text).toContain("Line by line.");
  expect(ties("n-1")).toEqual([[work, "named"]]);
  for (const flags of [[], ["--recover"]])
    expect((await sync(...flags)).counts).toMatchObject({ created: 0, updated: 0 });
});

test("a second import of finished work is recovered once, and a task that recurs each time", async () => {
  const { commit, sync, notes } = gitProject();
  const stays = issue("k-9", "Stays", 2);
  const release = (id: string, from: number, to: number) =>
    issue(id, "Release", to, { created_at: onDay(from) });
  commit(2, "Start", beads(stays, release("k-1", 1, 2)));
  commit(3, "Compact", beads(stays));
  commit(6, "Import", beads(stays, release("k-2", 4, 4), release("k-3", 5, 6)));
  commit(7, "Compact", beads(stays));
  await sync("--recover");
  expect(new Set(notes().map(({ id }) => id))).toEqual(new Set(["k-1", "k-3", "k-9"]));
});

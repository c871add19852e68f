import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { scratchFolder } from "../support/command";
import { beads, gitProject, issue, onDay, shopProject } from "../support/git-project";

test("a note shows its commits, how each is known, its authors and its release", async () => {
  const { sync, note, refunds } = shopProject();
  expect((await sync()).warnings).toEqual([]);
  const { text, facts } = note("k-1");
  expect(text).toContain("\nrelease: v1.0.0\n");
  expect(text).toContain("## Commits");
  expect(text).toContain("1 commit, +1 −0, mostly in `src` (1 line). First released in v1.0.0.");
  expect(text).toMatch(new RegExp(`${refunds.slice(0, 8)}.*Ada.*its message names the task`));
  expect(facts.authors).toEqual(["Ada"]);
  expect(text).not.toContain("example.com");
  expect((await sync()).counts).toMatchObject({ unchanged: 2, updated: 0 });
});

test("a longer id, an earlier commit, a filing and a mass closing are no ties", async () => {
  const { commit, sync, ties, note } = gitProject();
  const many = (on?: number) =>
    Array.from({ length: 30 }, (_, n) => issue(`k-m${n}`, `Chore ${n}`, on));
  const late = (on?: number) => issue("k-7", "Print receipts", on, { created_at: onDay(5) });
  const three = (on?: number) => ["k-1", "k-12", "k-1.2"].map((id) => issue(id, `Part ${id}`, on));
  commit(1, "Start", { ...beads(...three(), ...many()), a: "0" });
  const twelve = commit(2, "k-12: a part", { a: "1" });
  const child = commit(2, "k-1.2: a part", { a: "2" });
  commit(3, "k-7: the id's earlier holder", { a: "3" });
  commit(5, "k-7: file it", beads(...three(), ...many(), late()));
  commit(6, "Tidy the chores", { ...beads(...three(6), ...many(6), late()), a: "4" });
  commit(
    7,
    "k-7: the printer's maker now does this in firmware",
    beads(...three(6), ...many(6), late(7)),
  );
  await sync();
  expect(["k-1", "k-12", "k-1.2", "k-7", "k-m3"].map(ties)).toEqual([
    [],
    [[twelve, "named"]],
    [[child, "named"]],
    [],
    [],
  ]);
  expect(note("k-7").text).toContain("the printer's maker now does this in firmware");
});

test("a merged branch and a closing tie, and a revert is told", async () => {
  const { commit, git, sync, ties, note } = gitProject();
  const tasks = (a?: number, b?: number) =>
    beads(issue("k-1", "Refund lines", a), issue("k-2", "Print receipts", b));
  commit(1, "Start", tasks());
  git("checkout", "-qb", "k-1-refunds");
  const onBranch = commit(2, "First step", { a: "1" });
  git("checkout", "-q", "main");
  git("merge", "--no-ff", "-m", "Merge pull request #9 from ada/k-1-refunds", "k-1-refunds");
  commit(3, "Save", tasks(3));
  const closing = commit(4, "Print the receipt", { ...tasks(3, 4), b: "1" });
  git("tag", "v1.0.0");
  const revert = commit(5, `Revert "Print the receipt"\n\nThis reverts commit ${closing}.`, {
    b: undefined,
  });
  await sync();
  expect([ties("k-1"), ties("k-2")]).toEqual([[[onBranch, "branch"]], [[closing, "closed"]]]);
  expect(note("k-1").facts.pullRequest).toBe("#9");
  expect(note("k-2").text).toContain(`**reverted** by \`${revert.slice(0, 8)}\``);
  expect(note("k-2").text).not.toContain("\nrelease:");
});

test("a root sums up its tree, and a long list folds", async () => {
  const { commit, sync, note } = gitProject();
  commit(1, "Start", beads(issue("k-1", "Refunds", 20), issue("k-1.1", "Lines", 20)));
  for (let day = 2; day < 14; day++) commit(day, `k-1.1: step ${day}`, { "src/a": `${day}\n` });
  await sync();
  expect(note("k-1").text).toMatch(/12 commits, \+12 −11[^]*> \[!example\]- 4 more commits/);
  expect(note("k-1").facts.commits).toBeUndefined();
  expect(note("k-1").text).toContain('"v":2');
});

test("a person's ruling on a tie outlasts syncs, with git and without", async () => {
  const { sync, ask, run, ties, folder, refunds, moved } = shopProject();
  await sync();
  const source = ["--source", `beads:${folder}`];
  expect(await ask("tie", "k-1", moved.slice(0, 7), ...source)).toMatchObject({ shown: true });
  expect(await ask("tie", "k-1", refunds, "--remove")).toMatchObject({ shown: false });
  for (const flags of [["--no-git"], []]) {
    await sync(...flags);
    expect(ties("k-1")).toEqual([[moved, "added"]]);
  }
  await ask("tie", "k-1", refunds, ...source);
  expect(ties("k-1").map(([hash]) => hash)).toEqual([refunds, moved]);
  expect((await run("tie", "k-1", "abcdef0", ...source)).stderr).toContain("has no commit");
  expect((await run("tie", "k-2", moved, "--remove")).stderr).toContain("lists no commit");
});

test("a tracker that lies in no repository takes the one that is named", async () => {
  const { commit, folder, syncFrom, ties, note } = gitProject("json");
  const named = commit(2, "Finish task 4", { a: "1" });
  const recorded = commit(3, "Unnamed", { "lib/b": "1\n2\n" });
  const file = join(scratchFolder(), "tasks.json");
  const commits = [{ hash: recorded, subject: "Unnamed" }];
  const task = { id: "4", title: "Refunds", state: "completed", createdAt: onDay(1), commits };
  writeFileSync(file, JSON.stringify({ version: 1, tasks: [task] }));
  await syncFrom(file, "--repo", folder);
  expect(ties("4")).toEqual([
    [named, "named"],
    [recorded, undefined],
  ]);
  expect(note("4").text).toMatch(/1 file, \+2 −0 · _the tracker records it_/);
});

test("a sweep finds work that was closed with no sign of a change", async () => {
  const { commit, sync, ask } = gitProject();
  const tasks = (upTo: number) =>
    beads(
      ...[1, 2, 3, 4, 5, 6].map((n) => issue(`k-${n}`, `Part ${n}`, n <= upTo ? n + 1 : undefined)),
    );
  commit(1, "Start", tasks(0));
  for (let n = 1; n < 6; n++) commit(n + 1, `k-${n}: do it`, { ...tasks(n), a: `${n}` });
  commit(7, "Save", tasks(6));
  await sync();
  const { observations } = (await ask("sweep", "--dry-run")).sources[0];
  for (const id of ["no-commit", "no-change"])
    expect(observations.find(({ check }) => check === id).tasks).toMatchObject([
      { id: "beads/k-6" },
    ]);
});

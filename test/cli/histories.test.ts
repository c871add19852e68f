import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { annals, scratchFolder } from "../support/command";
import { filesIn, modificationTimes } from "../support/disk";
import { brokenLinks } from "../support/links";
import { hasShared, sharedPath } from "../support/shared";

const files = [
  ...["large", "rust", "mixed", "small"].map((name) => `beads-${name}.jsonl`),
  "taskmaster-tagged.json",
  "taskmaster-legacy.json",
  "backlog.tar.gz",
];

function unpacked(path: string) {
  if (!path.endsWith(".tar.gz")) return path;
  const folder = scratchFolder();
  execFileSync("tar", ["-xzf", path, "-C", folder]);
  return folder;
}

describe.skipIf(!hasShared).each(files)("the real history %s", (file) => {
  it("syncs to the counts of its index, with every link resolving and nothing left to write", async () => {
    const { histories } = JSON.parse(readFileSync(sharedPath("histories", "index.json"), "utf8"));
    const { figures, tracker } = histories.find(
      (history: { file: string }) => history.file === file,
    );
    const vault = scratchFolder();
    const sync = [
      "sync",
      "--vault",
      vault,
      "--source",
      `${tracker}:${unpacked(sharedPath("histories", file))}`,
      "--json",
    ];

    const first = await annals(sync);
    const [{ tasks, selected }] = first.json().sources;
    expect([first.code, tasks, selected.roots, selected.tasksInTrees]).toEqual([
      0,
      figures.tasks,
      figures.completedRoots,
      figures.tasksInCompletedTrees,
    ]);
    const notes = filesIn(vault);
    expect(notes.size).toBe(selected.tasksInTrees + selected.linkedTasks);
    expect(brokenLinks(notes)).toEqual([]);
    const { roots: queue } = (await annals(["pending", "--vault", vault, "--json"])).json();
    const trees = queue.filter(({ reasons }) => reasons.some((why) => /subtask/.test(why)));
    const report = await annals(["report", "--period", "2000..2100", "--vault", vault, "--json"]);
    const dropped = report
      .json()
      .notShipped.filter(({ path }) => notes.get(path).includes("## Subtasks"));
    expect(trees.length + dropped.length).toBe(figures.completedRootsWithSubtasks);

    const times = modificationTimes(vault);
    expect((await annals(sync)).code).toBe(0);
    expect(modificationTimes(vault)).toEqual(times);
  });
});

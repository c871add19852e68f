import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { annals, scratchFolder } from "../support/command";
import { filesIn, modificationTimes } from "../support/disk";
import { brokenLinks } from "../support/links";
import { hasShared, sharedPath } from "../support/shared";

describe.skipIf(!hasShared).each(["large", "rust", "mixed", "small"])(
  "the real Beads history %s",
  (name) => {
    it("syncs to the counts of its index, with every link resolving and nothing left to write", async () => {
      const file = `beads-${name}.jsonl`;
      const { histories } = JSON.parse(readFileSync(sharedPath("histories", "index.json"), "utf8"));
      const { figures } = histories.find((history: { file: string }) => history.file === file);
      const vault = scratchFolder();
      const sync = [
        "sync",
        "--vault",
        vault,
        "--source",
        `beads:${sharedPath("histories", file)}`,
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
      expect((await annals(["pending", "--vault", vault, "--json"])).json().roots).toHaveLength(
        figures.completedRootsWithSubtasks,
      );

      const times = modificationTimes(vault);
      expect((await annals(sync)).code).toBe(0);
      expect(modificationTimes(vault)).toEqual(times);
    });
  },
);

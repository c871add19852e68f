import { expect, it } from "vitest";
import { describeSweep } from "../../src/oversight/sweep/report";
import { sweep } from "../../src/oversight/sweep/sweep";
import { VaultModel } from "../../src/vault/model";
import { vaultWith } from "../cli/configured-vault";
import { filesIn } from "../support/disk";
import { finished, notesOf, now } from "../support/planted-history";

const undated = finished("u", 240, { completedAt: undefined });

it("shows the day of a task's last edit in no note, report, page or export", async () => {
  const done = { title: "Fence", status: "done", updatedAt: "2026-01-08T12:00:00Z" };
  const tasks = [{ id: 1, ...done, subtasks: [{ id: 1, title: "Posts", status: "done" }] }];
  const vault = vaultWith({ ".obsidian/app.json": {}, "tasks.json": { tasks } });
  let shown = "";
  for (const line of [
    "sync --source taskmaster:tasks.json --pages",
    "sweep",
    "sweep --json",
    "pending --json",
    "search Fence --json",
    "export master/1 --out task.html",
  ]) {
    const { code, stdout } = await vault.run(...line.split(" "));
    expect([line, code]).toEqual([line, 0]);
    shown += stdout;
  }
  for (const [path, text] of filesIn(vault.root))
    if (path !== "tasks.json") shown += text.replace(/^<!-- annals:facts.*/m, "");
  expect(shown).toContain("Examined: 2 tasks completed at an unknown time, and 0 open");
  expect(shown).not.toMatch(/2026-01-0|2026-W02|Jan(?:uary)? 2026/);
});

it("keeps a sweep's dates to the tasks that have them", async () => {
  const clock = { now: () => now, sleep: async () => {} };
  const sweeps = await sweep(new VaultModel(notesOf([finished("d", 1), undated])), clock);
  expect(describeSweep(sweeps[0]!, "UTC")).toContain(
    "1 task completed on 2026-03-02, 1 task completed at an unknown time, and",
  );
});

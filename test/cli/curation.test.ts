import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { scratchFolder } from "../support/command";
import { filesIn } from "../support/disk";
import { beads, gitProject, issue, shopProject } from "../support/git-project";

const idsOf = (tasks: { id: string }[]) => tasks.map(({ id }) => id);

test("a range of tags has the work that they released, and the commits that no task accounts for", async () => {
  const { ask, run, sync, commit, git, folder, vault } = shopProject();
  const tasks = [
    issue("k-1", "Refund single lines", 3),
    issue("k-2", "Add tax", 5),
    issue("k-3", "Ring the bank", 7),
  ];
  commit(7, "Save the tracker", beads(...tasks));
  commit(8, "Speed up the cart", { "src/fast.js": "go();\n" });
  git("tag", "v1.2.0");
  await sync();
  const note = () => filesIn(vault).get("Task Annals/_Reports/v1.0.0 to v1.2.0.md");
  const report = await ask("report", "--range", "v1.0.0..v1.2.0", "--repo", folder);
  expect(idsOf(report.shipped).sort()).toEqual(["beads/k-2", "beads/k-3"]);
  expect(report.commitsWithoutTask.map(({ subject }) => subject)).toEqual([
    "Speed up the cart",
    "Tidy up",
  ]);

  // A device without the repository keeps what this one has recorded.
  await ask("mark", "k-2", "--outcome", "dropped", "--note", "The law changed.");
  expect(note()).toMatch(/Ring the bank[^]*Add tax.*The law changed[^]*Speed up the cart/);
  const again = await ask("report", "--range", "v1.0.0..v1.2.0");
  expect([idsOf(again.shipped), idsOf(again.notShipped)]).toEqual([["beads/k-3"], ["beads/k-2"]]);

  const typo = await run("report", "--range", "v1.0.0..v1.2.1", "--repo", folder);
  expect([typo.code, typo.stderr]).toEqual([2, expect.stringContaining('Did you mean "v1.2.0"?')]);
});

test("--out writes a file and no note, and replaces neither a file nor a note unasked", async () => {
  const { ask, run, sync, note, vault } = shopProject();
  await sync();
  const out = join(scratchFolder(), "march.md");
  const write = (...flags: string[]) => run("report", "--period", "2026-03", ...flags);
  expect((await ask("report", "--period", "2026-03", "--out", out)).path).toBeNull();
  expect(readFileSync(out, "utf8")).toMatch(/^# 2026-03\n[^]*Charge VAT/);
  expect((await write("--out", out)).stderr).toContain("--force");
  expect((await write("--out", join(vault, note("k-1").path), "--force")).stderr).toContain(
    "It is a note",
  );
  expect((await write("--out", "march.pdf")).code).toBe(2);
});

test("finished work under an open epic is counted, and becomes roots once epics only group", async () => {
  const { ask, run, sync, commit, folder } = gitProject();
  const child = { dependencies: [{ depends_on_id: "k-1", type: "parent-child" }] };
  const tasks = (closedOn?: number) =>
    beads(
      issue("k-1", "Checkout", closedOn, { issue_type: "epic" }),
      issue("k-2", "Add tax", 3, child),
      issue("k-3", "Add tips", 4, child),
    );
  commit(4, "Start", tasks());
  expect((await run("sync", "--source", `beads:${folder}`)).stdout).toContain(
    "2 finished tasks lie under a parent that is still open",
  );
  expect(await sync("--group-type", "Epic")).toMatchObject({
    underOpenRoots: 0,
    selected: { roots: 2, linkedTasks: 1 },
  });
  commit(5, "Close", tasks(5));
  await sync("--group-type", "epic");
  expect(idsOf((await ask("report", "--period", "2026-03")).shipped).sort()).toEqual([
    "beads/k-2",
    "beads/k-3",
  ]);
  expect((await sync("--group-type", "epci", "--dry-run")).warnings.join()).toContain(
    'Did you mean "epic"?',
  );
});

test("pending --dismiss takes off the queue only what a filter names", async () => {
  const { ask, run, sync } = shopProject();
  await sync();
  expect((await run("pending", "--all", "--dismiss")).code).toBe(2);
  expect((await ask("pending", "--all", "--release", "v1.0.0", "--dismiss")).dismissed).toEqual([
    "beads/k-1",
  ]);
  expect(idsOf((await ask("pending", "--all")).roots)).toEqual(["beads/k-2"]);
});

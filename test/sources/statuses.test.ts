import { expect, it } from "vitest";
import type { StatusMap } from "../../src/sources/statuses";
import { connect } from "../../src/sync/connection";
import { settingsIn, vaultWith } from "../cli/configured-vault";
import { filesIn } from "../support/disk";
import { folderWith, openSource, watchedPorts } from "../support/source-ports";
import { stages } from "../support/trackers";

const mapped = (kind: string, where: string, statuses: StatusMap) =>
  connect({ name: "shop", kind, where, statuses, folder: "" }, watchedPorts().ports).source;

it.each(Object.keys(stages))("a status map overrules the source %s", async (name) => {
  const [kind, { where }] = [name.split(" ")[0]!, await stages[name]!()];
  const plain = Object.values(await openSource(kind, where).facts());
  const [open, done] = ["open", "completed"].map((state) =>
    plain.find((one) => one.state === state)!,
  );
  const source = mapped(kind, where, {
    [open!.status.toUpperCase()]: "completed",
    [done!.status]: "cancelled",
  });
  const reading = await source.read({ depth: "full" });
  const factsOf = (id: string) => reading.tasks.find(({ facts }) => facts.id === id)!.facts;
  expect([factsOf(open!.id).state, factsOf(done!.id).state]).toEqual(["completed", "cancelled"]);
  expect(factsOf(done!.id).completedAt).toBeUndefined();
  expect(await source.read({ depth: "poll" })).toBe(reading);
});

it("ends the warning about a status, counts it in the check, and points out a slip", async () => {
  const tasks = [{ id: 1, status: "shipped" }];
  const where = folderWith({ "tasks.json": { tasks } });
  expect(await mapped("taskmaster", where, { Shipped: "completed", Gone: "open" }).check()).toBe(
    "Found 1 task, 1 of them completed.",
  );
  expect(await mapped("taskmaster", where, { Shiped: "completed" }).check()).toContain(
    'No task has the status "Shiped". Did you mean "shipped"?',
  );
});

it("comes from the settings, with the command's flags on top", async () => {
  const file = (id: number, status: string) =>
    `---\nid: task-${id}\ntitle: Is ${status}\nstatus: ${status}\n---\n## Final Summary\nAll went well.`;
  const statuses = { Verworfen: "cancelled", Fertig: "open" };
  const vault = vaultWith({
    [settingsIn(".obsidian")]: { sources: [{ name: "y", kind: "backlog", where: ".", statuses }] },
    ".backlog/config.yml": "statuses: [To Do, Fertig, Verworfen]",
    ".backlog/tasks/task-1.md": file(1, "Fertig"),
    ".backlog/tasks/task-2.md": file(2, "Verworfen"),
  });
  const wrong = await vault.run("sync", "--map-status", "Fertig=yes");
  expect(wrong).toMatchObject({ code: 2, stderr: expect.stringContaining("Shipped=completed") });
  const run = await vault.run("sync", "--no-git", "--map-status", "fertig = Completed", "--json");
  expect(run.json().sources).toMatchObject([{ counts: { created: 1 }, warnings: [] }]);
  expect(filesIn(vault.root).get(vault.find("Is Fertig"))).toMatch(/> .*All went well/);
});

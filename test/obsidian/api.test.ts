import { expect, it } from "vitest";
import { openVault, type TestVault } from "../host/driver";
import { closedIssue } from "../support/beads";
import { expectDiscreet, linkingText, reflectionFiles } from "../support/reflections";
import { asExport, beadsVault, exportPath } from "./history/history-vault";
import { answerTo, noteOf, statusIs } from "./synced-vault";

const call = (vault: TestVault, code: string) =>
  vault.page.evaluate<any>(`host.plugin.api.${code}`);

const finished = (id: string, at = new Date(Date.now() + 3_600_000).toISOString(), more = {}) =>
  closedIssue(id, { created_at: "2020-01-01T00:00:00Z", closed_at: at, updated_at: at, ...more });

const subtaskOf = (id: string) => ({ dependencies: [{ depends_on_id: id, type: "parent-child" }] });

it("copies an address that opens the task wherever its note moves, and does nothing else", async () => {
  const id = "x (1) & ü?";
  const vault = await beadsVault(
    asExport([finished(id, undefined, { title: "Odd" }), finished("x-20")]),
  );
  await vault.page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  const follow = (address: string) =>
    vault.page.evaluate(`host.app.workspace.openAddress(${JSON.stringify(address)})`);
  const path = await noteOf(vault, "Odd");
  await vault.open(path);
  await answerTo(vault, "copy-task-address");
  const address = await vault.page.evaluate(() => navigator.clipboard.readText());
  expect(address).toBe("obsidian://task-annals?vault=Vault&task=b%2Fx%20%281%29%20%26%20%C3%BC%3F");

  await vault.open(await noteOf(vault, "x-20"));
  await vault.rename(path, "Elsewhere/Mine.md");
  await follow(address);
  await expect.poll(vault.activePath).toBe("Elsewhere/Mine.md");

  const before = await vault.files();
  const asking = (query: string) => () => follow(`obsidian://task-annals?${query}`);
  expect(await answerTo(vault, asking("task=b%2Fx-2"))).toMatch(
    /^No note in this vault has the id "b\/x-2"/,
  );
  expect(await answerTo(vault, asking("task=..%2FNew%0Anote.md"))).toContain('"../New note.md"');
  expect(await answerTo(vault, asking("file=Elsewhere"))).toMatch(/^This address names no task/);
  expect(await answerTo(vault, asking(`task=${"x".repeat(5000)}`))).toMatch(
    /^This address names no task/,
  );
  await expect.poll(vault.files).toEqual(before);
});

it("gives other plugins tasks and completed roots, and refuses a filter that it cannot use", async () => {
  const vault = await beadsVault(
    asExport([
      finished("x-1", "2020-01-03T00:00:00Z", { assignee: "Builder" }),
      finished("x-2", "2020-01-02T00:00:00Z", subtaskOf("x-1")),
      finished("x-3", "2020-02-01T00:00:00Z"),
    ]),
  );
  await expect.poll(() => call(vault, "completedRoots()")).toHaveLength(2);
  await expect
    .poll(() => call(vault, `completedRoots({ to: "2020-01-31", team: undefined })`))
    .toEqual([
      {
        id: "b/x-1",
        title: "Task x-1",
        status: "closed",
        state: "completed",
        path: await noteOf(vault, "x-1"),
        address: "obsidian://task-annals?vault=Vault&task=b%2Fx-1",
        assignee: "Builder",
        createdAt: "2020-01-01T00:00:00.000Z",
        completedAt: "2020-01-03T00:00:00.000Z",
        subtaskIds: ["b/x-2"],
        cycleMillis: 2 * 86_400_000,
        narrative: { state: "pending", text: "" },
      },
    ]);
  await expect
    .poll(() => call(vault, `task("x-2")`))
    .toMatchObject({ id: "b/x-2", parentId: "b/x-1" });
  await expect.poll(() => call(vault, `task("b/x")`)).toBeUndefined();
  await expect(call(vault, `completedRoots({ from: "March" })`)).rejects.toThrow(/"from" cannot/);
  await expect(call(vault, `completedRoots({ owner: "me" })`)).rejects.toThrow(/"owner" cannot/);
});

it("tells of a newly completed root once, and not of what a first sync brings", async () => {
  const issues = [finished("x-old", "2020-02-01T00:00:00Z"), finished("x-first")];
  const vault = await beadsVault(asExport(issues));
  const listen = (listener: TestVault) =>
    call(listener, "onRootCompleted(({ id }) => (window.heard ??= []).push(id)) && 0");
  const heard = (listener: TestVault) => listener.page.evaluate("window.heard");
  const isWatching = (listener: TestVault) =>
    expect
      .poll(() => listener.page.evaluate(`host.app.loadLocalStorage("task-annals:completions:b")`))
      .toBeTruthy();
  const syncWith = async (...more: ReturnType<typeof finished>[]) => {
    issues.push(...more);
    await vault.write(exportPath, asExport(issues));
    await answerTo(vault, "sync-now");
  };
  await listen(vault);
  await isWatching(vault);
  const notes = async () =>
    Object.entries(await vault.files()).filter(([path]) => path.endsWith(".md"));
  const teammate = await openVault({ files: Object.fromEntries(await notes()) });
  await listen(teammate);
  await isWatching(teammate);

  const late = finished("x-backfilled", "2020-03-01T00:00:00Z");
  await syncWith(finished("x-new"), finished("x-sub", undefined, subtaskOf("x-new")), late);
  await expect.poll(() => heard(vault)).toEqual(["b/x-new"]);
  for (const [path, text] of await notes()) await teammate.write(path, text);
  await expect.poll(() => heard(teammate)).toEqual(["b/x-new"]);

  await vault.remove(await noteOf(vault, "x-new"));
  await vault.reload();
  await listen(vault);
  await statusIs(vault, /synced/);
  await syncWith(finished("x-next"));
  await expect.poll(() => heard(vault)).toEqual(["b/x-next"]);
});

it("gives other plugins no word of a reflection that a narrative links to", async () => {
  const vault = await beadsVault(asExport([finished("x-1")]));
  for (const [path, text] of Object.entries(reflectionFiles)) await vault.write(path, text);
  const path = await noteOf(vault, "x-1");
  await vault.write(
    path,
    (await vault.read(path)).replace("## Narrative\n", `$&\n${linkingText}\n`),
  );
  const answer = async () => JSON.stringify(await call(vault, "completedRoots()"));
  await expect.poll(answer).toContain("The ferry ran");
  expectDiscreet(await answer());
});

import { expect, it } from "vitest";
import { closedIssue } from "../../support/beads";
import { statusIs } from "../synced-vault";
import { asExport, beadsVault, openHistory } from "./history-vault";

it("shows work done late on 31 December under the same day on every device", async () => {
  const notes = [];
  for (const timeZone of ["Etc/GMT+8", "Etc/GMT-13"]) {
    const vault = await beadsVault(asExport([closedIssue("x")]), { timeZone });
    const history = await openHistory(vault);
    await expect.poll(() => history.rows.innerText()).toMatch(/31 Dec/);
    notes.push(await vault.read("Task Annals/b/Task x (x).md"));
  }
  expect(notes[0]).toContain("completed_at: 2026-12-31T23:30:00Z");
  expect(notes[1]).toBe(notes[0]);
});

it.each<[string, () => void]>([
  ["missing", () => void Object.defineProperty(window, "indexedDB", { value: undefined })],
  [
    "full",
    () => {
      IDBObjectStore.prototype.put = () => {
        throw new DOMException("Full", "QuotaExceededError");
      };
    },
  ],
])("lists the same history when IndexedDB is %s", async (_, beforeStart) => {
  const vault = await beadsVault(asExport([closedIssue("x"), closedIssue("y")]), { beforeStart });
  await vault.reload();
  const history = await openHistory(vault);
  await expect.poll(async () => (await history.titles()).sort()).toEqual(["Task x", "Task y"]);
});

it("shows each of two open vaults its own tasks, though their notes have the same paths", async () => {
  const withReason = (close_reason: string) => asExport([closedIssue("x", { close_reason })]);
  const first = await beadsVault(withReason("In vault one."));
  const second = await beadsVault(withReason("In vault two."), { beside: first });
  for (const [vault, own] of [
    [first, "In vault one."],
    [second, "In vault two."],
  ] as const) {
    await vault.reload();
    await statusIs(vault, /synced/);
    const history = await openHistory(vault);
    await expect.poll(() => history.rows.allInnerTexts()).toEqual([expect.stringContaining(own)]);
  }
});

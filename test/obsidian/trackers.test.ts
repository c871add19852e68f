import { expect, test } from "vitest";
import { sourceKind } from "../../src/sources/kinds";
import { openVault } from "../host/driver";
import { annals, scratchFolder } from "../support/command";
import { filesIn } from "../support/disk";
import { stages } from "../support/trackers";
import { answerTo } from "./synced-vault";

const taskNotesIn = (files: Record<string, string>) =>
  Object.fromEntries(Object.entries(files).filter(([, text]) => /^annals_id:/m.test(text)));

async function notesOfCommand(kind: string, where: string) {
  const folder = scratchFolder();
  const env = {
    GITHUB_TOKEN: "",
    PAPERCLIP_API_KEY: "",
    ANNALS_JSON_TOKEN: "",
    JIRA_API_TOKEN: "",
    TODOIST_API_TOKEN: "",
  };
  const { code } = await annals(["sync", "--vault", folder, "--source", `${kind}:${where}`], {
    env,
  });
  expect(code).toBe(0);
  const notes = taskNotesIn(Object.fromEntries(filesIn(folder)));
  expect(Object.keys(notes)).toHaveLength(3);
  return notes;
}

async function addSource(
  vault: Awaited<ReturnType<typeof openVault>>,
  kind: string,
  where: string,
) {
  await vault.openSettings();
  await vault.click("Add a source");
  await vault.dialog.getByLabel("Tracker").selectOption(kind);
  await vault.dialog.getByPlaceholder(sourceKind(kind).address.example).fill(where);
  await vault.click("Test connection");
  await vault.dialog.locator('[data-tone="good"]').waitFor();
  await vault.screenshots(`source-${kind}`);
  await vault.click("Add source");
  await vault.dialog.getByText(/notes will be created/).waitFor();
  await answerTo(vault, () => vault.click("Start syncing"));
}

test.each([
  "backlog",
  "taskmaster",
  "json at a web address",
  "github",
  "paperclip",
  "jira",
  "todoist",
  "csv",
])("writes the same notes as the command from %s", async (name) => {
  const [kind, { where }] = [name.split(" ")[0]!, await stages[name]!()];
  const vault = await openVault({ desktop: { home: scratchFolder() } });
  await addSource(vault, kind, where);
  await expect
    .poll(async () => taskNotesIn(await vault.files()))
    .toEqual(await notesOfCommand(kind, where));
});

test("reads a Backlog.md folder that lies hidden inside the vault", async () => {
  const { where } = await stages.backlog!();
  const files = Object.fromEntries([...filesIn(where)].map(([path, text]) => [`.${path}`, text]));
  const vault = await openVault({ files });
  await addSource(vault, "backlog", ".");
  await expect
    .poll(async () => taskNotesIn(await vault.files()))
    .toEqual(await notesOfCommand("backlog", where));
});

test("asks for a table's columns and its order of dates, and keeps them in the settings", async () => {
  const vault = await openVault({ files: { "werk.csv": "Wat;Klaar\nDeur;03/04/2026 10:00\n" } });
  const field = (label: string) => vault.dialog.getByLabel(label, { exact: true });
  const answer = () => vault.dialog.getByRole("status").innerText();
  await vault.openSettings();
  await vault.click("Add a source");
  await field("Tracker").selectOption("csv");
  await field("Path").fill("werk.csv");
  await vault.click("Test connection");
  await expect.poll(answer).toContain('Its columns are "Wat" and "Klaar"');
  await field("Columns").fill("title = Wat\ncompleted = Klaar");
  await vault.click("Test connection");
  await expect.poll(answer).toContain("whether the day or the month comes first");
  await vault.screenshots("source-csv-columns");
  await field("Order of dates").selectOption("day-first");
  await field("Time zone").fill("Europe/Lisbon");
  await vault.click("Add source");
  await vault.dialog.getByText(/will be created/).waitFor();
  await answerTo(vault, () => vault.click("Start syncing"));
  await expect
    .poll(async () => Object.values(taskNotesIn(await vault.files())))
    .toEqual([expect.stringContaining("completed_at: 2026-04-03T09:00:00Z")]);
});

import { expect } from "vitest";
import { openVault, type TestVault, type VaultOptions } from "../../host/driver";
import { statusIs, syncedVault } from "../synced-vault";

export const exportPath = ".beads/issues.jsonl";
export const asExport = (issues: object[]) =>
  issues.map((one) => `${JSON.stringify(one)}\n`).join("");

/** A vault that has synced a Beads export which lies within it. */
export async function beadsVault(jsonl: string, options: VaultOptions = {}) {
  const vault = await openVault({
    settings: { intervalSeconds: 3600, sources: [{ name: "b", kind: "beads", where: exportPath }] },
    localStorage: { "task-annals:approved:b": "yes" },
    ...options,
    files: { [exportPath]: jsonl, ...options.files },
  });
  await statusIs(vault, /synced|problem/);
  return vault;
}

/** What a teammate has: the notes, and no source. */
export async function notesOf(synced: TestVault, options: VaultOptions = {}) {
  const notes = Object.entries(await synced.files()).filter(([path]) => path.endsWith(".md"));
  await synced.page.close();
  return openVault({ ...options, files: { ...Object.fromEntries(notes), ...options.files } });
}

export const sampleNotes = async (options: VaultOptions = {}) =>
  notesOf((await syncedVault()).vault, options);

export async function openHistory(vault: TestVault) {
  await vault.run("open-history");
  const { view } = vault;
  const section = (title: string) =>
    view.locator(".annals-section", { has: vault.page.getByRole("heading", { name: title }) });
  return {
    view,
    section,
    rows: view.locator(".annals-entry"),
    titles: () => view.locator(".annals-entry-title").allTextContents(),
    tallyIs: (text: RegExp) =>
      expect.poll(() => view.locator(".annals-history-tally").textContent()).toMatch(text),
    choose: (menu: string, label: string) =>
      view.getByLabel(menu, { exact: true }).selectOption({ label }),
    press: (name: string) => view.getByRole("button", { name, exact: true }).click(),
    async table(title: string) {
      await section(title).getByText("Table").click();
      await section(title).locator("tbody").waitFor();
      return section(title)
        .locator("tbody tr")
        .evaluateAll((rows) => rows.map((row) => [...row.children].map((td) => td.textContent)));
    },
  };
}

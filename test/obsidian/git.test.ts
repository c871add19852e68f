import { join } from "node:path";
import { expect, test } from "vitest";
import { openVault } from "../host/driver";
import { scratchFolder } from "../support/command";
import { beads, issue, shopProject } from "../support/git-project";
import { answerTo, noteOf, statusIs } from "./synced-vault";

async function shopVault() {
  const home = scratchFolder();
  const project = shopProject(join(home, "shop"));
  const vault = await openVault({
    settings: {
      intervalSeconds: 3600,
      sweepHours: 0,
      sources: [{ name: "beads", kind: "beads", where: "~/shop" }],
    },
    localStorage: { "task-annals:approved:beads": "yes" },
    desktop: { home },
  });
  await statusIs(vault, /synced/);
  return { vault, project, path: await noteOf(vault, "Refund single lines") };
}

test("the plugin writes the command's notes, and gives its answer to why", async () => {
  const { vault, project, path } = await shopVault();
  await project.sync();
  const { text } = project.note("k-1");
  await expect.poll(() => vault.read(path)).toBe(text);

  const { tasks } = await project.ask("why", "src/basket.js");
  const links = () => vault.dialog.locator(".annals-rows a").allTextContents();
  const ask = async (place: string) => {
    await vault.dialog.getByLabel("Path").fill(place);
    await vault.page.keyboard.press("Enter");
  };
  await vault.run("why");
  await ask("src/basket.js");
  await expect.poll(links).toEqual(tasks.map(({ title }) => title));
  await vault.screenshots("why");
  await ask("src/basket.js:4");
  await expect.poll(links).toEqual(["Refund single lines"]);

  await vault.reload({ desktop: false });
  await vault.run("why");
  await ask("src/basket.js");
  await expect.poll(links).toEqual(tasks.map(({ title }) => title));
  await vault.dialog.getByText("from the notes alone").waitFor();
});

test("the desk shows a commit's message as text, and its diff on request", async () => {
  const { vault, path } = await shopVault();
  await vault.open(path);
  await vault.screenshots("note-commits");
  await vault.run("write-narrative");
  await vault.dialog.getByText("Whole orders were <b>too</b> coarse.").waitFor();
  await vault.dialog.getByText("Diff of 1 file").click();
  await vault.dialog.getByText("+refund();").waitFor();
  await vault.screenshots("desk-commit");
});

test("a person ties and removes a commit", async () => {
  const { vault, project, path } = await shopVault();
  await vault.open(path);
  await vault.run("tie-commit");
  await vault.dialog.getByLabel("Commit").fill(project.moved);
  await vault.page.keyboard.press("Enter");
  await expect.poll(() => vault.read(path)).toContain("tied by hand");
  await vault.run("untie-commit");
  await answerTo(vault, () =>
    vault.page.locator(".suggestion-item").filter({ hasText: "refund one line" }).click(),
  );
  await expect.poll(() => vault.read(path)).not.toContain(project.refunds.slice(0, 8));
});

test("History filters by release and by path", async () => {
  const { vault } = await shopVault();
  await vault.run("open-history");
  const shown = async () =>
    (await vault.page.locator(".annals-history").innerText()).match(/Refund single lines|Add tax/g);
  await vault.page.getByLabel("Release").selectOption("v1.0.0");
  await expect.poll(shown).toEqual(["Refund single lines"]);
  await vault.screenshots("history-release");
  await vault.page.getByLabel("Release").selectOption("");
  await vault.page.getByLabel("Path").fill("docs/");
  await expect.poll(shown).toEqual(["Add tax"]);
});

test("Recover shows what it would bring back, and writes only when told to", async () => {
  const { vault, project } = await shopVault();
  const kept = [issue("k-1", "Refund single lines", 3), issue("k-2", "Add tax", 5)];
  project.commit(7, "Save", beads(...kept, issue("k-3", "Print receipts", 7)));
  project.commit(8, "Compact", beads(...kept));
  await vault.openSettings();
  await vault.screenshots("settings-recover");
  await vault.page.getByRole("button", { name: "Recover" }).click();
  await vault.dialog.getByText("Print receipts").waitFor();
  await vault.screenshots("recover");
  await expect.poll(() => noteOf(vault, "Print receipts")).toBeUndefined();
  await vault.dialog.getByRole("button", { name: "Recover" }).click();
  await expect.poll(() => noteOf(vault, "Print receipts")).toBeDefined();
});

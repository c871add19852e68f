import { expect, test } from "vitest";
import { openVault } from "../../host/driver";
import { deviceModel } from "../../support/device-model";
import { startModelEndpoint } from "../../support/model-endpoint";
import { answerTo, approved, noteOf, rootTitle, subtaskTitle, syncedVault } from "../synced-vault";
import { openTab, panel, press, tab, writesTo } from "./desk-vault";

test("every tab of an empty vault says what it is for, and the arrow keys move between them", async () => {
  const vault = await openVault();
  await vault.run("open-desk");
  await panel(vault).getByText("no task notes yet").waitFor();
  await tab(vault, "Queue").focus();
  for (const text of [
    "No alerts",
    "no task notes yet",
    "No sweep has run",
    "Finds tasks",
    "No reflections",
  ]) {
    await vault.page.keyboard.press("ArrowRight");
    await panel(vault).getByText(text).waitFor();
  }
  await expect.poll(vault.notes).toEqual([]);
});

test("a closed desk leaves no listener behind", async () => {
  const vault = await openVault();
  const listeners = "host.app.workspace.refs.size + host.app.vault.refs.size";
  // The first reading of the notes starts the plugin's own watch on the vault.
  await answerTo(vault, "sweep-now");
  const before = await vault.page.evaluate(listeners);
  await openTab(vault, "Search");
  await expect.poll(() => vault.page.evaluate(listeners)).not.toBe(before);
  await vault.page.evaluate("host.app.workspace.activeLeaf.detach()");
  await expect.poll(() => vault.page.evaluate(listeners)).toBe(before);
});

test("triage says why a task needs a look, and leads to its note", async () => {
  const { api, vault } = await syncedVault();
  await openTab(vault, "Triage");
  api.bounce(subtaskTitle, { actual: "A ticket can be signed twice" });
  await answerTo(vault, "sync-now");
  const row = panel(vault).getByRole("listitem").filter({ hasText: subtaskTitle });
  await row.getByText(/Sent back for rework/).waitFor();
  await vault.screenshots("desk-triage");

  const unnoted = "Fit bookings into the lanes";
  await expect.poll(() => noteOf(vault, unnoted)).toBeUndefined();
  await panel(vault).getByRole("listitem").filter({ hasText: unnoted }).getByRole("button").click();
  await vault.dialog.getByLabel("Reflection").fill("Lanes again.");
  await answerTo(vault, () => vault.click("Save reflection"));
  await expect
    .poll(async () => vault.read(await noteOf(vault, "_Reflections")))
    .toContain("deck/lanes.py:19");

  await row.getByRole("link").click();
  await expect.poll(vault.activePath).toContain(subtaskTitle);
});

test("a sweep on request shows its report, whose links lead to the tasks", async () => {
  const { vault } = await syncedVault();
  expect(await answerTo(vault, "sweep-now")).toMatch(/^Swept: \d+ observation/);
  await panel(vault).getByText("Examined:").waitFor();
  await vault.screenshots("desk-sweeps");
  const link = panel(vault).locator("a.internal-link").first();
  const target = await link.getAttribute("data-href");
  await link.click();
  await expect.poll(vault.activePath).toBe(`${target}.md`);
});

test("a reflection keeps its trail, warns of its folder, and is sent only on request", async () => {
  const { api, vault, root } = await syncedVault();
  const words = "The gate failed for want of a power cut in the test.";
  await vault.open(root, "reading");
  await vault.run("write-reflection");
  await vault.dialog.getByText(/Sharing or syncing their folder shares them/).waitFor();
  await vault.dialog.getByLabel("Reflection").fill(words);
  await vault.screenshots("desk-reflect");
  await vault.click("Close");
  await vault.run("write-reflection");
  await answerTo(vault, () => vault.click("Save reflection"));
  await expect
    .poll(async () => vault.read(await noteOf(vault, "_Reflections")))
    .toContain("## Evidence trail");

  await openTab(vault, "Reflections");
  await panel(vault).getByText("not sent").waitFor();
  await vault.screenshots("desk-reflections");
  expect(writesTo(api)).toEqual([]);
  await panel(vault).getByRole("button", { name: "Send to roboco" }).dblclick();
  await panel(vault).getByText("sent to the source").waitFor();
  expect(writesTo(api)).toHaveLength(1);
  expect(JSON.stringify(api.desk.journal)).toContain(words);
});

test("search is local until a button is pressed, and Ask leaves reflections out unless told", async () => {
  const { endpoint, requests } = await startModelEndpoint(["Tickets are signed [1]. <b>Bold</b>"]);
  const secret = "---\nannals_reflection: true\n---\nThe gate team is overworked.";
  const { api, vault } = await syncedVault({
    localStorage: { ...approved, ...deviceModel(endpoint) },
    files: { "Journal/Thought.md": secret },
  });
  await vault.run("search-history");
  await panel(vault).locator("input:focus").waitFor();
  await vault.page.keyboard.type("gate");
  await panel(vault).getByRole("link", { name: rootTitle }).waitFor();
  await panel(vault).getByText("Private reflection", { exact: true }).waitFor();
  await vault.screenshots("desk-search");
  expect([requests, writesTo(api)]).toEqual([[], []]);

  await press(vault, "Search roboco");
  await panel(vault).getByText("From the source").first().waitFor();
  await panel(vault).getByLabel("Search").fill("Is the gate team overworked?");
  await vault.page.keyboard.press("Control+Enter");
  await panel(vault).getByText("<b>Bold</b>").waitFor();
  await press(vault, "Search roboco");
  await panel(vault)
    .getByText(/from roboco/)
    .waitFor();
  await vault.screenshots("desk-ask");
  expect(JSON.stringify(requests)).not.toContain("team is overworked");
  await panel(vault)
    .getByLabel(/private reflections/)
    .check();
  await press(vault, "Ask");
  await expect.poll(() => JSON.stringify(requests)).toContain("team is overworked");
});

import { expect, test } from "vitest";
import { deviceModel } from "../../support/device-model";
import { startModelEndpoint } from "../../support/model-endpoint";
import { expectDiscreet, linkingText, reflectionFiles } from "../../support/reflections";
import { answerTo, approved, noteOf, rootTitle, statusIs, syncedVault } from "../synced-vault";
import { panel, press, queueTitles, tab, writesTo, writing } from "./desk-vault";

const story = "The gate now trusts a signature, not the network.";

async function atTheQueue(options: Parameters<typeof syncedVault>[0] = {}) {
  const synced = await syncedVault(options);
  const { vault } = synced;
  await vault.run("open-desk");
  await expect.poll(() => queueTitles(vault)).toContain(rootTitle);
  const choose = async (title: string) => {
    await vault.view.locator(".annals-queue-title", { hasText: title }).click();
    await writing(vault, title);
  };
  const field = vault.view.getByLabel("Narrative");
  return { ...synced, choose, field, titles: await queueTitles(vault) };
}

test("the whole queue is worked through from the keyboard, and a skipped root comes round again", async () => {
  const { api, vault, titles } = await atTheQueue();
  const { keyboard } = vault.page;
  const [skipped, needless, ...rest] = titles;
  expect(rest.length).toBeGreaterThan(0);
  await writing(vault, skipped);
  await keyboard.press("Alt+ArrowDown");
  await writing(vault, needless);
  for (const key of ["Tab", "Tab", "Tab", "Enter"]) await keyboard.press(key);
  for (const title of [...rest, skipped]) {
    await writing(vault, title);
    await keyboard.type(`On ${title}.`);
    await keyboard.press("Control+Enter");
  }
  await vault.view.getByText("Nothing waits for a narrative.").waitFor();
  await expect.poll(() => tab(vault, "Queue").textContent()).toBe("Queue");
  await vault.screenshots("desk-queue-empty");

  await expect
    .poll(async () => vault.read(await noteOf(vault, needless)))
    .toContain("narrative: not needed");
  for (const title of [...rest, skipped])
    await expect.poll(async () => vault.read(await noteOf(vault, title))).toContain(`On ${title}.`);
  expect(writesTo(api)).toEqual([]);
});

test("shows the evidence beside the text, and filters by project", async () => {
  const { vault, choose, titles } = await atTheQueue();
  await choose(rootTitle);
  const evidence = vault.view.getByRole("region", { name: "Evidence" });
  await vault.screenshots("desk-queue");
  for (const part of ["Tree", "Rework", "Findings", "Hand-off notes", "Timeline", "Commits"])
    await evidence.locator("summary", { hasText: part }).click();
  await evidence
    .getByText(/Sent back by .* in round 1/)
    .first()
    .waitFor();
  await vault.screenshots("desk-evidence");

  const projects = vault.view.getByLabel("Project");
  await projects.selectOption({ index: 1 });
  await expect.poll(async () => (await queueTitles(vault)).length).toBeLessThan(titles.length);
  const project = await projects.inputValue();
  const others = vault.view.locator(".annals-queue-list li", { hasNotText: project });
  await expect.poll(() => others.allTextContents()).toEqual([]);
});

test("unsaved text outlasts the view and the app, and is shared with the dialog", async () => {
  const { vault, root, choose, field } = await atTheQueue();
  await choose(rootTitle);
  await vault.page.keyboard.type(story);
  await vault.page.evaluate("host.app.workspace.activeLeaf.detach()");
  await vault.run("open-desk");
  await choose(rootTitle);
  await expect.poll(() => field.inputValue()).toBe(story);
  await vault.reload();
  await statusIs(vault, /synced/);
  await vault.run("open-desk");
  await choose(rootTitle);
  await expect.poll(() => field.inputValue()).toBe(story);

  await vault.openFileMenu(root);
  await vault.page.getByRole("menuitem", { name: "Write narrative" }).click();
  await expect.poll(() => vault.dialog.getByLabel("Narrative").inputValue()).toBe(story);
  await vault.dialog.getByLabel("Narrative").fill(`${story} It took two rounds.`);
  await vault.click("Close");
  await field.focus();
  await expect.poll(() => field.inputValue()).toBe(`${story} It took two rounds.`);
});

test("a stale root comes back with what changed, and is confirmed with one key", async () => {
  const { api, vault, root, choose, field } = await atTheQueue();
  await choose(rootTitle);
  await field.fill(story);
  await press(vault, "Save and next");
  await expect.poll(() => queueTitles(vault)).not.toContain(rootTitle);

  api.add({ title: "An afterthought", parent_task_id: api.task(rootTitle).id });
  await answerTo(vault, "sync-now");
  await choose(rootTitle);
  await panel(vault).getByText("Added: An afterthought").waitFor();
  await panel(vault).getByRole("button", { name: "Still accurate" }).waitFor();
  await vault.screenshots("desk-stale");
  await vault.page.keyboard.press("Control+Enter");
  await expect.poll(() => vault.read(root)).toContain("narrative: written");
  await expect.poll(() => vault.read(root)).toContain(story);
});

test("a draft comes on request with its doubts, and never replaces typed text", async () => {
  const drafted = "The gates were rewritten in src/made-up.ts.";
  const { endpoint, requests } = await startModelEndpoint([drafted, "A second try."]);
  const localStorage = { ...approved, ...deviceModel(endpoint) };
  const { vault, root, choose, field } = await atTheQueue({ localStorage });
  await choose(rootTitle);
  expect(requests).toEqual([]);
  await press(vault, "Draft");
  await panel(vault)
    .getByText(/does not contain the file/)
    .waitFor();
  await expect.poll(() => field.inputValue()).toBe(drafted);
  await vault.screenshots("desk-draft");

  await field.fill(story);
  await press(vault, "Draft again");
  await panel(vault).getByText("A second try.").waitFor();
  await expect.poll(() => field.inputValue()).toBe(story);
  await vault.screenshots("desk-draft-beside");

  await field.fill("A second try.");
  await press(vault, "Accept");
  await expect.poll(() => vault.read(root)).toContain("narrative: written");
  expect(requests).toHaveLength(2);
});

test("a draft's model is sent no link to a reflection", async () => {
  const { endpoint, requests } = await startModelEndpoint(["A draft."]);
  const localStorage = { ...approved, ...deviceModel(endpoint) };
  const { vault, root, choose } = await atTheQueue({ localStorage, files: reflectionFiles });
  await vault.write(root, (await vault.read(root)).replace("## Description\n", `$&${linkingText}`));
  await choose(rootTitle);
  await press(vault, "Draft");
  await expect.poll(() => requests.length).toBe(1);
  expectDiscreet(JSON.stringify(requests));
});

test("says how to set a model when a draft is asked for without one", async () => {
  const { vault } = await atTheQueue();
  await press(vault, "Draft");
  await panel(vault).getByText("No model is set").waitFor();
});

test("a narrative that arrives while one is typed neither moves the queue on nor is replaced unseen", async () => {
  const { vault, root, choose, field } = await atTheQueue();
  await choose(rootTitle);
  await vault.page.keyboard.type(story);
  const theirs = "A teammate got here first.";
  await vault.write(root, (await vault.read(root)).replace("## Narrative\n", `$&\n${theirs}\n`));
  await panel(vault).getByText(theirs).waitFor();
  await expect.poll(() => queueTitles(vault)).not.toContain(rootTitle);
  await expect.poll(() => field.inputValue()).toBe(story);

  await vault.page.keyboard.press("Control+Enter");
  await panel(vault).getByText("The narrative in the note changed").waitFor();
  await vault.later();
  await vault.page.keyboard.press("Control+Enter");
  await expect.poll(() => vault.read(root)).toContain(story);
  await expect.poll(() => vault.read(root)).toContain(theirs);
});

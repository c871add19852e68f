import { expect, test } from "vitest";
import { changeNarrative, type NarrativeChange } from "../../../src/notes/narrate";
import { answerTo, approved, noteOf, statusIs, syncedVault } from "../synced-vault";
import { openTab, panel, press, queueTitles, writing } from "./desk-vault";

const draft = { kind: "draft", text: "A model's words.", model: "stand-in" } as const;

/** At the queue, with every waiting root changed so. No time passes until `later`. */
async function queueOf(change?: NarrativeChange) {
  const localStorage = { ...approved, "task-annals:author": "Auditor" };
  const { api, vault } = await syncedVault({ localStorage });
  await vault.run("open-desk");
  await expect.poll(async () => (await queueTitles(vault)).length).toBeGreaterThan(2);
  const titles = await queueTitles(vault);
  const paths = await Promise.all(titles.map((title) => noteOf(vault, title)));
  await vault.page.evaluate("host.app.workspace.activeLeaf.detach()");
  for (const path of change ? paths : [])
    await vault.write(path, changeNarrative(await vault.read(path), change, path));
  await vault.run("open-desk");
  await writing(vault, titles[0]);
  await vault.stopClock();
  const texts = () => Promise.all(paths.map((path) => vault.read(path)));
  const before = await texts();
  /** Which notes have changed, once whatever was set going has ended. */
  const changed = async () => {
    await answerTo(vault, "sync-now");
    return (await texts()).flatMap((text, place) => (text === before[place] ? [] : place));
  };
  return { api, vault, titles, paths, before, changed, field: vault.view.getByLabel("Narrative") };
}

test.each([
  ["Accept", draft],
  ["Needs no narrative", undefined],
])("a double click on %s settles one root, and Undo restores its note", async (name, change) => {
  const { vault, titles, changed } = await queueOf(change);
  await press(vault, name);
  await writing(vault, titles[1]);
  await vault.clickAgain();
  await writing(vault, titles[1]);
  await expect.poll(changed).toEqual([0]);
  await vault.screenshots("desk-undo");

  await press(vault, "Undo");
  await writing(vault, titles[0]);
  await expect.poll(changed).toEqual([]);
  await expect.poll(() => queueTitles(vault)).toEqual(titles);
});

test("a second or a held Ctrl+Enter accepts nothing, a later one does, and Ctrl+Z goes back through them", async () => {
  const { vault, titles, changed } = await queueOf(draft);
  const { keyboard } = vault.page;
  await keyboard.press("Control+Enter");
  await writing(vault, titles[1]);
  await keyboard.press("Control+Enter");
  await expect.poll(changed).toEqual([0]);

  await vault.later();
  await keyboard.down("Control");
  await keyboard.down("Enter");
  await writing(vault, titles[2]);
  await vault.later();
  await keyboard.down("Enter");
  for (const key of ["Enter", "Control"]) await keyboard.up(key);
  await expect.poll(changed).toEqual([0, 1]);

  for (const title of [titles[1], titles[0]]) {
    await vault.later();
    await keyboard.press("Control+z");
    await writing(vault, title);
  }
  await expect.poll(changed).toEqual([]);
});

test("a second Ctrl+Enter in the dialog does not reach the desk below it", async () => {
  const { vault, paths, changed } = await queueOf(draft);
  await vault.openFileMenu(paths[1]);
  await vault.page.getByRole("menuitem", { name: "Write narrative" }).click();
  await vault.dialog.getByLabel("Narrative").waitFor();
  await vault.page.keyboard.press("Control+Enter");
  await vault.dialog.waitFor({ state: "detached" });
  await vault.page.keyboard.press("Control+Enter");
  await expect.poll(changed).toEqual([1]);
});

test("undoing a save returns the words to the box, and a stale narrative to its author", async () => {
  const { api, vault, titles, paths, field } = await queueOf();
  const theirs = { kind: "write", origin: "typed", text: "Sam's words.", by: "Sam" } as const;
  await vault.write(paths[0], changeNarrative(await vault.read(paths[0]), theirs, paths[0]));
  api.add({ title: "An afterthought", parent_task_id: api.task(titles[0]).id });
  await answerTo(vault, "sync-now");
  await panel(vault).getByText("Added: An afterthought").waitFor();
  const stale = await vault.read(paths[0]);
  expect(stale).toContain("narrative: stale\nnarrative_by: Sam");

  await field.fill("My own words.");
  await press(vault, "Save and next");
  await panel(vault).getByText("Look it over").waitFor();
  await vault.later();
  await press(vault, "Save and next");
  await writing(vault, titles[1]);
  await vault.page.keyboard.type("Begun");
  await vault.page.keyboard.press("Control+z");
  await expect.poll(() => field.inputValue()).not.toBe("Begun");
  await field.fill("Begun");
  await expect.poll(() => vault.read(paths[0])).toContain("narrative_by: Auditor");

  await press(vault, "Undo");
  await writing(vault, titles[0]);
  await expect
    .poll(async () => [await vault.read(paths[0]), await field.inputValue()])
    .toEqual([stale, "My own words."]);
  await press(vault, "Skip");
  await writing(vault, titles[1]);
  await expect.poll(() => field.inputValue()).toBe("Begun");
});

test("Undo follows a note that moved, and leaves one that was edited since", async () => {
  const { vault, titles, paths, before } = await queueOf(draft);
  for (const next of [titles[1], titles[2]]) {
    await vault.later();
    await press(vault, "Accept");
    await writing(vault, next);
  }
  const edited = (await vault.read(paths[1])).replace(draft.text, "$& And mine.");
  await vault.write(paths[1], edited);
  await vault.rename(paths[0], "Moved.md");
  await press(vault, "Undo");
  await panel(vault).getByText("has changed since, and stays as it is").waitFor();
  await expect.poll(() => vault.read(paths[1])).toBe(edited);

  await vault.later();
  await press(vault, "Undo");
  await writing(vault, titles[0]);
  await expect.poll(() => vault.read("Moved.md")).toBe(before[0]);
});

test("one gesture dismisses one alert, and Undo brings it back", async () => {
  const { api, vault } = await syncedVault();
  for (const title of ["Issue passes as signed tickets", "Sign each ticket"]) api.bounce(title);
  await answerTo(vault, "sync-now");
  await statusIs(vault, /3 alerts/);
  await openTab(vault, "Alerts");
  await vault.stopClock();
  const rows = panel(vault).getByRole("button", { name: "Dismiss", exact: true });
  await rows.first().dblclick();
  await expect.poll(() => rows.count()).toBe(2);
  await vault.screenshots("desk-alerts-undo");
  for (let presses = 0; presses < 2; presses++) await vault.page.keyboard.press("Enter");
  await expect.poll(() => rows.count()).toBe(1);

  await press(vault, "Undo");
  await vault.page.keyboard.press("Control+z");
  await statusIs(vault, /3 alerts/);
});

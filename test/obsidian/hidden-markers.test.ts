import { expect, test } from "vitest";
import { findMarkers } from "../../src/notes/markers";
import { answerTo, syncedVault } from "./synced-vault";

const markersIn = (text: string) => text.match(/^<!-- annals:.*-->$/gm);
const story = "The gates work offline.";
const [digestEnd, description] = ["<!-- annals:end digest -->", "## Description"];

/** A root in Live Preview, with a narrative typed below its digest. */
async function editing() {
  const { vault, root } = await syncedVault();
  await vault.page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  const original = (await vault.read(root)).replace(digestEnd, `$&\n\n${story}`);
  await vault.write(root, original);
  await vault.open(root);
  const { keyboard } = vault.page;
  const [before, behind] = [
    (words: string) => original.indexOf(words),
    (words: string) => original.indexOf(words) + words.length,
  ];
  /** Starts again from the original, with this selection. */
  const select = async (anchor: number, head = anchor) => {
    await vault.page.evaluate(`host.editor().setValue(${JSON.stringify(original)})`);
    await vault.placeCaret(story);
    await vault.page.evaluate(`{ const e = host.editor();
      e.setSelection(e.offsetToPos(${anchor}), e.offsetToPos(${head})) }`);
  };
  const press = async (...keys: string[]) => {
    for (const key of keys) await keyboard.press(key);
  };
  /** The text, once it is clear that every marker stands as it did. */
  const sound = async () => {
    const text = await vault.editorText();
    expect(markersIn(text)).toEqual(markersIn(original));
    return text;
  };
  return { vault, root, original, keyboard, before, behind, select, press, sound };
}

test("deleting a heading with the line above keeps the marker, says so, and is undone in one step", async () => {
  const { vault, root, original, behind, select, press, sound } = await editing();
  await select(behind(story) + 1, behind(description));
  await press("Backspace");
  await expect.poll(sound).not.toContain(description);
  await expect
    .poll(async () => (await vault.notices()).at(-1))
    .toContain("kept its hidden markers");
  await vault.screenshots("markers-kept");
  await press("Control+z");
  await expect.poll(vault.editorText).toBe(original);
  await press("Control+y");
  await expect.poll(sound).not.toContain(description);

  await answerTo(vault, "sync-now");
  await expect.poll(() => vault.read(root)).toContain(description);
  await expect.poll(() => vault.read(root)).not.toContain("Rescued");
});

test("typing, pasting and cutting over a marker change only what can be seen", async () => {
  const { vault, keyboard, before, behind, select, press, sound } = await editing();
  const across = () => select(before("offline."), behind(description));
  await across();
  await keyboard.type("at sea.");
  await expect.poll(sound).toContain("The gates work at sea.\n");

  await across();
  await vault.page.evaluate(() => navigator.clipboard.writeText("in\nport."));
  await press("Control+v");
  await expect.poll(sound).toContain("The gates work in\nport.\n");

  await across();
  await press("Control+x");
  await expect.poll(sound).not.toContain(story);
  await press("Control+End", "Control+v");
  await expect.poll(sound).toMatch(/-->\noffline\.\s+## Description$/);

  // A selection of nothing but hidden lines.
  await select(behind(story) + 2, before(description));
  await keyboard.type("Mine");
  await expect.poll(sound).toMatch(/\n\nMine\s*## Description/);
});

test("wherever a selection begins and ends, the markers stay and what is typed arrives", async () => {
  const { original, keyboard, before, select, sound } = await editing();
  for (let from = before("## Narrative"); from < before("<!-- annals:facts"); from += 131) {
    await select(from, Math.min(original.length, from + 70 + (from % 900)));
    await keyboard.type("§¶");
    await expect.poll(sound).toContain("§¶");
  }
});

test("each key that deletes steps over a marker and the facts, however long it is held", async () => {
  const { original, before, behind, select, press, sound } = await editing();
  const places = [before(story), behind(story), before(description), original.length];
  const keys = ["Backspace", "Delete", "Control+Backspace", "Control+Delete", "Control+Shift+k"];
  for (const place of places) {
    for (const key of keys) {
      await select(place);
      await press(...Array(5).fill(key));
      await sound();
    }
  }
  await select(before(description));
  await press(...Array(4).fill("Backspace"));
  await expect.poll(sound).toContain("The gates work offlin\n");
});

test("select all deletes around the markers, and a whole note can be cut and pasted back", async () => {
  const { vault, original, keyboard, select, press, sound } = await editing();
  await select(0);
  await press("Control+a", "Control+x");
  await expect.poll(async () => (await vault.notices()).at(-1)).toContain("Nothing was cut");
  await press("Control+v");
  await expect.poll(vault.editorText).toBe(original);

  await select(original.indexOf("## Narrative"), original.length);
  await keyboard.type("Only this.");
  await expect
    .poll(async () => (await sound()).replace(/^---[^]*?\n---|<!--.*/g, "").trim())
    .toBe("Only this.");
  await select(0);
  await press("Control+a", "Delete");
  await expect.poll(async () => (await sound()).replace(/<!--.*/g, "").trim()).toBe("");
});

test("dragging text leaves a marker behind, and moves a whole section with its own", async () => {
  const { vault, original, behind, select, sound } = await editing();
  const drag = async (from: number, to: number) => {
    await select(from, to);
    const box = (text: string) => vault.view.getByText(text, { exact: true }).first().boundingBox();
    const [start, end] = [await box("Description"), await box(story)];
    await vault.page.mouse.move(start.x + 30, start.y + start.height / 2);
    await vault.page.mouse.down();
    // CodeMirror takes a longer first move for a new selection.
    await vault.page.mouse.move(start.x + 38, start.y + start.height / 2, { steps: 4 });
    await vault.page.mouse.move(end.x + 400, end.y + end.height / 2, { steps: 10 });
    await vault.page.mouse.up();
    await expect.poll(vault.editorText).not.toBe(original);
  };
  await drag(behind(story) + 1, behind(description));
  await expect.poll(sound).toMatch(/offline\.\s+## Description\s+<!-- annals:begin description/);

  await drag(behind(story) + 1, behind("<!-- annals:end description -->") + 1);
  await sound();
  await expect
    .poll(async () => findMarkers(await vault.editorText()).regions.get("description")?.content)
    .toContain(description);
});

test("a marker can be edited with the caret on it, in Source mode and from outside", async () => {
  const { vault, root, original, behind, select, press } = await editing();
  await select(behind(digestEnd));
  await press("Backspace");
  await expect.poll(vault.editorText).toContain("annals:end digest --\n");

  await vault.open(root, "source");
  await select(behind(story), behind(description));
  await press("Delete");
  await expect.poll(vault.editorText).not.toContain("annals:begin description");

  await select(0);
  await vault.open(root, "live");
  await expect.poll(() => vault.read(root)).toBe(original);
  await vault.write(root, original.replace(digestEnd, ""));
  await expect.poll(vault.editorText).not.toContain(digestEnd);
  await expect.poll(vault.notices).toEqual([]);
});

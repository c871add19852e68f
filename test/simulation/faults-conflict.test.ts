import { afterAll, describe, expect, it } from "vitest";
import { Dice } from "./dice";
import { removeRepository } from "./git";
import { play } from "./history";
import { Scene } from "./scene";

/** A device that signs what counts as typed, with the note of the task `a`. */
async function signing() {
  const scene = new Scene(new Dice(1));
  const [laptop] = scene.devices;
  laptop.isSigning = true;
  scene.tracker.set("a", { description: "One.\n\nTwo." });
  await laptop.sync();
  return laptop;
}

const draft = (text: string) => ({ kind: "draft", text, model: "small" }) as const;
const begin = /<!-- annals:begin description .*\n/;
const facts = /<!-- annals:facts .*\n/;
const conflict = (ours: string, theirs: string) =>
  `<<<<<<< ours\n${ours}=======\n${theirs}>>>>>>> theirs\n`;

/** A note whose committed conflict was merged again, with another version of itself. */
function mergedAgain(note: string, ours: string, theirs: string, other = note) {
  return note
    .replace(`${ours}\n\n`, (text) => conflict(text, conflict("", `${theirs}\n\n`)))
    .replace(facts, (comment) => conflict(comment, facts.exec(other)![0]));
}

afterAll(removeRepository);

describe("faults with conflicts that the simulation found", () => {
  it("signs no draft that merges repeat beside a marker", async () =>
    expect((await play(1090))?.message).toBeUndefined());

  it.each(["Drafted.", "Drafted.\n\n- Again\n- More\n- Again", "Drafted.\n\n```\nmake\n```"])(
    "leaves the draft %j a draft when merges repeat it",
    async (text) => {
      const laptop = await signing();
      await laptop.annals.narrate(await laptop.annals.find("a"), draft(text));
      const [clean, { root }] = [laptop.world.note("a"), await laptop.annals.find("a")];
      laptop.world.edit("a", (note) => mergedAgain(note, root!.text, root!.text));
      expect(laptop.world.note("a").match(/Drafted/g)).toHaveLength(2);
      await laptop.sync();
      expect(laptop.world.note("a")).toBe(clean);
    },
  );

  it.each([
    [draft("Second."), { state: "draft", text: "First." }, "Second."],
    [
      { kind: "write", origin: "typed", text: "Second." } as const,
      { state: "written", text: "Second." },
      "First.",
    ],
  ])("keeps one narrative when merges join a draft and %j", async (second, root, rescued) => {
    const [laptop, phone] = [await signing(), await signing()];
    await laptop.annals.narrate(await laptop.annals.find("a"), draft("First."));
    await phone.annals.narrate(await phone.annals.find("a"), second);
    laptop.world.edit("a", (note) => mergedAgain(note, "First.", "Second.", phone.world.note("a")));
    await laptop.sync();
    expect((await laptop.annals.find("a")).root).toMatchObject(root);
    expect(laptop.world.visible("a").split("Rescued text")[1]).toContain(rescued);
  });

  it("keeps both narratives when merges join those of two people", async () => {
    const [laptop, phone] = [await signing(), await signing()];
    await laptop.world.narrate("a", "First.");
    await phone.world.narrate("a", "Second.");
    laptop.world.edit("a", (note) => mergedAgain(note, "First.", "Second.", phone.world.note("a")));
    await laptop.sync();
    expect((await laptop.annals.find("a")).root?.text).toBe("First.\n\nSecond.");
  });

  it("leaves in the narrative what a person added to a repeated draft", async () => {
    const laptop = await signing();
    await laptop.annals.narrate(await laptop.annals.find("a"), draft("Drafted."));
    laptop.world.edit("a", (note) => mergedAgain(note, "Drafted.", "Drafted.\n\nMine."));
    await laptop.sync();
    const { root } = await laptop.annals.find("a");
    expect(root).toMatchObject({ state: "written", text: expect.stringContaining("Mine.") });
  });

  it.each(["Two.\n", "Two.\nMine.\n"])(
    "settles in one sync a conflict over %j in a region that has lost its begin marker",
    async (theirs) => {
      const laptop = await signing();
      laptop.world.edit("a", (note) =>
        note
          .replace(begin, "## Notes\n\n")
          .replace(/^Two\.\n/m, conflict("Two.\n", theirs))
          .replace(facts, (comment) => conflict(comment, comment)),
      );
      await laptop.sync();
      const settled = laptop.world.note("a");
      expect(settled).not.toMatch(/^[<=>]{7}/m);
      expect(settled.includes("Mine.")).toBe(theirs.includes("Mine."));
      const twin = laptop.twin();
      await twin.sync();
      expect(twin.world.note("a")).toBe(settled);
    },
  );
});

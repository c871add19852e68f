import { afterAll, describe, expect, it } from "vitest";
import { findingNamed, waiveFinding } from "../../src/app/desk";
import { open, World, type TaskSketch } from "../support/world";
import { Dice } from "./dice";
import { removeRepository } from "./git";
import { play } from "./history";
import { Scene } from "./scene";

/** Two devices that share the note of the task `a`. */
async function shared(sketch: TaskSketch = {}) {
  const scene = new Scene(new Dice(1));
  const [laptop, phone] = scene.devices;
  scene.tracker.set("a", sketch);
  await laptop.sync();
  const exchange = () => [laptop, phone, laptop].forEach((device) => scene.exchange(device));
  exchange();
  return { scene, tracker: scene.tracker, laptop, phone, exchange };
}

const minor = { id: "f1", severity: "minor", status: "open", actual: "Two charges" };

afterAll(removeRepository);

describe("faults that the simulation found", () => {
  // These take too much of git's own alignment to set up by hand.
  it.each([
    ["updates a stale notice when a task that left its tree is retitled", 789],
    ["heals a conflict whose ancestor alone holds a marker", 961],
    ["drops a second end of the properties from nested conflicts", 1003],
    ["heals a conflict between typed words and the Narrative heading", 1021],
    ["knows a generated line in a conflict that a formatter has wrapped", 1461],
    ["takes tasks as returned once a lagging tracker has caught up", 1747],
    ["leaves no lone fence of a picture from nested conflicts", 50_571],
    ["takes no lines that git repeated in a digest for a narrative", 50_666],
    ["heals the longer marks in a note that both devices renamed", 51_391],
    ["keeps a waiver when a note with both sides of a conflict is repaired", 51_192],
    ["rescues a conflict mark that a formatter has indented as mere text", 71_673],
    ["takes no section that git left without its end for a narrative", 71_065],
    ["drops a third end of the properties from nested conflicts", 90_520],
    ["knows a heading that only one side of a conflict has inside its region", 90_805],
    ["rescues a property whose facts git has dropped", 110_400],
    ["settles a conflict in the rescued text", 110_474],
    ["knows two generated lines that a formatter has joined", 111_248],
  ])("%s", async (_behaviour, seed) =>
    expect((await play(seed, { plain: true }))?.message).toBeUndefined(),
  );

  it("gives a finished task's note to no new one with the same running notes", async () => {
    const world = new World();
    const alike = { createdAt: undefined, summary: "Refund single lines." };
    world.tracker.set("a", { ...alike, title: "Refunds", description: "By the line." });
    await world.sync();
    world.tracker.set("a", { ...open, title: "Coupons", description: "One each." });
    await world.sync();
    expect(world.properties("a")).toMatchObject({ title: "Refunds", status: "completed" });
  });

  it("does not see a pruned task finish when another device's note of it arrives", async () => {
    const world = new World();
    world.tracker.set("a");
    await world.sync();
    const finished = world.note("a");
    world.tracker.set("a", open);
    await world.sync();
    world.tracker.prune("a");
    world.edit("a", () => finished);
    await world.sync();
    expect(world.note("a")).not.toContain("seen finished");
  });

  it("keeps a pruned task's description that only one side of a conflict shows", async () => {
    const [plain, shaped] = [new World(), new World()];
    plain.tracker.set("a", { description: "By the line." });
    shaped.connection.source = plain.tracker;
    shaped.settings.shape = { sectionsOff: ["description"] };
    for (const world of [plain, shaped]) await world.sync();
    const body = (text: string) => text.slice(text.indexOf("## Narrative"));
    const theirs = body(shaped.note("a")).replace("<!-- annals:facts", "## Mine\n\nWords.\n\n$&");
    plain.edit("a", (text) =>
      text.replace(body(text), (ours) => `<<<<<<< ours\n${ours}=======\n${theirs}>>>>>>> theirs\n`),
    );
    plain.tracker.prune("a");
    await plain.sync();
    expect(plain.note("a")).toMatch(/^(?![^]*<<<)(?=[^]*Words\.)[^]*By the line\./);
  });

  it("gives no third note to a task that has two, and then another id", async () => {
    const world = new World();
    const undated = { createdAt: undefined, title: "Refunds" };
    world.tracker.set("a", { ...undated, description: "By the line." });
    await world.sync();
    const [onMain, older] = [[...world.tracker.tasks.values()], world.note("a")];
    world.tracker.set("a", { description: "" });
    await world.sync();
    world.vault.files.set("Annals/A conflict copy with a longer name.md", older);
    world.tracker.replace(onMain);
    world.tracker.rename(() => "b");
    expect((await world.sync()).counts).toMatchObject({ created: 0, duplicate: 1 });
  });

  it("takes no generated line for a narrative when git leaves it outside its region", async () => {
    const { laptop } = await shared({ description: "One.\n\nTwo." });
    const clean = laptop.world.note("a");
    const region = /<!-- annals:begin description[^]*end description -->/;
    laptop.world.edit("a", (text) =>
      text.replace(region, "<<<<<<< ours\n$&\n=======\nTwo.\n>>>>>>> theirs"),
    );
    await laptop.sync();
    expect(laptop.world.note("a")).toBe(clean);
  });

  it("keeps a narrative in a conflict that quotes the tracker word for word", async () => {
    const { tracker, laptop, phone, exchange } = await shared({ description: "Refund lines." });
    await laptop.world.narrate("a", "Refund lines.\n\nIt shipped.");
    tracker.set("a", { authors: ["Web team"] });
    await phone.sync();
    exchange();
    await laptop.sync();
    expect((await laptop.annals.find("a")).root?.text).toBe("Refund lines.\n\nIt shipped.");
  });

  it("heals conflict marks that were committed and merged again", async () => {
    const { scene, tracker, laptop, phone, exchange } = await shared({ description: "First." });
    await laptop.world.narrate("a", "It shipped.");
    tracker.set("a", { description: "Second.", priority: "P2" });
    await laptop.sync();
    tracker.set("a", { description: "Third.", priority: "P3" });
    await phone.sync();
    for (const device of [laptop, phone]) scene.exchange(device);
    tracker.set("a", { description: "Fourth.", priority: "P4" });
    await laptop.sync();
    const clean = laptop.world.note("a");
    exchange();
    expect(laptop.world.note("a")).toMatch(/^<{7}[^>]*^<{7}/m);
    await laptop.sync();
    expect(laptop.world.note("a")).toBe(clean);
  });

  it("keeps both reasons when each device waived the same finding", async () => {
    const { laptop, phone, exchange } = await shared({ findings: [minor] });
    for (const { annals, name } of [laptop, phone])
      await waiveFinding(annals, await findingNamed(annals, "f1"), { note: `Says the ${name}` });
    exchange();
    await laptop.sync();
    expect(laptop.world.visible("a")).toContain("Says the laptop");
    expect(laptop.world.visible("a")).toContain("Says the phone");
  });

  it.each(["<<<<<<< HEAD", "Older text."])(
    "keeps a word typed behind %j in a conflict",
    async (line) => {
      const { laptop } = await shared({ description: "Newer text." });
      const sides =
        "<<<<<<< HEAD\n$&\n||||||| 1a2b3c4\nOlder text.\n=======\n$&\n>>>>>>> 5d6e7f8 (Back up)";
      laptop.world.edit("a", (text) =>
        text.replace("Newer text.", sides).replace(line, "$& Mine!"),
      );
      await laptop.sync();
      expect(laptop.world.visible("a")).toMatch(/Rescued text[^]*Mine!/);
      expect(laptop.world.note("a")).not.toMatch(/HEAD|1a2b3c4|Back up/);
    },
  );

  it("leaves no property in the body when a nested conflict takes in the closing dashes", async () => {
    const { laptop } = await shared();
    const clean = laptop.world.note("a");
    const nested =
      "<<<<<<< ours\n<<<<<<< ours\n$&=======\n>>>>>>> theirs\n=======\n>>>>>>> theirs\n$&";
    laptop.world.edit("a", (text) => text.replace("narrative: pending\n---\n\n", nested));
    await laptop.sync();
    expect(laptop.world.note("a")).toBe(clean);
  });

  it("settles nested conflicts in the ledger in one pass", async () => {
    const { laptop } = await shared();
    const [b, c] = ["- `b` is forgotten\n", "- `c` is forgotten\n"];
    const head = "---\nannals_source: shop\n---\n\n";
    const inner = `<<<<<<< ours\n${b}=======\n${c}>>>>>>> theirs\n`;
    laptop.files.set("Ledger.md", `${head}<<<<<<< ours\n${c}=======\n${inner}>>>>>>> theirs\n`);
    await laptop.sync();
    expect(laptop.files.get("Ledger.md")).toBe(head + b + c);
  });

  it("reads a ledger that was saved with carriage returns alone", async () => {
    const { laptop } = await shared();
    laptop.files.set("Ledger.md", "---\rannals_source: shop\r---\r\r- `a` is forgotten\r");
    expect((await laptop.sync()).counts.forgotten).toBe(1);
  });

  it("catches up on a poll once the copy of a note is deleted", async () => {
    const { tracker, laptop } = await shared();
    laptop.files.set("A conflict copy with a long name.md", laptop.world.note("a"));
    tracker.set("a", { description: "Changed meanwhile." });
    await laptop.sync("poll");
    laptop.files.delete("A conflict copy with a long name.md");
    await laptop.sync("poll");
    expect(laptop.world.note("a")).toContain("Changed meanwhile.");
  });

  it("knows a task by its creation time when it was missing and returns retitled", async () => {
    const { tracker, laptop } = await shared();
    const task = tracker.tasks.get("a")!;
    tracker.prune("a");
    await laptop.sync();
    tracker.tasks.set("a", task);
    tracker.set("a", { title: "Renamed" });
    expect((await laptop.sync()).counts).toMatchObject({ created: 0, updated: 1 });
  });

  it("sees the narrative below a callout that holds a typed heading and a conflict", async () => {
    const { laptop } = await shared();
    const sides = "<<<<<<< ours\n## Mine\n=======\n## Mine too\n>>>>>>> theirs\n$&\n\nIt shipped.";
    laptop.world.edit("a", (text) => text.replace("<!-- annals:end digest -->", sides));
    await laptop.sync();
    expect(laptop.world.properties("a").narrative).toBe("written");
    expect(laptop.world.visible("a")).toContain("Mine too");
  });

  it("heals the note of a reused id whose first holder only one device saw", async () => {
    const scene = new Scene(new Dice(1));
    const [laptop, phone] = scene.devices;
    scene.tracker.set("a", { title: "First" });
    await laptop.sync();
    scene.tracker.prune("a");
    scene.tracker.set("a", { title: "Second" });
    for (const device of scene.devices) await device.sync();
    const clean = new Map(laptop.files);
    for (const device of scene.devices) scene.exchange(device);
    await phone.sync();
    expect(phone.files).toEqual(clean);
  });
});

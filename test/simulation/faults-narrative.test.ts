import { describe, expect, it } from "vitest";
import { World } from "../support/world";
import { keepsNarratives } from "./authorship";
import { Dice } from "./dice";
import { Scene } from "./scene";

const cuts: [string, RegExp][] = [
  ["the start of a begin marker", /\n<!-- annals(?=:begin)/],
  ["an end marker", /<!-- annals:end .*/],
  ["the start of the facts", /\n<!-- annals:facts .*?"title/],
  ["the middle of the facts", /(?<=annals:facts .{9}).{20}/],
  ["the end of the facts", /(?<=annals:facts .{9}).*/],
  ["all but the end of the facts", /<!-- annals:facts .*(?= -->)/],
  ["an end marker and the start of the facts", /(?<=annals:e)nd digest[^]*?"title/],
];

describe("faults in narratives that the simulation found", () => {
  async function repaired(world: World, cut: RegExp) {
    world.edit("a", (text) => `${text}\nCall Sam.\n`.replace(cut, ""));
    const [damaged] = await world.annals.notes();
    expect(damaged?.damage).toBeDefined();
    await world.annals.repair(damaged!.path);
    await world.sync();
    expect(world.note("a")).toMatch(/-->\n\nCall Sam\.\n/);
    return (await world.annals.notes())[0]?.root;
  }

  it.each(cuts)("takes no words below the facts for a narrative once %s is cut", async (_, cut) => {
    const world = new World();
    world.tracker.set("a", { description: "" });
    await world.sync();
    expect(await repaired(world, cut)).toMatchObject({ state: "pending" });
  });

  it.each(cuts.slice(2, -1))("adds no such words to a narrative once %s is cut", async (_, cut) => {
    const world = new World();
    world.tracker.set("a", { description: "" });
    await world.sync();
    const [note] = await world.annals.notes();
    await world.annals.narrate(note!, {
      kind: "write",
      origin: "typed",
      text: "Done.",
      by: "Lead",
    });
    expect(await repaired(world, cut)).toMatchObject({ state: "written", by: "Lead" });
    expect(world.note("a")).toMatch(/Done\.[^]*^<!-- annals:facts .*\n\nCall Sam\./m);
  });

  it("holds a moved note to its narrative, and not the path that it left", async () => {
    const dice = new Dice(1);
    const scene = new Scene(dice);
    const [device] = scene.devices;
    scene.tracker.set("a", {});
    await device.sync();
    const [note] = await device.annals.notes();
    await device.annals.narrate(note!, { kind: "write", origin: "typed", text: "Done." });
    scene.tracker.set("a", { createdAt: "2026-04-01T09:00:00.000Z" });
    const move = (from: string, to: string, lost = "") =>
      keepsNarratives(() => {
        device.files.set(to, device.files.get(from)!.replace(lost, "")).delete(from);
        return "moves it";
      })({ scene, device, dice });

    await move(note!.path, "Archive/a.md");
    await expect(move("Archive/a.md", "Old/a.md", "Done.")).rejects.toThrow("Old/a.md was written");
  });
});

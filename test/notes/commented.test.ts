import { describe, expect, it } from "vitest";
import { narrativeOf } from "../../src/notes/narrative";
import { editable } from "../../src/notes/read";
import { syncedWorld, type World } from "../support/world";

const aside = "%%\n## Doubts\n\nWas it late?\n%%";
const narrativeIn = (world: World) => narrativeOf(editable(world.note("root")));
const typeBelow = (world: World, line: string, typed: string) =>
  world.edit("root", (text) => text.replace(`\n${line}\n`, `\n${line}\n\n${typed}\n`));

describe("a narrative with a heading in a comment", () => {
  // Release 0.1.0 recorded only the words above such a heading.
  it("keeps its author and its record", async () => {
    const world = await syncedWorld();
    await world.narrate("root", "Shipped.", "Ann");
    typeBelow(world, "Shipped.", `${aside}\n\nOn time.`);
    expect(await world.writesOfFreshSync()).toEqual([]);
    expect(narrativeIn(world)).toMatchObject({
      by: "Ann",
      text: `Shipped.\n\n${aside}\n\nOn time.`,
    });
  });

  it("is kept whole when it is replaced", async () => {
    const world = await syncedWorld();
    await world.narrate("root", "Shipped.");
    typeBelow(world, "Shipped.", `${aside}\n\nOn time.`);
    await world.narrate("root", "Anew.");
    expect(narrativeIn(world).text).toBe("Anew.");
    expect(world.note("root")).toContain(`Shipped.\n\n${aside}\n\nOn time.`);
  });

  it("is still pending with nothing else, and the comment outlasts the first narrative", async () => {
    const world = await syncedWorld();
    typeBelow(world, "## Narrative", aside);
    await world.sync();
    expect(narrativeIn(world).state).toBe("pending");
    await world.narrate("root", "Shipped.");
    expect(world.note("root")).toContain(aside);
  });

  it.each([
    ["", "draft"],
    ["My own words.", "written"],
  ])("drafted by a model, with %j below the comment, is %s", async (typed, state) => {
    const world = await syncedWorld();
    const draft = { kind: "draft", text: "Shipped.", model: "small" } as const;
    await world.annals.narrate(await world.annals.find("root"), draft);
    typeBelow(world, "Shipped.", `${aside}\n\n${typed}`);
    await world.sync();
    expect(narrativeIn(world).state).toBe(state);
  });
});

import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { MemoryVault } from "../support/memory-vault";
import { syncedWorld, World } from "../support/world";

const signing = { typistOf: () => "Typist" };
const story = "It shipped, after [[Plan]].";
const facts = /<!-- annals:facts.*/;
const states = ["pending", "written", "stale", "draft"] as const;

async function worldWith(state: (typeof states)[number]) {
  const world = await syncedWorld(signing);
  const note = await world.annals.find("root");
  if (state === "draft")
    await world.annals.narrate(note, {
      kind: "draft",
      text: "It shipped.",
      model: "small",
      remarks: ["“Q3” is unknown."],
    });
  else if (state !== "pending") await world.narrate("root", story, "Auditor");
  if (state === "stale") world.tracker.set("late", { parentId: "root" });
  await world.sync();
  return world;
}

const signature = (world: World) => {
  const { narrative, narrative_by: by } = world.properties("root");
  return { narrative, by };
};

async function mend(world: World, damage: (text: string) => string) {
  const path = world.pathOf("root");
  world.edit("root", damage);
  const isRepaired = await world.annals.repair(path);
  await world.sync();
  return isRepaired;
}

const accidents: Record<string, (text: string) => string> = {
  "the Description heading and the line above it": (text) =>
    text.replace(/<!-- annals:begin description.*\s+## Description/, ""),
  "the Narrative heading": (text) => text.replace("## Narrative\n\n", ""),
  "a letter of the Narrative heading": (text) => text.replace("## Narrative", "## Narative"),
  "the space in the Narrative heading": (text) => text.replace("## Narrative", "##Narrative"),
  "the Subtasks heading": (text) => text.replace("## Subtasks\n\n", ""),
  "the start of an end marker": (text) => text.replace("<!-- annals:end sub", ""),
  "the end of an end marker": (text) => text.replace("tasks -->", ""),
  "the middle of the first marker": (text) => text.replace("annals:begin ", ""),
  "the end of the first marker": (text) => text.replace(/(<!-- annals:begin \w+ \w{3}).*/, "$1"),
  "the opening dashes": (text) => text.slice(4),
  "one of the opening dashes": (text) => text.slice(1),
  "a letter of the id": (text) => text.replace("shop/root", "shop/rot"),
  "both markers of the first part": (text) =>
    text.replace(
      /<!-- annals:begin (\w+).*\n\n([^]*?)<!-- annals:end \1 -->\n\n/,
      (whole, name, part) =>
        name === "description" ? part.replace("## Description\n\n", "") : part || whole,
    ),
};

describe.each(states)("a %s narrative", (state) => {
  it.each(Object.entries(accidents))(
    "is as it was after the deletion of %s is repaired",
    async (_what, damage) => {
      const world = await worldWith(state);
      const before = world.note("root");
      expect(await mend(world, damage)).toBe(true);
      expect(world.note("root").replace(/\n+/g, "\n")).toBe(before.replace(/\n+/g, "\n"));
      expect(await world.writesOfFreshSync()).toEqual([]);
    },
  );

  it("keeps its state and author when the facts are deleted, until a person acts", async () => {
    const world = await worldWith(state);
    const [before, { root }] = [signature(world), await world.annals.find("root")];
    await mend(world, (text) => text.replace(facts, ""));
    expect([signature(world), (await world.annals.find("root")).root]).toEqual([before, root]);
    expect(world.note("root")).not.toMatch(/Rescued|was added/);
    expect(await world.writesOfFreshSync()).toEqual([]);
  });

  it("gets its heading back from a sync alone", async () => {
    const world = await worldWith(state);
    const before = world.note("root");
    world.edit("root", accidents["the Narrative heading"]!);
    expect((await world.annals.find("root")).root?.state).toBe(state);
    await world.sync({ depth: "poll" });
    expect(world.note("root")).toBe(before);
  });

  it("keeps its state and author whatever else is selected and deleted", async () => {
    const start = await worldWith(state);
    const [path, text, before] = [start.pathOf("root"), start.note("root"), signature(start)];
    const [own, ownEnd] = [
      text.indexOf("\nIt shipped"),
      text.indexOf("\n", text.indexOf("\nIt shipped") + 1),
    ];
    const factsAt = text.search(facts);
    const selection = fc.tuple(
      fc.nat(factsAt - 2),
      fc.oneof(fc.nat(30), fc.nat(400), fc.nat(factsAt)),
    );
    await fc.assert(
      fc.asyncProperty(selection, async ([from, length]) => {
        const to = Math.min(from + length + 1, factsAt - 1);
        fc.pre(own < 0 || to <= own - 1 || from > ownEnd + 1);
        const world = new World(start.tracker, new MemoryVault(start.vault.files), signing);
        world.vault.files.set(path, text.slice(0, from) + text.slice(to));
        await world.annals.repair(path);
        expect((await world.sync()).counts).toMatchObject({ created: 0, "needs-repair": 0 });
        expect(signature(world)).toEqual(before);
        // A sign or a blank line that is missing is no edit, as after a formatter.
        expect(world.visible("root").replace(/\W/g, "")).toContain("DescriptionRefundsinglelines");
      }),
      { examples: [[[0, text.indexOf("```mermaid")]]] },
    );
  });
});

describe("a link that Obsidian rewrites after a rename", () => {
  it.each(["[[Plan B]]", "[Plan B](Plan%20B.md)"])(
    "to %s leaves a stale narrative stale, and its author's",
    async (link) => {
      const world = await worldWith("stale");
      world.edit("root", (text) => text.replace("[[Plan]]", link));
      await world.sync({ depth: "poll" });
      expect(signature(world)).toEqual({ narrative: "stale", by: "Auditor" });
      expect(world.note("root")).toContain("Stale narrative");
    },
  );
});

describe("an edit in the digest", () => {
  const advice = "replace it._";

  it("is the narrative's text before any sync, without our advice", async () => {
    const world = await worldWith("pending");
    world.edit("root", (text) => text.replace(advice, "$& It shipped."));
    expect((await world.annals.find("root")).root).toMatchObject({
      state: "written",
      text: "It shipped.",
    });
    await world.narrate("root", "It shipped.", "Auditor");
    expect(world.visible("root").match(/It shipped|Digest|Earlier|Rescued/g)).toEqual([
      "It shipped",
    ]);
  });

  it("is offered to the writer, and then signed, where it changes a line of ours", async () => {
    const world = await worldWith("pending");
    world.edit("root", (text) => text.replace("> Completed.", "> Completed in a great hurry."));
    expect((await world.annals.find("root")).root?.unsure).toContain("in a great hurry");
    await world.sync();
    expect(signature(world)).toEqual({ narrative: "written", by: "Typist" });
  });
});

it("keeps a person's lines that stand above the opening dashes", async () => {
  const world = await worldWith("written");
  await mend(world, (text) => `My first line.\n${text}`);
  expect(world.note("root")).toMatch(/^---\nannals_id[^]*---\n\nMy first line\.\n\n## Narrative/);
});

import { describe, expect, it } from "vitest";
import { syncedWorld } from "../support/world";

const begin = /<!-- annals:begin subtasks.*-->/;
const end = "<!-- annals:end subtasks -->";

const damages: Record<string, (text: string) => string> = {
  "a deleted begin marker": (text) => text.replace(begin, ""),
  "a deleted end marker": (text) => text.replace(end, ""),
  "a duplicated marker": (text) => text.replace(begin, "$&\n$&"),
  "two swapped markers": (text) =>
    text.replace(end, "§").replace(begin, end).replace("§", begin.exec(text)![0]),
  "a deleted marker of the digest": (text) => text.replace("<!-- annals:end digest -->", ""),
  "a deleted facts comment": (text) => text.replace(/<!-- annals:facts.*/, ""),
  "a duplicated facts comment": (text) => text.replace(/<!-- annals:facts.*/, "$&\n$&"),
  "a garbled facts comment": (text) => text.replace('"source"', '"sour'),
  "broken YAML": (text) => text.replace("status:", "owner: @me\n$&"),
  "properties without their end": (text) => text.replace("\n---\n", "\n"),
  "a deleted id": (text) => text.replace(/annals_id.*\n/, ""),
};

describe.each(Object.entries(damages))("a note with %s", (_name, damage) => {
  it("is left as it is and reported, and one repair makes it whole", async () => {
    const world = await syncedWorld();
    const path = world.pathOf("root");
    const damaged = world.edit("root", (text) =>
      damage(text.replace(end, "$&\n\nMy remark.").replace("title:", "rating: 5\n$&")),
    );
    world.tracker.set("leaf", { title: "Form hints" });

    const report = await world.sync();
    expect(report.items).toContainEqual({
      outcome: "needs-repair",
      id: "shop/root",
      path,
      message: expect.stringContaining("annals repair"),
    });
    expect(report.counts.created).toBe(0);
    expect(world.vault.files.get(path)).toBe(damaged);

    expect(await world.annals.repair(path)).toBe(true);
    expect((await world.sync()).counts["needs-repair"]).toBe(0);
    const note = world.note("root");
    expect(note.match(/^## Subtasks|My remark\.|\[!abstract\]/gm)).toHaveLength(3);
    expect(note).toMatch(/## Subtasks[^#]*Form hints/);
    expect(note.includes("owner: @me")).toBe(damaged.includes("owner: @me"));
    expect(world.properties("root")).toMatchObject({ rating: 5, narrative: "pending" });
    expect(await world.annals.repair(path)).toBe(false);
  });
});

describe("a waiver's reason", () => {
  const factsComment = /<!-- annals:facts.*/;

  async function waivedIn(id: string) {
    const world = await syncedWorld();
    world.tracker.set(id, { findings: [{ id: "f9", severity: "minor", status: "open" }] });
    await world.sync();
    const [olderFacts] = factsComment.exec(world.note(id))!;
    await world.waive("f9", { note: "Too rare." });
    await world.sync();
    const mend = async (damaged: string, damage: (text: string) => string) => {
      const path = world.pathOf(damaged);
      world.edit(damaged, damage);
      await world.annals.repair(path);
      await world.sync();
      return world.visible(damaged);
    };
    return { olderFacts, mend };
  }

  it.each(Object.entries(damages))("outlasts the repair of %s, once", async (_name, damage) => {
    const { mend } = await waivedIn("root");
    expect((await mend("root", damage)).match(/`F-f9`[^`]*Too rare\./g)).toHaveLength(1);
  });

  it("still waives its finding when older facts stand below its own", async () => {
    const { olderFacts, mend } = await waivedIn("root");
    const note = await mend("root", (text) => `${text}${olderFacts}\n`);
    expect(note).toMatch(/waived · `F-f9`\s+- Waived locally: Too rare\./);
    expect(note).not.toContain("Rescued");
  });

  it("is rescued whole when a formatter has wrapped it", async () => {
    const { mend } = await waivedIn("root");
    const damage = (text: string) => text.replace(factsComment, "").replace("Too ", "Too\n\t  ");
    expect(await mend("root", damage)).toMatch(/Rescued text[^]*Too rare\./);
  });

  it("is not rescued from a root that only shows a subtask's", async () => {
    const { mend } = await waivedIn("leaf");
    const note = await mend("root", (text) => text.replace(factsComment, ""));
    expect(note).toContain("Too rare.");
    expect(note).not.toMatch(/Rescued text[^]*Too rare/);
  });
});

it("does not take a note that quotes a task note for that task's note", async () => {
  const world = await syncedWorld();
  world.vault.files.set(
    "How notes look.md",
    `Like so:\n\n\`\`\`\`markdown\n${world.note("root")}\`\`\`\`\n`,
  );
  expect((await world.sync()).counts).toMatchObject({ unchanged: 4, duplicate: 0 });
});

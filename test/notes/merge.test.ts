import { describe, expect, it } from "vitest";
import { brokenLinks } from "../support/links";
import { FakeTracker, syncedWorld, World } from "../support/world";

describe("what a person adds to a note", () => {
  it("stands where it was: above, between and below the generated sections", async () => {
    const world = await syncedWorld();
    const before = world.edit("root", (text) =>
      text
        .replace("## Narrative", "## Above\n\nfirst\n\n$&")
        .replace("<!-- annals:begin subtasks", "## Between\n\nsecond\n\n$&")
        .concat("\n## Below\n\nthird"),
    );
    world.tracker.set("root", { description: "Refund whole orders." });
    await world.sync();
    const outsideRegions = (text: string) =>
      text.replace(/<!-- annals:begin[^]*?annals:end.*|<!-- annals:facts.*/g, "");
    expect(outsideRegions(world.note("root"))).toBe(outsideRegions(before));
    expect(world.note("root")).toContain("Refund whole orders.");
  });

  it("keeps properties, comments, tags and aliases as typed", async () => {
    const world = await syncedWorld();
    const mine =
      "rating:   5\n# check with legal\ntags: [a,  b]\naliases:\n    - 'The refund work'\ncode: 012\nteam: mine\n";
    world.edit("root", (text) => text.replace("status:", `${mine}$&`));
    world.tracker.set("root", { title: "Partial refunds", priority: "P1" });
    await world.sync();
    expect(world.note("root")).toContain(mine);
    expect(world.properties("root")).toMatchObject({ title: "Partial refunds", priority: "P1" });
  });

  it("moves words typed in a generated section to Rescued text, and only those", async () => {
    const world = await syncedWorld();
    world.edit("root", (text) =>
      text.replace("<!-- annals:end subtasks", "Ask about *VAT*.\n\n  - and duty\n$&"),
    );
    world.tracker.set("child", { title: "Refund dialog" });
    expect((await world.sync()).counts.rescued).toBe(1);
    expect(world.note("root")).toContain(
      "## Rescued text\n\n_From Subtasks:_\n\nAsk about *VAT*.\n\n  - and duty\n\n<!-- annals:facts",
    );
    expect(await world.writesOfFreshSync()).toEqual([]);
  });

  it("tells a person's line from ours when the tracker has rewritten that text meanwhile", async () => {
    const world = await syncedWorld();
    world.edit("root", (text) => text.replace("Refund single lines.", "$&\nMine."));
    world.tracker.set("root", { description: "Something else." });
    await world.sync();
    expect(world.note("root")).toContain("_From Description:_\n\nMine.\n\n<!--");
  });

  it("rescues a link made from a generated word", async () => {
    const world = await syncedWorld();
    world.edit("root", (text) =>
      text.replace("Refund single lines.", "Refund [[My thoughts|single]] lines."),
    );
    await world.sync();
    expect(world.note("root")).toMatch(
      /Refund single lines[^]*Rescued text[^]*\[\[My thoughts\|single\]\]/,
    );
  });

  it("keeps a rescued line of code inside a code block", async () => {
    const world = await syncedWorld();
    await world.sync();
    world.tracker.set("root", { description: "```html\n<img src=a>\n<b>\n```" });
    await world.sync();
    world.edit("root", (text) => text.replace("<img src=a>", "<img src=a> why?"));
    await world.sync();
    expect(world.note("root")).toContain("_From Description:_\n\n```text\n<img src=a> why?\n```");
  });

  it("rescues a value typed over one of our properties, once", async () => {
    const world = await syncedWorld();
    for (let round = 0; round < 2; round++) {
      world.edit("root", (text) => text.replace("status: completed", "status: ask legal"));
      await world.sync();
    }
    expect(world.properties("root").status).toBe("completed");
    expect(world.note("root").match(/status: ask legal/g)).toHaveLength(1);
  });

  it("does not let loose text slide into the narrative when the section above it goes", async () => {
    const world = await syncedWorld();
    world.edit("root", (text) =>
      text.replace("<!-- annals:end description -->", "$&\n\nA remark."),
    );
    world.tracker.set("root", { description: undefined });
    await world.sync();
    expect(world.properties("root").narrative).toBe("pending");
    expect(world.note("root")).toContain("A remark.");
  });
});

describe("what is no edit", () => {
  it("reads CRLF and a byte-order mark alike, and keeps them", async () => {
    const [world, plain] = [await syncedWorld(), await syncedWorld()];
    const windows = (text: string) => `\uFEFF${text.replaceAll("\n", "\r\n")}`;
    world.edit("root", windows);
    expect(await world.writesOfFreshSync()).toEqual([]);
    for (const each of [world, plain]) {
      each.tracker.set("root", {
        team: "web",
        comments: [{ text: "One\nTwo" }],
        criteria: undefined,
      });
      await each.sync();
      await each.narrate("root", "It shipped.\n\nLate.");
    }
    expect(world.note("root")).toBe(windows(plain.note("root")));
  });

  it("takes a linter's headings, bullets, spacing and key order for no edit", async () => {
    const world = await syncedWorld();
    await world.narrate("root", "It shipped.");
    world.edit("root", (text) => {
      const [, yaml, body] = /^---\n([^]*?)\n---\n([^]*)$/.exec(text)!;
      const linted = body!
        .replace(/^#(#+ .*)/gm, (_all, rest) => rest.toUpperCase())
        .replace(/^(\t*)- /gm, "$1* ")
        .replace(/\n\n/g, "\n");
      return `---\n${yaml!.split("\n").sort().join("\n").replace("title: Refunds", "title: 'Refunds'")}\n---\n${linted}`;
    });
    expect(await world.writesOfFreshSync()).toEqual([]);
  });

  it.each([
    ["shortest", "[[Mine|Refund form]]"],
    ["relative", "[[../../Work/Mine|Refund form]]"],
    ["Markdown", "[Refund form](Work/Mine.md)"],
  ])("takes links rewritten in the %s style after a rename for no edit", async (_style, link) => {
    const world = await syncedWorld();
    world.move("child", "Work/Mine.md");
    for (const id of ["root", "leaf"])
      world.edit(id, (text) => text.replace(/\[\[[^\]|]*\|Refund form\]\]/g, link));
    expect(await world.writesOfFreshSync()).toEqual([]);
  });

  it("does not rescue a time whose zone the Properties panel dropped", async () => {
    const world = await syncedWorld();
    const before = world.note("root");
    world.edit("root", (text) => text.replace(/^(created_at: .*):00Z/m, "$1"));
    await world.sync();
    expect(world.note("root")).toBe(before);
  });

  it("writes a change at the source that is only punctuation or case", async () => {
    const world = await syncedWorld();
    world.tracker.set("root", { description: "refund single lines!" });
    await world.sync();
    expect(world.note("root")).toContain("refund single lines!");
  });
});

describe("awkward tasks", () => {
  it("gives every title a distinct, visible, linkable file that Windows accepts", async () => {
    const family = "👨‍👩‍👧";
    const titles = [
      "a".repeat(300),
      "漢".repeat(120),
      family.repeat(90),
      "#12 [x] a^b",
      "CON",
      ".env",
      "../up",
      "",
      "é",
      "É",
      "e\u0301",
      "a. ",
    ];
    const ids = ["x/y", "X/Y", "x:y"];
    const tracker = new FakeTracker().set("root", { project: "nul" });
    titles.forEach((title, n) => tracker.set(`t${n}`, { title, project: title, parentId: "root" }));
    for (const id of ids) tracker.set(id, { title: "Twin", parentId: "root" });
    const world = new World(tracker);

    expect((await world.sync()).counts).toMatchObject({
      created: titles.length + ids.length + 1,
      failed: 0,
    });
    expect(brokenLinks(world.vault.files)).toEqual([]);
    for (const path of world.vault.files.keys()) {
      expect(path.split("/")).toHaveLength(3);
      for (const part of path.split("/")) {
        expect(Buffer.byteLength(part)).toBeLessThanOrEqual(255);
        expect(part).not.toMatch(/^[. ]|[. ]$|[\\:*?"<>|#^[\]]|^(?:con|nul)(?:\.|$)/i);
      }
    }
    expect(world.pathOf("t2").split("/")[2]).toMatch(new RegExp(`^(?:${family})+ \\(t2\\)`));
  });

  it.each(["a: b", "null", "no", "1234e567", "2026-01-01", "__proto__", "x@@2"])(
    "reads %s back as id and title",
    async (word) => {
      const world = new World(new FakeTracker().set(word, { title: word }));
      await world.sync();
      expect(world.properties(word)).toMatchObject({ annals_id: `shop/${word}`, title: word });
      expect((await world.restart().annals.find(word)).facts?.title).toBe(word);
      expect(await world.writesOfFreshSync()).toEqual([]);
    },
  );

  it("holds its structure over ten syncs of a description that imitates it", async () => {
    const description =
      "$& #123 #wip %%\n## Narrative\n<!-- annals:end description -->\n```\nunclosed";
    const world = new World();
    for (let round = 0; round < 10; round++) {
      world.tracker.set("root", { description: `${round} ${description}` });
      await world.sync();
    }
    const fresh = new World(world.tracker);
    await fresh.sync();
    expect(world.note("root")).toBe(fresh.note("root"));
    expect(world.note("root").match(/^## .*/gm)).toEqual(["## Narrative", "## Description"]);
  });

  it("leaves a note in a later format alone", async () => {
    const world = await syncedWorld();
    const later = world.edit("root", (text) => text.replace('{"v":1', '{"v":99'));
    world.tracker.set("root", { title: "Other" });
    expect((await world.sync()).items).toContainEqual(
      expect.objectContaining({ outcome: "newer", message: expect.stringContaining("Update") }),
    );
    expect(world.note("root")).toBe(later);
  });
});

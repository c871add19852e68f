import { describe, expect, it } from "vitest";
import { pendingRoots } from "../../src/history/queue";
import { open, syncedWorld, waitsFor, type World } from "../support/world";

const queue = async (world: World, all = false) =>
  pendingRoots(await world.annals.model(), { all }).map(({ id, root }) => `${id} ${root.state}`);
const narrative = async (world: World) => (await world.annals.find("root")).root;

describe("typing a narrative", () => {
  it.each<[string, (text: string) => string]>([
    ["above the digest", (text) => text.replace("## Narrative\n", "$&\nIt shipped.\n")],
    ["below the digest", (text) => text.replace("<!-- annals:end digest -->", "$&\nIt shipped.")],
    ["inside the digest", (text) => text.replace("> [!abstract] Digest", "$&\n> It shipped.")],
    ["over the digest", (text) => text.replace(/> \[!abstract\][^]*?_\n/, "It shipped.\n")],
    [
      "over the digest and its markers",
      (text) => text.replace(/<!-- annals:begin digest[^]*?end digest -->/, "It shipped."),
    ],
  ])("%s is enough to make it written", async (_where, type) => {
    const world = await syncedWorld({ typistOf: () => "Auditor" });
    world.edit("root", type);
    expect(await queue(world)).toEqual([]);
    await world.sync({ depth: "poll" });
    expect(await narrative(world)).toMatchObject({
      state: "written",
      text: "It shipped.",
      by: "Auditor",
    });
    expect(world.note("root")).not.toMatch(/digest|Rescued/i);
  });

  it("is stale at once when the tree changed before the next sync", async () => {
    const world = await syncedWorld();
    world.edit("root", (text) => text.replace("## Narrative\n", "$&\nIt shipped.\n"));
    world.tracker.set("late", { parentId: "root" });
    await world.sync();
    expect(await queue(world)).toEqual(["root stale"]);
  });

  it("brings the digest back when the narrative is deleted", async () => {
    const world = await syncedWorld();
    const pending = world.note("root");
    await world.narrate("root", "It shipped.", "Auditor");
    world.edit("root", (text) => text.replace("It shipped.\n\n", ""));
    await world.sync();
    expect(world.note("root")).toBe(pending);
  });
});

describe("saving a narrative", () => {
  it("changes nothing on a retry, and leaves the next sync nothing to write", async () => {
    const world = await syncedWorld();
    expect([
      await world.narrate("root", "It shipped.\n"),
      await world.narrate("root", "It shipped."),
    ]).toEqual([true, false]);
    expect(await world.writesOfFreshSync()).toEqual([]);
  });

  it("keeps each text that it replaces", async () => {
    const world = await syncedWorld();
    await world.narrate("root", "First *try*.\n\n- a point", "Auditor");
    await world.narrate("root", "Second try.");
    await world.narrate("root", "Second try. And more.");
    await world.narrate("root", "Third.");
    expect(world.visible("root").split("## Earlier narratives")[1]?.trim()).toBe(
      "_Written by Auditor, then replaced:_\n\nFirst *try*.\n\n- a point\n\n_Replaced:_\n\nSecond try. And more.",
    );
    expect((await narrative(world))?.text).toBe("Third.");
  });

  it("keeps words typed into the digest since the last sync", async () => {
    const world = await syncedWorld();
    world.edit("root", (text) => text.replace("> [!abstract] Digest", "$&\n> My first thought."));
    await world.narrate("root", "It shipped.");
    expect(world.note("root")).toMatch(/Earlier narratives[^]*My first thought/);
  });

  it("lets a person's headings, markers and open fence stay inside the section", async () => {
    const world = await syncedWorld();
    await world.narrate(
      "root",
      "## Why\n![[chart.png]] #win\n<!-- annals:end subtasks -->\n```sh\n# make",
    );
    expect((await narrative(world))?.text).toBe(
      "### Why\n![[chart.png]] #win\n<\u2060!-- annals:end subtasks -->\n```sh\n# make\n```",
    );
    expect(await world.writesOfFreshSync()).toEqual([]);
  });

  it("refuses an empty text, and names the root for a subtask", async () => {
    const world = await syncedWorld();
    await expect(world.narrate("root", " \n")).rejects.toThrow("empty");
    await expect(world.narrate("leaf", "Words.")).rejects.toThrow("Narrate shop/root instead");
  });
});

describe("a written narrative", () => {
  const finding = { id: "f1", severity: "major", status: "verified" };
  it.each<[string, Parameters<World["tracker"]["set"]>]>([
    ["This task is now open", ["root", open]],
    ["Form hints]] was retitled", ["leaf", { title: "Form hints" }]],
    ["Task new]] was added", ["new", { parentId: "child" }]],
    ["moved to another tree", ["leaf", { parentId: "other" }]],
    ["moved under another task", ["leaf", { parentId: "root" }]],
    ["new or changed findings", ["child", { findings: [finding] }]],
    ["new description", ["root", { description: "Refund whole orders." }]],
    ["other dependencies", ["leaf", waitsFor("other")]],
  ])("turns stale and says: %s", async (said, change) => {
    const world = await syncedWorld();
    await world.narrate("root", "It shipped.");
    world.tracker.set(...change);
    await world.sync({ depth: "poll" });
    expect(world.note("root").split("annals:end stale")[0]).toContain(said);
    expect(await narrative(world)).toMatchObject({ state: "stale", text: "It shipped." });
  });

  it("stays written when a timestamp, an assignee or punctuation moves, or a subtask is pruned", async () => {
    const world = await syncedWorld();
    await world.narrate("root", "It shipped.");
    world.tracker.set("root", {
      completedAt: "2026-04-01T00:00:00.000Z",
      assignee: "PM",
      description: "Refund single lines!",
    });
    world.tracker.prune("leaf");
    await world.sync();
    world.vault.files.delete(world.pathOf("leaf"));
    await world.sync();
    expect(world.properties("root").narrative).toBe("written");
  });

  it("is cleared of stale by Still accurate or an edit, but not by a retry", async () => {
    const world = await syncedWorld();
    const goStale = async (id: string) => {
      world.tracker.set(id, { parentId: "root" });
      await world.sync();
      expect(await queue(world)).toEqual(["root stale"]);
    };
    await world.narrate("root", "It shipped.", "Auditor");
    await goStale("a");
    expect(await world.narrate("root", "It shipped.")).toBe(false);
    await world.annals.narrate(await world.annals.find("root"), { kind: "still-accurate" });
    expect(await world.writesOfFreshSync()).toEqual([]);
    expect(await narrative(world)).toMatchObject({ state: "written", by: "Auditor" });

    await goStale("b");
    world.edit("root", (text) => text.replace("It shipped.", "It shipped twice."));
    await world.sync();
    expect(world.note("root")).not.toContain("Stale");
  });

  it("stays in the note when its root becomes a subtask", async () => {
    const world = await syncedWorld();
    await world.narrate("root", "It shipped.");
    world.tracker.set("top").set("root", { parentId: "top" });
    await world.sync();
    expect(world.note("root")).toContain("## Narrative\n\nIt shipped.");
    expect(await queue(world)).toEqual(["top pending"]);
  });
});

it("queues only finished roots with subtasks or findings, until they need no narrative", async () => {
  const world = await syncedWorld();
  world.tracker
    .set("lone")
    .set("reviewed", { findings: [{ id: "f", severity: "nit", status: "open" }] });
  await world.sync();
  expect(await queue(world)).toEqual(["root pending", "reviewed pending"]);
  expect(await queue(world, true)).toContain("lone pending");

  await world.annals.narrate(await world.annals.find("root"), { kind: "not-needed" });
  expect(await world.writesOfFreshSync()).toEqual([]);
  expect(await queue(world)).toEqual(["reviewed pending"]);
  await world.annals.setForgotten({ source: "shop", id: "reviewed" }, true, "Annals");
  expect(await queue(world)).toEqual([]);
});

describe("a model's draft", () => {
  const draft = {
    kind: "draft",
    text: "It shipped. ![[Secret]]",
    model: "small-1",
    remarks: ["“Q3” is not in the tree."],
  } as const;
  async function drafted() {
    const world = await syncedWorld();
    await world.annals.narrate(await world.annals.find("root"), draft);
    return world;
  }

  it("stays text, and is labelled with its model and remarks until a person accepts it", async () => {
    const world = await drafted();
    expect(world.note("root")).toMatch(
      /Draft by small-1\n> - “Q3” is not in the tree\.[^]*It shipped\. !\\\[\\\[Secret/,
    );
    expect([await queue(world), await world.writesOfFreshSync()]).toEqual([["root draft"], []]);

    await world.annals.narrate(await world.annals.find("root"), { kind: "accept", by: "Auditor" });
    expect(world.visible("root")).not.toMatch(/small-1|Earlier/);
    expect([await queue(world), await world.writesOfFreshSync()]).toEqual([[], []]);
  });

  it("becomes a person's once they edit it, and then no draft replaces it", async () => {
    const world = await drafted();
    world.edit("root", (text) => text.replace("It shipped.", "It shipped late."));
    await expect(world.annals.narrate(await world.annals.find("root"), draft)).rejects.toThrow(
      "never replaces",
    );
    await world.sync();
    expect(world.visible("root")).not.toContain("small-1");
  });

  it("says when the tree has changed since", async () => {
    const world = await drafted();
    world.tracker.set("late", { parentId: "root" });
    await world.sync();
    expect(world.note("root")).toContain("changed since this was drafted");
  });

  it("is remembered after it is deleted, so that nobody pays for it twice", async () => {
    const world = await drafted();
    world.edit("root", (text) => text.replace(/It shipped.*\n\n/, ""));
    await world.sync();
    expect(await narrative(world.restart())).toMatchObject({ state: "pending", drafted: true });
  });
});

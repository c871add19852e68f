import { describe, expect, it } from "vitest";
import { draftsOf } from "../../src/app/drafts";
import { estimateTokens, ModelError, type Message } from "../../src/llm/model";
import { unsupportedClaims } from "../../src/oversight/drafts/check";
import { syncedWorld, type World } from "../support/world";

function modelThat(reply: (prompt: string) => string | Promise<string> = () => "Refunds work.") {
  const prompts: string[] = [];
  const ask = async (messages: readonly Message[]) => {
    prompts.push(messages.map(({ content }) => content).join("\n"));
    return reply(prompts.at(-1)!);
  };
  return { name: "stand-in", endpoint: "here", ask, prompts };
}

const failing = (failure: ModelError["failure"]) =>
  modelThat(() => {
    throw new ModelError(failure, "It failed.");
  });
const restarted = (world: World) => draftsOf(world.restart().annals);
const draftRoot = async (world: World, model: any, options = {}) =>
  restarted(world).draft(await world.annals.find("root"), model, options);

describe("a draft on request", () => {
  it("is one labelled paragraph, with what the tree does not contain flagged", async () => {
    const world = await syncedWorld();
    const model = modelThat(() => "## Summary\nRefunds work.\n\nIt saved 40 hours, says Dana.");
    await draftRoot(world, model);
    expect(model.prompts[0]).toMatch(/Refund single lines[^]*Two charges/);
    expect(world.visible("root")).toMatch(
      /Draft by stand-in[^]*number “40”[^]*name “Dana”[^]*\nRefunds work. It saved/,
    );
  });

  it("is paid for again only when the tree has changed, or when asked", async () => {
    const [world, model] = [await syncedWorld(), modelThat()];
    await draftRoot(world, model);
    expect((await draftRoot(world, model)).outcome).toBe("unchanged");
    expect(model.prompts).toHaveLength(1);
    await draftRoot(world, model, { again: true });
    world.tracker.set("late", { parentId: "root" });
    await world.sync();
    await draftRoot(world, model);
    expect(model.prompts).toHaveLength(3);
  });

  it("asks no model about a root that a person has narrated", async () => {
    const [world, model] = [await syncedWorld(), modelThat()];
    await world.narrate("root", "My words.");
    await expect(draftRoot(world, model)).rejects.toThrow("never replaces");
    expect(model.prompts).toEqual([]);
  });

  it("gives way to words that were typed while the model wrote", async () => {
    const world = await syncedWorld();
    const model = modelThat(() => world.narrate("root", "My words.").then(() => "Its words."));
    await expect(draftRoot(world, model)).rejects.toThrow("never replaces");
    expect(world.note("root")).not.toContain("Its words");
  });

  it("cuts a big tree by importance until the model takes it, and says so", async () => {
    const world = await syncedWorld();
    for (let n = 0; n < 150; n++)
      world.tracker.set(`s${n}`, { parentId: "root", description: "Routine work. ".repeat(30) });
    await world.sync();
    const model = modelThat((prompt) => {
      if (estimateTokens(prompt) > 2000) throw new ModelError("too-long", "Too long.");
      return "Refunds work.";
    });
    const { remarks } = await draftRoot(world, model);
    expect(model.prompts.at(-1)).toMatch(/Refund single lines[^]*Refund form[^]*Two charges/);
    expect(model.prompts.at(-1)).not.toContain("Routine work");
    expect(remarks).toEqual([expect.stringMatching(/too big.*\d+ subtasks and 150 descriptions/)]);
  });
});

describe("automatic drafts", () => {
  it("count an old history, and can leave it alone", async () => {
    const world = await syncedWorld();
    const [drafts, vault] = [restarted(world), await world.annals.model()];
    expect(drafts.due(vault)).toHaveLength(1);
    expect(drafts.due(vault, { since: "2026-04-01T00:00:00.000Z" })).toEqual([]);
  });

  it("pay once, over overlapping runs, a restart and another device", async () => {
    const [world, model] = [await syncedWorld(), modelThat()];
    const drafts = restarted(world);
    await Promise.all([drafts.draftDue(model), drafts.draftDue(model)]);
    await restarted(world).draftDue(model);
    world.edit("root", (text) => text.replace("Refunds work.", ""));
    world.ports.memory = new Map();
    await world.sync();
    await restarted(world).draftDue(model);
    expect(model.prompts).toHaveLength(1);
  });

  it("keep a reply that could not be saved, and save it later", async () => {
    const [world, model] = [await syncedWorld(), modelThat()];
    world.vault.beforeWrite = () => {
      throw new Error("The disk is full.");
    };
    expect(await restarted(world).draftDue(model)).toMatchObject([{ outcome: "failed" }]);
    world.vault.beforeWrite = undefined;
    expect(await restarted(world).draftDue(model)).toMatchObject([{ outcome: "drafted" }]);
    expect(model.prompts).toHaveLength(1);
  });

  it("try again after an endpoint was down, but not after a request that may have been paid", async () => {
    const world = await syncedWorld();
    const due = async () => restarted(world).due(await world.annals.model());
    await restarted(world).draftDue(failing("unavailable"));
    expect(await due()).toHaveLength(1);
    await restarted(world).draftDue(failing("timed-out"));
    expect(await due()).toEqual([]);
    expect((await draftRoot(world, modelThat())).outcome).toBe("drafted");
  });
});

describe("checking a draft against the facts", () => {
  const facts = `Task shop-42 by Backend Developer. Completed on 2026-03-04. Sent back 2 times.
    Gates decide in 40 ms for 1,200 riders in Safari. src/gate/check.py:48 9c0d1e2f3a4b /pull/12`;
  const flagged = (draft: string) =>
    unsupportedClaims(draft, facts, ["shop-42"]).map(({ kind, text }) => `${kind} ${text}`);

  it("passes over encoded data in the facts", () => {
    expect(unsupportedClaims("It took 7 tries.", `${"ab".repeat(100_000)} 7`)).toEqual([]);
  });

  it.each([
    "Riders board faster. The Backend Developer was sent back twice by QA.",
    "On 4 March 2026 (March 4th, 2026-03-04) shop-42 took 40ms for 1200 riders.",
    "A Safari-only fault in check.py, at `src/gate/check.py:48`, went with 9c0d1e2f and #12.",
    "It needed two rounds, e.g. on pass/fail checks. One more is planned for March.",
    "Then Safari was fixed, on Mar 4. It was a well-known, db-backed fault in Mar.",
  ])("passes: %s", (draft) => {
    expect(flagged(draft)).toEqual([]);
  });

  it.each([
    ["It follows shop-4 and #13.", ["id shop-4", "id #13"]],
    ["See deadbee1 in src/gate/heck.py.", ["id deadbee1", "file src/gate/heck.py"]],
    ["It took 4 days and three rounds.", ["number 4", "number three"]],
    ["Dana Reyes wrote checkTicket.", ["name Dana", "name Reyes", "name checkTicket"]],
    ["It shipped on 5 March.", ["date 5 March"]],
    ["It shipped on Nov. 4.", ["date Nov. 4"]],
    ["It follows bd-wxyz and shop-abed.", ["id bd-wxyz", "id shop-abed"]],
  ])("flags: %s", (draft, claims) => {
    expect(flagged(draft)).toEqual(claims);
  });
});

import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { draftsOf } from "../../src/app/drafts";
import { ask } from "../../src/app/search";
import { connectModel } from "../../src/llm/client";
import { nodeClock } from "../../src/node/clock";
import { nodeHttp } from "../../src/node/http";
import { annals, scratchFolder } from "../support/command";
import { startModelEndpoint, type ChatRequest, type StandInReply } from "../support/model-endpoint";
import { reviewText } from "../support/reviewed-repository";
import { syncedWorld, World } from "../support/world";

const promptOf = ({ messages }: ChatRequest) => messages.map(({ content }) => content).join("\n");

/** As Ollama does, it answers whatever it has dropped of the prompt, and tells only how much it read. */
async function ollama(reply: string, cutTo = 4096) {
  const whole: string[] = [];
  const { endpoint } = await startModelEndpoint((request) => {
    const tokens = Math.ceil(promptOf(request).length / 4);
    if (tokens > 4096) return { content: "I saw half of it.", promptTokens: cutTo };
    whole.push(promptOf(request));
    return { content: reply, promptTokens: tokens };
  });
  return { whole, model: modelAt(endpoint) };
}

const modelAt = (endpoint: string) =>
  connectModel({ endpoint, model: "stand-in" }, { http: nodeHttp, clock: nodeClock });
const advice = expect.stringContaining("OLLAMA_CONTEXT_LENGTH");
const lines = (amount: number) =>
  Array.from(
    { length: amount },
    (_, n) => `const line${n} = "some ordinary code that goes on for a while";`,
  ).join("\n");

describe("an endpoint that drops the start of a long prompt", () => {
  it.each([4096, 2050, 4000])(
    "gets a shorter brief for a draft, when it reads %i tokens",
    async (cutTo) => {
      const [world, { model }] = [await syncedWorld(), await ollama("Refunds work.", cutTo)];
      for (let n = 0; n < 60; n++)
        world.tracker.set(`s${n}`, { parentId: "root", description: "Routine work. ".repeat(30) });
      await world.sync();
      const draft = await draftsOf(world.annals).draft(await world.annals.find("root"), model);
      expect(draft).toMatchObject({
        text: "Refunds work.",
        remarks: [expect.stringContaining("did not see"), advice],
      });
    },
  );

  it("gets fewer passages for a question", async () => {
    const [world, { model }] = [new World(), await ollama("It was slow [1].")];
    for (let n = 0; n < 30; n++)
      world.tracker.set(`s${n}`, { description: "Refunds were slow again. ".repeat(60) });
    await world.sync();
    const answer = await ask(world.annals, "refunds", model, { limit: 30 });
    expect(answer).toMatchObject({
      text: "It was slow [1].",
      warnings: [expect.stringMatching(/only the best \d+ of 30/), advice],
    });
  });

  it("gets all of an audit's code in smaller pieces", async () => {
    const { model, whole } = await ollama('{"questions":[]}');
    const folder = scratchFolder();
    writeFileSync(join(folder, "long.js"), lines(900));
    const run = await annals([
      "audit",
      "review",
      folder,
      "--out",
      join(scratchFolder(), "questions.md"),
      "--endpoint",
      model.endpoint,
      "--model",
      "stand-in",
      "--json",
    ]);
    expect([run.code, run.json().notRead, run.stderr]).toEqual([0, [], advice]);
    expect(new Set(whole.join().match(/line\d+/g)).size).toBe(900);
  });

  it("reviews a plan with less code and says so, and gives no verdict on a plan that it cannot read whole", async () => {
    const { model } = await ollama(reviewText("PASS", []));
    const folder = scratchFolder();
    const review = (plan: string) => {
      writeFileSync(join(folder, "plan.md"), plan);
      return annals([
        "review",
        "run",
        join(folder, "plan.md"),
        "--repo",
        folder,
        "--endpoint",
        model.endpoint,
        "--model",
        "stand-in",
      ]);
    };
    const refused = await review(lines(900));
    expect([refused.code > 0, refused.stderr, readdirSync(folder)]).toEqual([
      true,
      advice,
      ["plan.md"],
    ]);
    writeFileSync(join(folder, "long.js"), lines(290));
    await review("Change `long.js:3`.");
    expect(readFileSync(join(folder, "plan.review-1.md"), "utf8").replaceAll("\\", "")).toMatch(
      /Not shown to the model.*long\.js[^]*OLLAMA_CONTEXT_LENGTH/,
    );
  });

  it.each([
    ["a count that is no count", "word ".repeat(5000), 10],
    ["Russian, which takes many bytes", "возврат денег ".repeat(1000), 3300],
    ["indented code", `${" ".repeat(40)}x();\n`.repeat(1000), 3300],
  ])("is not suspected for %s", async (_name, content, promptTokens) => {
    const { endpoint } = await startModelEndpoint([{ content: "Fine.", promptTokens }]);
    expect(await modelAt(endpoint).ask([{ role: "user", content }])).toBe("Fine.");
  });
});

describe("one root", () => {
  async function twoRoots(first: StandInReply) {
    const world = await syncedWorld();
    world.tracker.set("next", { title: "Receipts" }).set("part", { parentId: "next" });
    await world.sync();
    const { endpoint, requests } = await startModelEndpoint((request) =>
      promptOf(request).includes("Refunds") ? first : "Receipts work.",
    );
    return { world, requests, model: modelAt(endpoint), drafts: draftsOf(world.annals) };
  }

  it("that a content filter refuses blocks no other, now or later", async () => {
    const { model, drafts, requests } = await twoRoots({
      status: 400,
      body: { error: { message: "The response was filtered.", code: "content_filter" } },
    });
    expect(await drafts.draftDue(model)).toMatchObject([
      { outcome: "failed", message: expect.stringContaining("content filter") },
      { outcome: "drafted" },
    ]);
    expect([await drafts.draftDue(model), requests.length]).toEqual([[], 2]);
  });

  it("whose draft hangs holds up no other", async () => {
    const { world, model, drafts } = await twoRoots({ hang: true });
    const cancel = new AbortController();
    const hung = drafts.draft(await world.annals.find("root"), model, { signal: cancel.signal });
    expect((await drafts.draft(await world.annals.find("next"), model)).outcome).toBe("drafted");
    cancel.abort();
    await expect(hung).rejects.toThrow("cancelled");
  });
});

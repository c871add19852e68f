import { describe, expect, it } from "vitest";
import { ask, searchOf } from "../../src/app/search";
import { knowledgeHit } from "../../src/history/search/hit";
import { Search } from "../../src/history/search/search";
import { snippetOf } from "../../src/history/search/snippet";
import { vaultLinkTargets } from "../../src/markdown/links";
import { VaultReader } from "../../src/vault/reader";
import { syncedWorld } from "../support/world";

const others = {
  "Audits/questions.md":
    "## Payments\n\n### Q1. Why is the ledger locked?\n\n**Answer:** verified. Concurrent postings.\n\n### Q2. Who rotates keys?\n\n**Answer:**\n",
  "Plans/refunds.review.md":
    "# Review\n\n## Issues Found\n\n### HIGH: No rollback\n\nThe migration is irreversible.\n\n## Verdict\n\nFAIL\n",
  "Private/Monday.md": "---\nannals_reflection: true\n---\nI distrust the gateway estimate.\n",
  "Private/Broken.md": "---\nannals_reflection: [\n---\nI distrust the gateway too.\n",
  "Diary.md": "I dreamt of a gateway and of marmalade.\n\nVerdict: PASS\n",
};

const searchIn = (ports: any) => new Search(new VaultReader(ports));

async function searchable() {
  const world = await syncedWorld();
  await world.narrate("root", "Customers get their money back sooner.");
  for (const [path, text] of Object.entries(others)) world.vault.files.set(path, text);
  const search = searchOf(world.annals);
  await search.refresh();
  const ids = (query: string, options = {}) => search.find(query, options).hits.map(({ id }) => id);
  return { world, search, ids };
}

describe("search", () => {
  it.each([
    ["single lines", "shop/root", "task", "text"],
    ["money", "shop/root", "task", "narrative"],
    ["two charges", "shop/child", "task", "findings"],
    ["concurrent postings", "Audits/questions.md#Q1", "audit", "text"],
    ["irreversible", "Plans/refunds.review.md", "review", "text"],
    ["estimate", "Private/Monday.md", "reflection", "text"],
  ])("finds %s in its own note alone, and quotes it", async (query, id, kind, part) => {
    const { hits } = (await searchable()).search.find(query, { reflections: true });
    expect(hits).toMatchObject([{ id, kind, part }]);
    const { text, matches } = hits[0]!.snippet;
    const marked = matches.map(({ from, to }) => text.slice(from, to).toLowerCase());
    expect(marked).toEqual(expect.arrayContaining(query.split(" ")));
  });

  it("holds neither other notes nor our markers, and reflections only on request", async () => {
    const { ids } = await searchable();
    expect([ids("marmalade"), ids("annals"), ids("distrust")]).toEqual([[], [], []]);
    expect(ids("distrust", { reflections: true })).toHaveLength(2);
    expect(ids("refund", { kinds: ["review"] })).toEqual(["Plans/refunds.review.md"]);
  });

  it("opens no file that the vault calls unrelated, unless its name or properties are ours", async () => {
    const { world } = await searchable();
    world.vault.reads.length = 0;
    await searchIn({
      clock: world.ports.clock,
      vault: {
        list: async () =>
          Object.keys(others).map((path) => ({
            path,
            stamp: "",
            unrelated: true,
            properties: path.includes("Monday") ? { annals_reflection: true } : undefined,
          })),
        read: (path) => world.vault.read(path),
      },
    }).refresh();
    expect(world.vault.reads).toEqual(Object.keys(others).slice(0, 3));
  });

  it("ranks an id first, and a title above a passing mention", async () => {
    const { world, search, ids } = await searchable();
    world.tracker
      .set("x-1", { title: "Tidy up", description: "This also touches the invoice." })
      .set("x-1.1", { title: "Invoice layout for x-1" });
    await world.sync();
    await search.refresh();
    expect(ids("invoice")).toEqual(["shop/x-1.1", "shop/x-1"]);
    expect([ids("x-1")[0], ids("shop/x-1")[0]]).toEqual(["shop/x-1", "shop/x-1"]);
  });

  it("sees through case, accents, plurals, typos and unspaced scripts, and says how it matched", async () => {
    const { world, search, ids } = await searchable();
    world.tracker.set("t", { title: "Café retry", description: "修复登录错误 in `snake_case`" });
    await world.sync();
    await search.refresh();
    for (const query of ["CAFE", "the retries", "登录", "snake_case", "retr"]) {
      expect([ids(query), search.find(query).matched]).toEqual([["shop/t"], "all"]);
    }
    expect(search.find("custumers").matched).toBe("similar");
    expect(search.find("money zebra")).toMatchObject({ matched: "some", total: 1 });
    expect(ids("?!")).toEqual([]);
    expect(() => search.find("x".repeat(1001))).toThrow("at most 1000 characters");
  });

  it("reads only what changed, and then answers as a new index would", async () => {
    const { world, search, ids } = await searchable();
    world.edit("leaf", (text) => `${text}\n## Mine\n\nA refund of quinces.\n`);
    world.move("child", "Moved.md");
    world.vault.files.delete("Plans/refunds.review.md");
    world.vault.reads.length = 0;
    await search.refresh();
    expect(world.vault.reads.sort()).toEqual([world.pathOf("leaf"), "Moved.md"]);
    expect([ids("quince"), ids("irreversible")]).toEqual([["shop/leaf"], []]);
    const fresh = searchOf(world.restart().annals);
    await fresh.refresh();
    expect(search.find("refund")).toEqual(fresh.find("refund"));
  });

  it("pauses as it builds, and names a file that it cannot read", async () => {
    const { world } = await searchable();
    let [time, pauses] = [0, 0];
    const search = searchIn({
      clock: { now: () => (time += 15), sleep: async () => void pauses++ },
      vault: {
        list: async () => [{ path: "Gone.md", stamp: "" }, ...(await world.vault.list())],
        read: (path) => world.vault.read(path),
      },
    });
    await search.refresh();
    expect(pauses).toBeGreaterThan(0);
    expect([[...search.unreadable.keys()], search.find("money").total]).toEqual([["Gone.md"], 1]);
  });

  it("quotes the passage that has the most of the words", () => {
    const text = `tide ${"filler ".repeat(50)}the tide at the ramp ${"filler ".repeat(50)}`;
    expect(snippetOf(text, new Set(["tide", "ramp"]), 40).text).toBe(
      "…the tide at the ramp filler filler…",
    );
  });
});

describe("asking", () => {
  function modelSaying(reply: string) {
    const sent: string[] = [];
    const send = async (messages: unknown) => (sent.push(JSON.stringify(messages)), reply);
    return { sent, name: "stand-in", endpoint: "", ask: send };
  }

  it("links to results and to nothing else", async () => {
    const { world } = await searchable();
    const reply =
      "Sooner![1] Also [2, 9] [[Diary]] ![x](https://a.example/x.png) https://a.example <img> #tag";
    const more = [knowledgeHit({ id: "k", title: "Policy", text: "Money is\nsent." }, "money")];
    const model = modelSaying(reply);
    const answer = (await ask(world.annals, "What about the money?", model, { more }))!;
    expect(model.sent[0]).toMatch(/money back sooner.*Money is sent/);
    expect(answer).toMatchObject({ text: reply, cited: [1, 2], warnings: [expect.any(String)] });
    expect(vaultLinkTargets(answer.markdown)).toEqual([world.pathOf("root").slice(0, -3)]);
    expect(answer.markdown).not.toMatch(/!\[|:\/\/| <| #/);
  });

  it("sends a reflection only on request, and nothing when nothing is found", async () => {
    const { world } = await searchable();
    const model = modelSaying("Unknown.");
    expect(await ask(world.annals, "zebra", model)).toBeUndefined();
    await ask(world.annals, "gateway", model);
    await ask(world.annals, "gateway", model, { reflections: true });
    expect(model.sent.map((sent) => sent.includes("distrust"))).toEqual([false, true]);
  });
});

import { describe, expect, it } from "vitest";
import { updatePages } from "../../src/app/history";
import { mark } from "../../src/app/outcomes";
import { refreshReports, report, reportAsJson } from "../../src/app/report";
import { reportAsHtml, reportAsMarkdown } from "../../src/history/report/files";
import { scopeFrom } from "../../src/history/report/scope";
import { brokenLinks } from "../support/links";
import { World } from "../support/world";

const path = "Annals/_Reports/2026-03.md";
const scope = { kind: "period", value: "2026-03" } as const;
const on = (day: string) => ({
  createdAt: "2026-02-01T09:00:00.000Z",
  completedAt: `2026-${day}T10:00:00.000Z`,
});

async function shop() {
  const world = new World();
  const finding = { id: "f1", severity: "major", status: "verified", actual: "Two charges" };
  const undone = {
    hash: "a".repeat(12),
    subject: "Cache prices",
    size: [2, 40, 3] as any,
    revertedBy: "b".repeat(12),
  };
  world.tracker
    .set("k-1", {
      title: "Refund single lines",
      type: "feature",
      milestone: "Spring",
      ...on("03-04"),
    })
    .set("k-1.1", { title: "Refund form", parentId: "k-1", bounces: 1, findings: [finding] })
    .set("k-2", {
      title: "Totals are a cent off",
      type: "bug",
      summary: "Rounded each line. Tests pass.",
      ...on("03-06"),
    })
    .set("k-3", { title: "Add a price cache", commits: [undone], ...on("03-09") })
    .set("k-4", { title: "Upgrade the linter", ...on("03-12") })
    .set("k-5", { title: "Gift cards", summary: "Won't do: no demand", ...on("03-13") })
    .set("k-6", { title: "Fix the search box", ...on("02-20") });
  await world.sync();
  await world.narrate("k-1", "Customers can return one line of an order. It took two tries.");
  const ask = (summary?: any) => report(world.annals, { scope, summary });
  const text = () => world.vault.files.get(path);
  const edit = (change: (text: string) => string) => world.vault.files.set(path, change(text()));
  const grow = async (id = "k-7") => {
    world.tracker.set(id, { title: `Add receipts ${id}`, ...on("03-20") });
    await world.sync();
    return refreshReports(world.annals);
  };
  return { world, ask, text, edit, grow };
}

describe("a report", () => {
  it("reads as the golden ones, as a note and as release notes", async () => {
    const { world, ask, text } = await shop();
    const reported = await ask();
    await expect(text()).toMatchFileSnapshot("golden/report.md");
    await expect(reportAsMarkdown(reported)).toMatchFileSnapshot("golden/release-notes.md");
    expect(brokenLinks(world.vault.files)).toEqual([]);
  });

  it("stays current where it was moved, writes nothing without news, and is no page or task", async () => {
    const { world, ask, text, grow } = await shop();
    await ask();
    world.vault.files.set("Mine/March.md", text());
    world.vault.files.delete(path);
    await grow();
    await updatePages(world.annals);
    expect(world.vault.files.get("Mine/March.md")).toContain("Add receipts");
    await world.restart().sync();
    await refreshReports(world.annals);
    expect([(await ask()).path, world.vault.writes]).toEqual(["Mine/March.md", []]);
  });

  it.each([
    [
      "under its heading",
      (text: string) => text.replace("## Summary\n", "## Summary\n\nA good month.\n"),
    ],
    [
      "in the digest",
      (text: string) => text.replace("replace it._", "replace it._\n> A good month."),
    ],
  ])(
    "takes words %s for the summary, which goes stale when the work changes",
    async (_where, type) => {
      const { ask, text, edit, grow } = await shop();
      await ask();
      edit(type);
      expect((await ask()).summary).toMatchObject({ state: "written", text: "A good month." });
      await grow();
      expect(text()).toMatch(/narrative: stale[^]*Add receipts k-7 has joined[^]*A good month/);
      expect(reportAsMarkdown(await ask())).toContain(
        "A good month.\n\n_This summary may be out of date._",
      );
      expect((await ask({ kind: "still-accurate" })).summary.state).toBe("written");
      await ask({ kind: "write", origin: "outside", text: "A fine month.", by: "Ada" });
      expect(text()).toMatch(
        /narrative_by: Ada[^]*A fine month[^]*Earlier narratives[^]*A good month/,
      );
    },
  );

  it("goes stale when a root is marked, and not when one gets a new id", async () => {
    const { world, ask, text } = await shop();
    await ask({ kind: "write", origin: "outside", text: "A good month." });
    world.tracker.rename((id) => id.replace("k", "shop"));
    await world.sync();
    expect((await ask()).summary.state).toBe("written");
    await mark(world.annals, [await world.annals.find("shop-4")], { outcome: "dropped" });
    expect(text()).toContain("Upgrade the linter no longer counts.");
  });

  it("labels a model's summary until a person accepts it, and never lets it replace theirs", async () => {
    const { ask, text } = await shop();
    const prompts = [];
    const model = {
      name: "stand-in",
      endpoint: "",
      ask: async (messages) => (prompts.push(messages[1].content), "Refunds came, says Dana."),
    };
    const drafted = await ask({ kind: "ask", model });
    expect(prompts).toEqual([expect.stringMatching(/^Shipped in 2026-03[^]*return one line/)]);
    expect(text()).toMatch(/Draft by stand-in[^]*The report does not contain the name “Dana”/);
    expect(reportAsHtml(drafted, "UTC")).toContain("nobody has checked it");
    expect((await ask({ kind: "accept", by: "Ada" })).summary).toMatchObject({
      state: "written",
      by: "Ada",
    });
    await expect(ask({ kind: "ask", model })).rejects.toThrow("never replaces");
    expect(prompts).toHaveLength(1);
  });

  it("keeps words typed anywhere, and heals a conflict between two devices", async () => {
    const [one, two] = [await shop(), await shop()];
    await Promise.all([
      one.ask({ kind: "write", origin: "typed", text: "A good month." }),
      two.ask({ kind: "write", origin: "typed", text: "A good month." }),
    ]);
    one.edit(
      (text) => `${text.replace("## Figures", "Ask Sam why.\n\n## Figures")}\n## Mine\n\nKept.\n`,
    );
    await one.grow("k-7");
    await two.grow("k-8");
    const [, head, ours] = /^([^]*?## Summary\n)([^]*)/.exec(one.text());
    one.edit(
      () => `${head}<<<<<<< HEAD\n${ours}=======\n${two.text().slice(head.length)}>>>>>>> theirs\n`,
    );
    expect((await one.ask()).summary).toMatchObject({ state: "stale", text: "A good month." });
    for (const words of ["Ask Sam why.", "Kept."]) expect(one.text().split(words)).toHaveLength(2);
    expect(one.text()).not.toMatch(/<<<<|k-8/);
  });

  it("is left as it is when it is damaged, and says so", async () => {
    const { ask, text, edit, grow } = await shop();
    await ask();
    const damaged = edit((all) => all.replace("<!-- annals:end report -->", "")).get(path);
    expect(await grow()).toEqual([
      expect.stringMatching(/2026-03\.md: It is left as it is, because .* no end marker/),
    ]);
    expect(text()).toBe(damaged);
  });

  it("shows at most 600 words before any fold for 200 roots, and has a line for each", async () => {
    const world = new World();
    const words =
      "make the long form keep its place when a rider comes back to it much later on".split(" ");
    for (let n = 0; n < 200; n++) {
      const summary =
        n % 9 === 0 ? "Won't do" : `Changed ${n} ${words.join(" ")} ${words.join(" ")}.`;
      world.tracker.set(`k-${n}`, {
        title: `${n} ${words.join(" ")}`,
        type: ["feature", "bug", "chore"][n % 3],
        bounces: n % 70 ? 0 : 1,
        summary,
        ...on("03-04"),
      });
    }
    await world.sync();
    const markdown = reportAsMarkdown(await report(world.annals, { scope }));
    expect(markdown.replace(/<details>[^]*?<\/details>/g, "").split(/\s+/).length).toBeLessThan(
      600,
    );
    expect(new Set(markdown.match(/`k-\d+`/g)).size).toBe(200);
  });

  it("lets no title or summary act, and no reflection out", async () => {
    const { world, ask } = await shop();
    world.vault.files.set("Annals/_Reflections/Doubts.md", "---\nannals_reflection: true\n---\n");
    world.tracker.set("k-2", {
      title: "<script>x</script> [[Secret]] #tag",
      summary: "Added ![x](https://example.com/x.png) <img src=x>",
    });
    await world.sync();
    await world.narrate(
      "k-1",
      "It works, despite [[Annals/_Reflections/Doubts|my doubts about Sam]].",
    );
    const reported = await ask({
      kind: "write",
      origin: "typed",
      text: "See [[Doubts|what Sam broke]] %%and this%%.",
    });
    for (const file of [reportAsMarkdown(reported), reportAsHtml(reported, "UTC")])
      expect(file).not.toMatch(/(?<!\\)<(?:script|img)|!\[|Sam|and this|\[\[/);
  });

  it("covers a milestone, and names what is wrong with a scope", async () => {
    const { world } = await shop();
    const about = (given: any) => report(world.annals, { scope: scopeFrom(given) });
    expect(reportAsJson(await about({ milestone: "spring" }))).toMatchObject({
      name: "Spring",
      shipped: [{ id: "shop/k-1" }],
    });
    expect((await about({ period: "2025" })).path).toBeUndefined();
    await expect(about({ milestone: "Sprint" })).rejects.toThrow('Did you mean "Spring"?');
    await expect(about({ range: "v1.0" })).rejects.toThrow("is not a range of tags");
    await expect(about({ range: "v1.0..v1.1" })).rejects.toThrow("Sync with git");
    expect(() => scopeFrom({ period: "2026", milestone: "Spring" })).toThrow("Give one of");
  });
});

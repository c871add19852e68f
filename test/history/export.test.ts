import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { exportHtml } from "../../src/history/export/export";
import { html } from "../../src/history/export/html";
import { markdownToHtml } from "../../src/history/export/markdown";
import { readPeriod } from "../../src/history/period";
import { applyChanges, hostileText, trackerChanges } from "../support/arbitraries";
import { FakeTracker, syncedWorld, World } from "../support/world";

const treeOf = async (world: World, id: string) =>
  exportHtml({ task: await world.annals.find(id) }, await world.annals.model(), world.ports);
const periodOf = async (world: World, period: string, project?: string) =>
  exportHtml(
    { period: readPeriod(period, "UTC"), project },
    await world.annals.model(),
    world.ports,
  );
const converted = (markdown: string) =>
  html`${markdownToHtml(markdown, (_target, label) => label)}`.markup.replace(
    /\s*(<[^>]*>)\s*/g,
    "$1",
  );

describe("an export", () => {
  it("holds the whole tree, with links that work inside the file", async () => {
    const world = await syncedWorld();
    await world.narrate("root", "We **shipped** refunds.", "The team");
    const exported = await treeOf(world, "root");
    expect(exported).toMatchObject({ name: "Refunds (root)", trees: 1, tasks: 3, problems: [] });
    for (const words of [
      "<strong>shipped</strong>",
      "Written by The team",
      "Two charges",
      "Depends on Pick a gateway",
    ]) {
      expect(exported.html).toContain(words);
    }
    const anchors = [...exported.html.matchAll(/href="#(\w+)"/g)].map(([, id]) => id);
    expect(new Set(anchors)).toEqual(new Set(["t2", "t3"]));
    for (const id of anchors) expect(exported.html).toContain(`id="${id}"`);
  });

  it("leaves out reflections, comments and what a person added", async () => {
    const world = await syncedWorld();
    world.vault.files.set("secret.md", "---\nannals_reflection: true\n---\nA secret doubt.");
    await world.narrate(
      "root",
      "Told. ![[secret]] ![secret](secret.md) %% secret\n\nsecret %% <!-- secret --> Also.",
    );
    world.edit(
      "root",
      (text) => `${text.replace("---\n", "---\nmine: secret\n")}\n## Mine\n\nsecret\n`,
    );
    world.tracker.set("leaf", { description: "secret" });
    await world.sync();
    world.edit("leaf", (text) => text.replace("---\n", "---\nannals_reflection: true\n"));
    const exported = await treeOf(world, "root");
    expect(exported.html).toMatch(/Told\.\s*Also\./);
    expect(exported.html).not.toContain("secret");
  });

  it("says that a narrative is stale, and that a damaged note gave only its facts", async () => {
    const world = await syncedWorld();
    await world.narrate("root", "Done.");
    world.tracker.set("late", { parentId: "root" });
    await world.sync();
    world.edit("leaf", (text) => text.replace(/<!-- annals:end.*/, ""));
    const exported = await treeOf(world, "root");
    expect(exported.html).toContain("The narrative below may be out of date.");
    expect(exported.problems).toEqual([expect.stringContaining("Form labels")]);
  });

  it("makes each callout from the facts, whatever the note shows in its place", async () => {
    const world = await syncedWorld();
    const exported = async () => (await treeOf(world, "root")).html;
    const digest = await exported();
    expect(digest).toContain("Nobody has written a narrative.");
    // As a formatter does.
    world.edit("root", (text) => text.replace(/^> _(.*)_$/m, "> *$1*"));
    expect(await exported()).toBe(digest);

    const draft = { kind: "draft" as const, text: "Done.", model: "small", remarks: ["No dates."] };
    await world.annals.narrate(await world.annals.find("root"), draft);
    expect(await exported()).toMatch(/small[^]*No dates\.[^]*nobody has checked it/);
    world.edit("root", (text) => text.replace("\nDone.", "\nMy own words."));
    expect(await exported()).not.toContain("nobody has checked it");
  });

  it("lets no text run or load anything", async () => {
    const tags =
      "html head meta title style body main footer article h1 h2 h3 h4 h5 h6 p div span a em strong del code pre ul ol li blockquote table tr th td hr details summary figure figcaption i mark sup small";
    await fc.assert(
      fc.asyncProperty(trackerChanges(), hostileText, async (changes, narrative) => {
        const world = new World(applyChanges(new FakeTracker(), changes));
        world.tracker.set("top", { title: narrative, pullRequest: narrative, team: narrative });
        for (const [id] of changes) world.tracker.set(id, { parentId: "top" });
        await world.sync();
        world.edit("top", (text) =>
          text.replace(
            "## Narrative\n",
            () => `## Narrative\n\n${narrative.replaceAll("annals:", "")}\n`,
          ),
        );
        const page = (await treeOf(world, "top")).html;
        const body = page.slice(page.indexOf("<body"));
        for (const [, tag, attributes] of body.matchAll(/<\/?([^\s>]*)([^>]*)>/g)) {
          expect(tags.split(" ")).toContain(tag);
          expect(attributes).toMatch(
            /^(?:\s+(?:(?:class|id|rel|start)="\w+"|href="(?:#t\d+|https?:\/\/[^"]*)"))*\s*\/?$/,
          );
        }
      }),
      { numRuns: 40 },
    );
  });

  it("takes the roots completed in a period by UTC, and of one project if asked", async () => {
    const world = new World();
    world.tracker
      .set("february", { completedAt: "2026-02-28T23:59:59.000Z" })
      .set("first", { completedAt: "2026-03-01T00:00:00.000Z", project: "Web" })
      .set("last", { completedAt: "2026-03-31T23:59:59.000Z" })
      .set("april", { completedAt: "2026-04-01T00:00:00.000Z" });
    await world.sync();
    expect((await periodOf(world, "2026-03")).html.match(/<h2>.*?</g)).toEqual([
      "<h2>Task first<",
      "<h2>Task last<",
    ]);
    expect((await periodOf(world, "2026", "web")).trees).toBe(1);
    await expect(periodOf(world, "2025")).rejects.toThrow(
      "latest root here was completed on 2026-04-01",
    );
  });
});

it.each([
  ["2026-w53", "2026-12-28", "2027-01-04"],
  [" 2026-02 ", "2026-02-01", "2026-03-01"],
  ["2026-03-01..2026-04", "2026-03-01", "2026-05-01"],
  ["2025 to 2026", "2025-01-01", "2027-01-01"],
])("reads the period %j", (typed, from, to) => {
  expect(readPeriod(typed, "UTC")).toMatchObject({ from: Date.parse(from), to: Date.parse(to) });
});

it.each(["", "March", "2026-13", "2025-W53", "2026..", "2026..2025", "1/3/2026"])(
  "refuses the period %j",
  (typed) =>
    expect(() => readPeriod(typed, "UTC")).toThrow(/is not a period|ends before it begins/),
);

it.each([
  [
    "| a | b |\n|-|-|\n|| `c` |",
    "<table><tr><th>a</th><th>b</th></tr><tr><td></td><td><code>c</code></td></tr></table>",
  ],
  ["```js\na < b %%\n```\n\nafter", "<pre><code>a &#60; b %%</code></pre><p>after</p>"],
  ["[a](javascript:x) \\*b [[Note|c]]", "<p>a *b c</p>"],
  [
    "![a](https://e.example/i.png)",
    '<p><a href="https://e.example/i.png" rel="noreferrer">a</a></p>',
  ],
  ["<script>x</script>", "<p>&#60;script&#62;x&#60;/script&#62;</p>"],
  ["3. a\n4. b", '<ol start="3"><li><p>a</p></li><li><p>b</p></li></ol>'],
])("turns the Markdown %j into HTML", (markdown, expected) => {
  expect(converted(markdown)).toBe(expected);
});

it.each(["\n", " "])("keeps the code and drops the comments of a long log, joined by %j", (gap) => {
  const entries = Array.from({ length: 2000 }, (_, at) => `\`at ${at} %% b\` %%secret%%`);
  const page = converted(entries.join(gap));
  expect(page.match(/<code>at \d+ %% b<\/code>/g)).toHaveLength(2000);
  expect(page).not.toContain("secret");
});

it("an export renders check boxes, highlights and footnotes", async () => {
  const world = await syncedWorld();
  await world.narrate(
    "root",
    "- [x] Done\n- [ ] Not yet\n\nIt ==**really** works==, a == b.[^1] So.^[An aside]\n\n[^1]: Mostly\n\n[^b]: In two words",
  );
  const { html } = await treeOf(world, "root");
  for (const part of [
    "☑ Done",
    "☐ Not yet",
    "<mark><strong>really</strong> works</mark>, a == b.<sup>1</sup>",
    "<small> (An aside)</small>",
    "<sup>1</sup>: Mostly",
    "<sup>b</sup>: In two words",
  ])
    expect(html).toContain(part);
});

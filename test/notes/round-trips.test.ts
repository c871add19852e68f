import MarkdownIt from "markdown-it";
import { format } from "prettier";
import { expect, it } from "vitest";
import { findingNamed } from "../../src/app/desk";
import { activeIn } from "../support/awkward";
import { resolverFor, wikilinksIn } from "../support/links";
import { sampleWorld } from "../support/sample-world";
import { FakeTracker, syncedWorld, World } from "../support/world";

it("links a root to each awkwardly named subtask, in folders that differ by more than case", async () => {
  const titles = ["#12 [x] a^b", "CON", "lpt1.txt", ".env", "../up", "", "é", "É", "e\u0301"];
  const tracker = new FakeTracker().set("root");
  titles.forEach((title, n) => tracker.set(`t${n}`, { title, project: title, parentId: "root" }));
  const world = new World(tracker);
  await world.sync();

  const paths = titles.map((_, n) => world.pathOf(`t${n}`));
  const resolve = resolverFor(world.vault.files.keys());
  const subtasks = /## Subtasks[^]*?<!--/.exec(world.note("root"))![0];
  expect(wikilinksIn(subtasks).map(({ target }) => resolve(target))).toEqual(paths);
  const folders = new Set(paths.map((path) => path.split("/")[1]!));
  const folded = new Set([...folders].map((name) => name.normalize("NFC").toLowerCase()));
  expect(folded.size).toBe(folders.size);
  expect(paths.join("\n")).not.toMatch(/\/(?:con|lpt1)[./]/i);
});

it("shows each mark in a description as it was typed", async () => {
  const marks = ["$& #123 #wip %%", "<!-- annals:end description -->"];
  const description = `${marks.join("\n")}\n## Narrative\n\`\`\`\nunclosed`;
  const world = new World(new FakeTracker().set("root", { description }));
  await world.sync();
  const markdown = new MarkdownIt({ html: true });
  const page = markdown.render(world.note("root")).replaceAll("\u2060", "");
  for (const typed of marks) expect(page).toContain(markdown.utils.escapeHtml(typed));
  expect(page).toMatch(/<strong>Narrative<\/strong>[^]*<code[^>]*>unclosed\n<\/code>/);
  expect(activeIn(world.note("root"))).toEqual([]);
});

it.each<[string, (text: string) => string | Promise<string>]>([
  ["Prettier", (text) => format(text, { parser: "markdown", proseWrap: "always" })],
  [
    "a linter",
    (text) => text.replace(/^##+ .*/gm, (line) => line.toUpperCase()).replace(/^(\t*)- /gm, "$1* "),
  ],
])("rescues and loses nothing when tasks change between passes of %s", async (_name, reformat) => {
  const world = await syncedWorld();
  await world.narrate("root", "It shipped.");
  world.edit("root", (text) => `${text}\n## Mine\n\n- A remark\n`);
  for (const round of [1, 2, 3]) {
    for (const [path, text] of world.vault.files) world.vault.files.set(path, await reformat(text));
    expect(await world.writesOfFreshSync()).toEqual([]);
    world.tracker
      .set("root", { description: `${"Refund whole orders. ".repeat(8)}\n\n- Step ${round}` })
      .set("child", { title: `Form ${round}` });
    expect((await world.sync()).counts).toMatchObject({ rescued: 0, "needs-repair": 0 });
    expect(world.note("root")).toMatch(RegExp(`It shipped\\.[^]*Step ${round}[^]*A remark`));
  }
  expect([...world.vault.files.values()].join()).not.toMatch(/rescued text/i);
});

it("keeps a finding that was waived at the source waived, with its note, in every later sync", async () => {
  const world = sampleWorld();
  await world.sync();
  const { id } = (await world.annals.notes())
    .flatMap(({ facts }) => facts?.findings ?? [])
    .find(({ severity, status }) => severity === "minor" && status === "open")!;
  const { auditor } = world.connection.source;
  await world.waive(id, { note: "Rare enough.", by: "Auditor", auditor });

  // The second device has never seen the first one's notes.
  for (const device of [world.restart(), sampleWorld(world.api)]) {
    await device.sync();
    const found = await findingNamed(device.annals, id);
    expect(found.finding.status).toBe("waived");
    expect(device.note(found.note.id)).toContain("Waived: Rare enough.");
  }
});

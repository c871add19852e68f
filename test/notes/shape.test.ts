import { parse } from "yaml";
import { describe, expect, it } from "vitest";
import { updatePages } from "../../src/app/history";
import { describeReshaping } from "../../src/app/reshape";
import { sectionNames } from "../../src/notes/format";
import { formatDay } from "../../src/notes/shape/day-format";
import { usualPattern } from "../../src/notes/shape/path-pattern";
import type { ShapeSettings } from "../../src/notes/shape/shape";
import { settingsFrom } from "../../src/sync/settings";
import { applyShape, setShape, templatePath } from "../support/shapes";
import { FakeTracker, syncedWorld, World } from "../support/world";

const completedAt = "2026-03-04T23:30:00.000Z";

async function shaped(shape: ShapeSettings, sketch = {}, template?: string) {
  const tracker = new FakeTracker().set("s-7", {
    title: "Refunds",
    project: "Shop",
    completedAt,
    ...sketch,
  });
  const world = setShape(new World(tracker), shape);
  if (template !== undefined) world.vault.files.set(templatePath, template);
  return Object.assign(world, { report: await world.sync() });
}

const refusal = (shape: object) => {
  try {
    return void settingsFrom(JSON.stringify({ shape }));
  } catch (error) {
    return error.message;
  }
};

describe("the settings of a shape", () => {
  it.each([
    [{ path: "../{id}" }, "leave the folder"],
    [{ path: "/{id}" }, "leave the folder"],
    [{ path: "{completed:[..]}/{id}" }, "leave the folder"],
    [{ path: "a\\{id}" }, "on every system"],
    [{ path: "{title}: {id}" }, "on every system"],
    [{ path: "{title}" }, "Put {id} in the file's name"],
    [{ path: "{id}/{title}" }, "Put {id} in the file's name"],
    [{ path: "{id} {completed:YYYY/MM}" }, "Put {id} in the file's name"],
    [{ path: "{titel} {id}" }, 'Did you mean "title"?'],
    [{ path: "{{title}} {id}" }, "single braces"],
    [{ path: "{id} {title" }, "no partner"],
    [{ path: "{id}.md" }, 'Leave out ".md"'],
    [{ path: "{completed:yyyy} {id}" }, '"yyyy" is no part of a date'],
    [{ path: "{project}{source}{project}{id}{title}" }, "too long"],
    [{ properties: { status: "Title" } }, '"title" and "status" would both be named "title"'],
    [{ properties: { annals_id: false } }, "no property that can be renamed"],
    [{ properties: { status: "tags" } }, "a meaning of its own"],
    [{ properties: { status: "a: b" } }, "cannot name a property"],
    [{ properties: { status: true } }, "Give a name, or false"],
    [{ sectionsOff: ["Graph"] }, 'Did you mean "graph"?'],
    [{ dailyNote: { format: "YYYY-MM" } }, "must name the day"],
    [{ dailyNote: { folder: "a|b", format: "YYYY-MM-DD" } }, "on every system"],
    [{ tagPrefix: "#my label" }, "no #"],
    [{ lables: "tags" }, 'Did you mean "labels"?'],
  ])("refuses %j", (shape, reason) => {
    expect(refusal(shape)).toContain(reason);
  });

  it("change no byte while they say only what is usual", async () => {
    const usual = {
      path: usualPattern,
      alias: false,
      properties: { status: "status" },
      sectionsOff: [],
    };
    const [plain, world] = [await shaped(undefined), await shaped(usual)];
    expect(world.vault.files).toEqual(plain.vault.files);
    expect((await applyShape(world)).items).toEqual([]);
  });

  it.each([
    ["YYYY/MMMM/YYYY-MM-DD dddd", "2027/January/2027-01-02 Saturday"],
    ["MMM Do, YY [week] ww gggg", "Jan 2nd, 27 week 01 2027"],
    ["GGGG-[W]WW-E dd Q DDDD", "2026-W53-6 Sa 1 002"],
  ])("read the date format %s as Obsidian does", (format, name) => {
    expect(formatDay("2027-01-02", format)).toBe(name);
  });
});

describe("a new note", () => {
  it("has its path, tags, alias and links", async () => {
    const world = setShape(new World(), {
      path: "{completed:YYYY/MM}/{id} {title}",
      properties: { status: "task_status", created_at: false },
      ...{ labels: "tags", alias: true, linkPeople: true, linkProject: true },
      dailyNote: { folder: "Journal", format: "YYYY/DD.MM" },
    });
    world.settings.timeZone = "Asia/Tokyo";
    const people = { assignee: "Ana [QA]", authors: ["Bo"] };
    const labels = ["area:ui", "good first issue", "!!"];
    world.tracker
      .set("s-7", { title: "../Refunds", project: "Shop", completedAt, labels, ...people })
      .set("s-8", { title: "Mend README.md", completedAt: "2026-03-31T00:00:00.000Z" })
      .set("s-9", { title: "x".repeat(300) });
    await world.sync();
    expect(world.pathOf("s-7")).toBe("Annals/2026/03/s-7 Refunds.md");
    expect(world.pathOf("s-8")).toBe("Annals/2026/03/s-8 Mend README md.md");
    expect(world.pathOf("s-9")).toBe(`Annals/Undated/s-9 ${"x".repeat(100)}.md`);
    expect(world.properties("s-7")).toEqual({
      annals_id: "shop/s-7",
      title: "../Refunds",
      task_status: "completed",
      project: "[[Shop|Shop]]",
      assignee: "[[Ana QA|Ana (QA)]]",
      completed_at: "2026-03-04T23:30:00Z",
      narrative: "pending",
      authors: ["[[Bo|Bo]]"],
      completed_on: "[[Journal/2026/05.03|2026-03-05]]",
      tags: ["label/area/ui", "label/good-first-issue"],
      aliases: ["s-7"],
    });
    expect(world.properties("s-8").completed_on).toContain("31.03");
  });

  it("gets the template's properties and sections once, with the tracker's text as text", async () => {
    const template =
      '\uFEFF---\r\nday: {{date}}\r\nabout: "On {{title}}" # why\r\nstatus: mine\r\ntags:\r\n  - own\r\n---\r\n# {{title}}\r\n\r\n## Narrative\r\n\r\n## Lessons\r\n\r\n`{{title}}` <% "{{title}}" %> {{date:YYYY}}\r\n';
    const world = await shaped(
      { template: "Templates/Task", labels: "tags" },
      { title: 'A "b": ![[c]]', labels: ["bug"], description: "Why." },
      template,
    );
    expect(world.properties("s-7")).toMatchObject({
      day: "2026-03-04",
      status: "completed",
      tags: ["own", "label/bug"],
    });
    expect(world.properties("s-7").about).toBe('On A "b": ![\u2060[c]]');
    expect(world.visible("s-7")).toMatch(
      /# why\n[^]*\n# A "b": !\\\[[^]*## Narrative[^]*## Description[^]*## Lessons/,
    );
    expect(world.note("s-7")).toContain('`{{title}}` <% "{{title}}" %> 2026');
    expect((await world.annals.find("s-7")).root.state).toBe("pending");

    world.edit("s-7", (text) => text.replace("## Lessons", "## Mine").replace(/^day:.*\n/m, ""));
    expect(await world.writesOfFreshSync()).toEqual([]);
  });

  it.each([
    ["## Narrative\n\nWrite here.", "every root would count as narrated"],
    ["---\nannals_id:\n---\n", "Take out"],
    ["---\na: [\n---\n", "properties cannot be read"],
    ["```\nopen", "never closed"],
  ])("waits while the template is %j", async (template, reason) => {
    const world = await shaped({ template: templatePath }, {}, template);
    expect(world.report.items).toMatchObject([
      { outcome: "failed", message: expect.stringContaining(reason) },
    ]);
    world.vault.files.set(templatePath, "## Mine");
    await world.sync({ depth: "poll" });
    expect(world.note("s-7")).toContain("## Mine");
  });

  it("is not made beside an emptied one, even with no index", async () => {
    const world = await shaped({ path: "{id}" });
    world.vault.files.set("Annals/s-7.md", "");
    expect((await world.restart().sync()).counts).toMatchObject({ waiting: 1, created: 0 });
  });
});

describe("a list that is also the reader's", () => {
  it.each([
    ["tags: [ own,'label/a' ,last ] # why", "tags: [ own,last, label/b ] # why"],
    ["tags:\n- label/a\n# why\n- 'own'   # too", "tags:\n# why\n- 'own'   # too\n- label/b"],
    ["tags:\n    - own\n    - label/a # why", "tags:\n    - own\n    # why\n    - label/b"],
    ["tags: own", "tags: [own, label/b]"],
    ["tags:", "tags: [label/b]"],
    ["tags: {own: 1}", "tags: {own: 1}"],
  ])("changes only our items in %j", async (typed, after) => {
    const world = await shaped({ labels: "tags" }, { labels: ["a"] });
    world.edit("s-7", (text) => text.replace("tags: [label/a]", typed));
    world.tracker.set("s-7", { labels: ["b"] });
    expect((await world.sync()).counts.updated).toBe(1);
    expect(world.note("s-7")).toContain(`\n${after}\n---`);
    expect(await world.writesOfFreshSync()).toEqual([]);
  });

  it("keeps a tag that they had before the tracker did", async () => {
    const world = await shaped({ labels: "tags", tagPrefix: "" });
    world.edit("s-7", (text) => text.replace("title:", "tags: [bug]\ntitle:"));
    for (const labels of [["bug"], []]) {
      world.tracker.set("s-7", { labels });
      await world.sync();
      expect(world.properties("s-7").tags).toEqual(["bug"]);
    }
  });

  it("lets a link follow a note that they renamed", async () => {
    const world = await shaped({ linkPeople: true }, { assignee: "Ana", authors: ["Ana"] });
    world.edit("s-7", (text) => text.replaceAll("[[Ana|", "[[People/Ana Lima|"));
    expect(await world.writesOfFreshSync()).toEqual([]);
  });
});

describe("existing notes", () => {
  it("say how to keep an own status and lose a Graph, and that remedy holds", async () => {
    const world = await syncedWorld();
    const meddle = (text: string) =>
      text
        .replace(/^status: .*\n/m, "")
        .replace("title:", "status: evergreen\ntitle:")
        .replace(/<!-- annals:begin graph[^]*end graph -->\n\n/, "");
    world.edit("root", meddle);
    expect((await world.sync()).hints).toEqual([
      expect.stringContaining('"Graph"'),
      expect.stringContaining('"status"'),
    ]);
    expect((await world.sync({ depth: "poll" })).hints).toBeUndefined();

    await applyShape(
      setShape(world, { properties: { status: "task_status" }, sectionsOff: ["graph"] }),
    );
    world.edit("root", meddle);
    expect(await world.writesOfFreshSync()).toEqual([]);
    expect(world.properties("root")).toMatchObject({
      status: "evergreen",
      task_status: "completed",
    });
    expect(world.note("root")).not.toContain("## Graph");
  });

  it("keep their shape until it is applied, and then on a device with other settings", async () => {
    const world = await syncedWorld();
    const teammate = new World(world.tracker, world.vault);
    setShape(world, { properties: { status: "state" } });
    expect(await world.writesOfFreshSync()).toEqual([]);
    const { changes } = describeReshaping(await applyShape(world, { dryRun: true }));
    expect([changes, world.vault.writes]).toEqual([
      ['4 notes will have "status" renamed to "state"'],
      [],
    ]);

    await applyShape(world);
    world.tracker.set("root", { status: "shipped" });
    await teammate.sync();
    await teammate.narrate("root", "It shipped.");
    expect(world.properties("root")).toMatchObject({ state: "shipped", narrative: "written" });
    expect(world.properties("root").status).toBeUndefined();
  });

  it("keep a text that is the last record, a waiver's reason and typed words", async () => {
    const world = await syncedWorld();
    const findings = [{ id: "f9", severity: "nit", status: "open", actual: "Pale" }];
    world.tracker.set("leaf", { description: "Only here.", findings });
    await world.sync();
    await world.waive("f9", { note: "Nobody minds." });
    world.tracker.prune("leaf");
    world.edit("root", (text) => text.replace("## Graph", "## Graph\n\nMy remark."));
    await applyShape(setShape(world, { sectionsOff: [...sectionNames] }));
    await world.sync();
    expect(world.visible("leaf")).toMatch(/Only here\.[^]*Nobody minds\./);
    expect(world.visible("root").match(/^## .*|My remark/gm)).toEqual([
      "## Narrative",
      "## Rescued text",
      "My remark",
    ]);
  });

  it("keep a description that the tracker has since abridged", async () => {
    const world = await shaped(undefined, { description: "The long story." });
    const { facts } = world.tracker.set("s-7").tasks.get("s-7");
    world.tracker.replace([{ facts, text: { description: "In short." }, isAbridged: true }]);
    await applyShape(setShape(world, { sectionsOff: ["description"] }));
    await world.sync();
    expect(world.visible("s-7")).toContain("The long story.");
  });

  it("take the words below a section along to its new place", async () => {
    const world = await syncedWorld();
    world.edit("root", (text) =>
      text.replace("end description -->", "$&\n\nAbout that.\n\n## Mine\n\nStays."),
    );
    await applyShape(setShape(world, { sectionOrder: ["graph", "criteria", "description"] }));
    expect(
      world
        .visible("root")
        .match(/^## .*|About that/gm)
        .slice(0, 6),
    ).toEqual([
      ...[
        "## Narrative",
        "## Graph",
        "## Mine",
        "## Acceptance Criteria",
        "## Description",
        "About that",
      ],
    ]);
  });

  it("keep their narrative's state and author through the loss of their facts", async () => {
    const world = await syncedWorld();
    await world.narrate("root", "It shipped.", "Ana");
    await applyShape(setShape(world, { properties: { narrative: false, narrative_by: "by" } }));
    world.edit("root", (text) => text.replace(/<!-- annals:facts.*/, ""));
    await world.annals.repair(world.pathOf("root"));
    await world.sync();
    expect((await world.annals.find("root")).root).toMatchObject({ state: "written", by: "Ana" });
    expect(world.properties("root").narrative).toBeUndefined();
  });

  it("bring the ready bases along, and name one that the reader has changed", async () => {
    const world = await syncedWorld();
    await updatePages(world.annals);
    const [roots, tasks] = ["Roots", "Tasks"].map((name) => `Annals/_Bases/${name}.base`);
    world.vault.files.set(tasks, `${world.vault.files.get(tasks)}# Mine\n`);
    const { items } = await applyShape(
      setShape(world, { properties: { narrative: "told-yet", completed_at: false } }),
    );
    expect(items.find(({ path }) => path === tasks).message).toContain("changes of yours");
    const { filters, views } = parse(world.vault.files.get(roots));
    expect(filters.and[1]).toBe('file.hasProperty("told-yet")');
    expect(views[1].filters.and[0]).toContain('note["told-yet"] == "draft"');
    expect(world.vault.files.get(roots)).not.toMatch(/completed_at|month/);
  });
});

describe("moving notes", () => {
  const old = "Annals/shop/Refunds (root)";
  const diary = (...lines: string[]) => lines.join("\n");
  async function linkedWorld() {
    const world = await syncedWorld();
    await world.narrate("root", "See [[Refund form (child)]] and ![](../pic.png).", "Ana");
    world.move("leaf", "Mine/Labels.md");
    await world.sync();
    world.vault.files.set(
      "Diary/Day.md",
      diary(
        `---\nabout: '[[Refunds (root)]]'\n---`,
        `[[${old}#Graph|this]] ![[refunds (root)]] [[Labels]] \`[[${old}]]\``,
        `| [[Refunds (root)]] | [[${old}\\|b]] |`,
        `[a](../Annals/shop/Refunds%20(root).md#Graph "t") [b](<${old}.md>)`,
        `\`\`\`\n[[${old}]]\n\`\`\``,
      ),
    );
    return setShape(world, { path: "It's done/{id}" });
  }

  it("keeps every kind of link, and leaves a note that a person moved", async () => {
    const world = await linkedWorld();
    expect(await applyShape(world)).toMatchObject({ offPattern: 1, cancelled: false });
    const now = "Annals/It's done/root";
    expect(world.vault.files.get("Diary/Day.md")).toBe(
      diary(
        `---\nabout: '[[Annals/It''s done/root|Refunds (root)]]'\n---`,
        `[[${now}#Graph|this]] ![[${now}|refunds (root)]] [[Labels]] \`[[${old}]]\``,
        `| [[${now}\\|Refunds (root)]] | [[${now}\\|b]] |`,
        `[a](../Annals/It's%20done/root.md#Graph "t") [b](<${now}.md>)`,
        `\`\`\`\n[[${old}]]\n\`\`\``,
      ),
    );
    expect(await world.writesOfFreshSync()).toEqual([]);
    expect((await world.annals.find("root")).root).toMatchObject({
      ...{ state: "written", by: "Ana" },
      text: "See [[Annals/It's done/child|Refund form (child)]] and ![](Annals/pic.png).",
    });
    expect(world.pathOf("leaf")).toBe("Mine/Labels.md");
    await applyShape(world, { moveAll: true });
    expect(world.pathOf("leaf")).toBe("Annals/It's done/leaf.md");
  });

  it("is finished by another device after a crash at any write, with a sync between", async () => {
    const healthy = await linkedWorld();
    healthy.vault.writes.length = 0;
    await applyShape(healthy);
    expect(healthy.vault.writes.length).toBeGreaterThan(10);
    for (let passed = 0; passed < healthy.vault.writes.length; passed++) {
      const world = await linkedWorld();
      let left = passed;
      world.vault.beforeWrite = () => {
        if (left-- <= 0) throw new Error("The power is off.");
      };
      expect((await applyShape(world)).items.map(({ outcome }) => outcome)).toContain("failed");
      world.vault.beforeWrite = undefined;
      const other = new World(world.tracker, world.vault);
      await other.sync();
      await applyShape(setShape(other, world.settings.shape));
      expect(world.vault.files, `after ${passed} writes`).toEqual(healthy.vault.files);
    }
  });

  it("never takes the file of a person, nor the links to it", async () => {
    const world = await syncedWorld();
    const own = {
      "Annals/root.md": "Mine",
      "Far/Away/child.md": "Mine too",
      "Day.md": "[[child]]",
    };
    for (const [path, text] of Object.entries(own)) world.vault.files.set(path, text);
    await applyShape(setShape(world, { path: "{id}" }));
    expect(world.pathOf("root")).toBe("Annals/root 2.md");
    expect(world.vault.files.get("Day.md")).toBe("[[Far/Away/child|child]]");
    expect((await applyShape(world, { moveAll: true })).items).toEqual([]);
  });
});

it("takes no marker that the tracker quotes for the start of a callout", async () => {
  const world = await shaped(undefined, { labels: ["annals:begin digest"] });
  expect((await world.restart().annals.find("s-7")).root.state).toBe("pending");
});

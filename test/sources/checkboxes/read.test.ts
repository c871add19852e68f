import { DateTime } from "luxon";
import { report } from "../../../src/app/report";
import { tasks } from "../../../src/history/query/filters";
import { describe, expect, it } from "vitest";
import { allWork } from "../../../src/app/open-work";
import { brokenLinks } from "../../support/links";
import { OwnNotes } from "../../support/own-notes";

const factsIn = (text: string, settings?: unknown) =>
  new OwnNotes("checkboxes", { "Home/Kitchen.md": text }, { settings }).facts();
const shapeOf = async (text: string, settings?: unknown) => {
  const all = await factsIn(text, settings);
  const titleOf = (id: string) => all.find((facts) => facts.id === id)!.title;
  return all.map(({ title, parentId }) => (parentId ? `${titleOf(parentId)}>${title}` : title));
};
const day = (date: string) => `${date}T00:00:00.000Z`;

describe("a line", () => {
  it.each([
    "Paint the **wall** #home ⏫ ➕ 2026-03-01 📅 2026-03-09 ✅ 2026-03-04 ^wall",
    "#home Paint the [[Kitchen wall|wall]] ✅\uFE0F 2026-03-04 ➕2026-03-01 ⏫",
    "Paint ✅ 2026-03-04 ➕ 2026-03-01 ⏫ the wall #home",
    "Paint the wall #home  [priority:: high]  (created:: 2026-03-01), [completion:: 2026-03-04]",
  ])("gives its fields from %s", async (line) => {
    expect(await factsIn(`- [x] ${line}`)).toMatchObject([
      {
        title: "Paint the wall",
        state: "completed",
        priority: "high",
        labels: ["home"],
        project: "Kitchen",
        createdAt: day("2026-03-01"),
        completedAt: day("2026-03-04"),
      },
    ]);
  });

  it("keeps what only looks like a field", async () => {
    const [facts] = await factsIn("- [x] Fix #12 and `✅ 2026-03-04` for #ann ⛔ not yet, sorry.");
    expect(facts).toMatchObject({
      title: "Fix #12 and ✅ 2026-03-04 for #ann ⛔ not yet, sorry.",
      labels: ["ann"],
      completedAt: undefined,
    });
  });

  it("has no date but its own, and no project in a daily note", async () => {
    const [facts] = await new OwnNotes("checkboxes", { "2026-03-04.md": "- [x] Run" }).facts();
    expect([facts.completedAt, facts.project]).toEqual([undefined, undefined]);
  });

  it("waits for every task with an id, in any note, and for no id that none has", async () => {
    const [own, ...others] = await new OwnNotes("checkboxes", {
      "A.md": "- [x] Paint ⛔ buy, lost",
      "B.md": "- [x] Brush 🆔 buy\n- [ ] Tin [id:: buy]",
    }).facts();
    expect(own.links).toEqual(others.map(({ id }) => ({ kind: "waits-for", id })));
  });
});

describe("a list", () => {
  it.each([
    ["tabs", "- [x] A\n\t- [x] B\n\t\t- [ ] C\n- [x] D"],
    ["two spaces and other markers", "* [x] A\n  + [x] B\n    1) [ ] C\n* [x] D"],
    ["numbers and blank lines", "1. [x] A\n\n    1. [x] B\n\n        1. [ ] C\n\n2. [x] D"],
    ["a callout", "> [!todo]\n> - [x] A\n> \t- [x] B\n> \t\t- [ ] C\n> - [x] D"],
    ["a bullet between", "- [x] A\n  - later\n    - [x] B\n      - [ ] C\n - [x] D"],
    ["Windows line ends", "\uFEFF- [x] A\r\n\t- [x] B\r\n\t\t- [ ] C\r\n- [x] D\r\n"],
    ["pasted spaces", "-\u00A0[x]\u00A0A\n\u00A0\u00A0- [x] B\n\t\t- [ ] C\n- [x] D"],
    ["old Mac line ends", "- [x] A\r\t- [x] B\r\t\t- [ ] C\r- [x] D"],
  ])("nests with %s", async (_how, text) => {
    expect(await shapeOf(text)).toEqual(["A", "A>B", "B>C", "D"]);
  });

  it("has no task in properties, code, comments, links or an empty box", async () => {
    const text =
      "---\nx:\n  - [x] no\n---\n```\n- [x] no\n```\n\n    - [x] no\n\n%%\n- [x] no\n%%\n- [x](no.md)\n- [ ] \n- [x] Yes";
    expect(await shapeOf(text)).toEqual(["Yes"]);
  });

  it("is read in a note that quotes one of ours", async () => {
    expect(await shapeOf("```\nannals_id: a/b\n<!-- annals:facts {} -->\n```\n- [x] A")).toEqual([
      "A",
    ]);
  });

  it("ends at a heading or a paragraph", async () => {
    expect(await shapeOf("- [x] A\n# Next\n  - [x] B\n\nText\n\n  - [x] C")).toEqual([
      "A",
      "B",
      "C",
    ]);
  });

  it("is refused past a hundred levels, and the other notes are still read", async () => {
    const deep = Array.from({ length: 200 }, (_, at) => `${"\t".repeat(at)}- [x] A`).join("\n");
    const reading = await new OwnNotes("checkboxes", {
      "Deep.md": deep,
      "B.md": "- [x] B",
    }).reading();
    expect(reading.tasks).toHaveLength(1);
    expect(reading.incomplete).toMatch(/Deep.md.*100 levels/);
  });
});

describe("the Tasks plugin's settings", () => {
  const statusSettings = {
    coreStatuses: [{ symbol: "x", name: "Done", type: "DONE" }],
    customStatuses: [
      { symbol: "s", name: "Shipped", type: "DONE" },
      { symbol: "~", name: "Let go", type: "CANCELLED" },
      { symbol: "p", name: "Pro", type: "NON_TASK" },
    ],
  };

  it("say what each mark means, and a tick that they lack is named", async () => {
    const files = { "A.md": "- [s] A\n- [~] B ❌ 2026-03-04\n- [p] C\n- [X] D\n- [>] E" };
    const { tasks: read, warnings } = await new OwnNotes("checkboxes", files, {
      settings: { statusSettings },
    }).reading();
    expect(read.map(({ facts }) => [facts.status, facts.state, facts.completedAt])).toEqual([
      ["Shipped", "completed", undefined],
      ["Let go", "cancelled", day("2026-03-04")],
      ["[X]", "open", undefined],
      ["[>]", "open", undefined],
    ]);
    expect(warnings).toEqual([expect.stringMatching(/^Taken as open: "\[X\]" \(1 task\)\./)]);
    expect((await factsIn("- [X] D"))[0].state).toBe("completed");
  });

  it("filter the boxes, and those below a task are its checklist", async () => {
    const text = "- [x] Milk\n- [x] #task Paint\n\t- [x] Tape [[Wall|the wall]]";
    const world = new OwnNotes(
      "checkboxes",
      { "A.md": text },
      { settings: { globalFilter: "#task" } },
    );
    expect((await world.sync()).counts.created).toBe(1);
    const [note] = await world.titled("Paint");
    expect(note.facts.labels).toBeUndefined();
    expect(world.vault.files.get(note.path)).toContain("- ☑ Tape the wall");
  });

  it("stop the sync when they are damaged, as every status might be misread", async () => {
    await expect(factsIn("- [x] A", "{")).rejects.toThrow(
      /data.json.*settings of the Tasks plugin/,
    );
  });
});

it.each([
  ["Complete", "Archive"],
  ["Fertiggestellt", "Archiv"],
  ["完成", "归档"],
])("reads a Kanban board whose words are %s and %s", async (complete, archive) => {
  const board = `---\n\nkanban-plugin: board\n\n---\n\n## Doing (5)\n\n- [ ] Tile @{2026-03-09}\n- [ ] - [x] Grout ✅ 2026-03-02\n\n## Out\n\n**${complete}**\n- [ ] Paint<br>twice\n\n## Done\n\n- [ ] Sand\n\n***\n\n## ${archive}\n\n- [x] 2026-03-05 10:15 Plan\n- [ ] Dream\n\n%% kanban:settings\n\`\`\`\n{}\n\`\`\`\n%%`;
  const { tasks: read, warnings } = await new OwnNotes(
    "checkboxes",
    { "Board.md": board },
    { settings: { globalFilter: "#task" } },
  ).reading();
  expect(
    read.map(({ facts }) => [facts.title, facts.status, facts.state, facts.completedAt]),
  ).toEqual([
    ["Tile", "Doing", "open", undefined],
    ["Grout", "Done", "completed", day("2026-03-02")],
    ["Paint twice", "Done", "completed", undefined],
    ["Sand", "Done", "open", undefined],
    ["Plan", "Done", "completed", undefined],
    ["Dream", archive, "open", undefined],
  ]);
  expect(warnings).toEqual([expect.stringContaining('"Done=completed"')]);
});

describe("a sync", () => {
  const files = {
    "Home/Kitchen.md":
      "## Walls: east\n- [x] Paint ✅ 2026-03-01\n\t- [x] Tape\n\t- [x] Buy ^tin\n- [x] Mop #chore/floor",
    "Lists/Shop.md": "- [x] Milk\n- [ ] Eggs",
  };
  const titlesWith = async (lone?: boolean | string[]) => {
    const world = new OwnNotes("checkboxes", files, { lone });
    const { loneBoxes } = await world.sync();
    const roots = (await world.annals.notes()).filter(({ root }) => root);
    return [loneBoxes, ...roots.map(({ facts }) => facts.title).sort()];
  };

  it("gives a lone box a note only on request, and counts the rest", async () => {
    expect(await titlesWith()).toEqual([2, "Paint"]);
    expect(await titlesWith(true)).toEqual([undefined, "Milk", "Mop", "Paint"]);
    expect(await titlesWith(["#Chore"])).toEqual([1, "Mop", "Paint"]);
    expect(await titlesWith(["lists/"])).toEqual([1, "Milk", "Paint"]);
  });

  it("keeps a shopping list out of the open work", async () => {
    const titles = async (lone?: boolean) =>
      (await allWork(new OwnNotes("checkboxes", files, { lone }).annals)).model.notes.map(
        ({ facts }) => facts.title,
      );
    expect([await titles(), await titles(true)]).toEqual([[], ["Eggs"]]);
  });

  it("links to each line's place, lists subtasks in their order, and writes no file of the person's", async () => {
    const world = new OwnNotes("checkboxes", files);
    await world.sync();
    expect(world.vault.writes.filter((path) => !path.startsWith("Annals/"))).toEqual([]);
    const textOf = async (title: string) =>
      world.vault.files.get((await world.titled(title))[0].path);
    expect(await textOf("Paint")).toMatch(
      /Done on 2026-03-01\.[^]*\[\[Home\/Kitchen#Walls east\|Kitchen › Walls: east\]\][^]*Tape[^]*Buy/,
    );
    expect(await textOf("Buy")).toContain("[[Home/Kitchen#^tin|Kitchen]]");

    await world.write({ "Home/Kitchen.md": null }).sync();
    expect(await textOf("Paint")).toContain("No longer in Kitchen");
    expect(brokenLinks(world.vault.files)).toEqual([]);
  });

  it("reads no task in a note of ours, or in a conflict copy", async () => {
    const world = new OwnNotes("checkboxes", files);
    await world.sync();
    const [{ path }] = await world.titled("Paint");
    const before = await world.facts();
    world.write({
      [path]: `${world.vault.files.get(path)}\n- [x] Mine\n\t- [x] Too\n`,
      "Home/Kitchen.sync-conflict-20260301-101500-ABC.md": files["Home/Kitchen.md"],
    });
    expect(await world.facts()).toEqual(before);
  });

  it("keeps a day in its month, in a vault west of UTC", async () => {
    const world = new OwnNotes("checkboxes", files);
    world.settings.timeZone = "America/Los_Angeles";
    await world.sync();
    const [{ completedAt }] = (await world.annals.model()).finished;
    expect(completedAt).toBe(Date.parse("2026-03-01T00:00-08:00"));
    const [note] = await world.titled("Paint");
    const now = DateTime.fromISO("2026-06-01", { zone: "America/Los_Angeles" });
    const fits = (name: string, day: string) => tasks.filters[name].test(day, now)(note as never);
    expect([
      fits("finished", "2026-03-01"),
      fits("since", "2026-03-01"),
      fits("until", "2026-02-28"),
    ]).toEqual([true, true, false]);
  });

  it("reports ticked lists as tasks, by project", async () => {
    const list = (title: string) => `- [x] ${title} ✅ 2026-03-02\n\t- [x] Part\n`;
    const world = new OwnNotes("checkboxes", {
      "Home.md": list("Add a shelf") + list("Move the sofa"),
      "2026-03-02.md": list("Run"),
    });
    await world.sync();
    const { path } = await report(world.annals, { scope: { kind: "period", value: "2026-03" } });
    const text = world.vault.files.get(path);
    expect(text).toMatch(
      /Shipped in 2026-03: 3 tasks\.[^]*## In Home[^]*shelf[^]*## Other work[^]*Run/,
    );
    expect(text).not.toMatch(/upkeep|feature|status alone/);
  });

  it("needs no asking for an audit's tasks, and takes none from its plan", async () => {
    const world = new OwnNotes("checkboxes", {
      "tasks.md": "- [x] Mend it\n  From question Q1, work package WP01, of the audit shop.\n",
      "plan.md": "---\nfeature_slug: shop\n---\n\n# Implementation Plan: shop\n\n- [x] Q3: Why?\n",
    });
    expect(await world.sync()).toMatchObject({ tasks: 1, counts: { created: 1 } });
  });
});

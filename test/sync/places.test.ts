import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { brokenLinks } from "../support/links";
import { OwnNotes } from "../support/own-notes";

type Files = Record<string, string | null>;

const paint = "- [x] Paint the kitchen\n\t- [x] Buy paint\n\t- [x] Tape the edges\n";
const tile = "- [x] Tile the floor\n\t- [x] Buy tiles\n";
const dated = (list: string, fields: string) => list.replace("\n", ` ${fields}\n`);

/** Syncs, narrates every root, and then syncs after each change. */
async function after(first: Record<string, string>, ...changes: Files[]) {
  const world = new OwnNotes("checkboxes", first);
  await world.sync();
  const before = await world.annals.notes();
  for (const note of before.filter(({ root }) => root))
    await world.annals.narrate(note, { kind: "write", text: `Of ${note.path}.`, by: "Ann" });
  for (const files of changes) await world.write(files).sync({ depth: "poll" });
  expect(await world.writesOfFreshSync()).toEqual([]);
  expect(brokenLinks(world.vault.files)).toEqual([]);
  const notes = await world.annals.notes();
  const isOld = ({ path }) => before.some((note) => note.path === path);
  return { world, old: notes.filter(isOld), fresh: notes.filter((note) => !isOld(note)) };
}

describe("a line keeps its note, id and narrative", () => {
  it.each<[string, ...Files[]]>([
    [
      "when the list is reordered",
      { "A.md": `${tile}- [x] Paint the kitchen\n\t- [x] Tape the edges\n\t- [x] Buy paint\n` },
    ],
    ["when it moves to another note", { "A.md": tile, "Archive.md": `# March\n${paint}` }],
    ["when it is cut, and pasted later", { "A.md": tile }, { "Archive.md": paint }],
    ["when its note is renamed", { "A.md": null, "Old/B.md": paint + tile }],
    [
      "when a formatter passes",
      { "A.md": (paint + tile).replaceAll("\t", "    ").replaceAll("- [", "* [") },
    ],
    [
      "when it gets a tag, a day and a block id",
      { "A.md": dated(paint, "#home ✅ 2026-03-01 ^p1") + tile },
    ],
    [
      "when it is unticked and ticked again",
      { "A.md": paint.replace("x", " ") + tile },
      { "A.md": paint + tile },
    ],
  ])("%s", async (_when, ...changes) => {
    const { old, fresh } = await after({ "A.md": paint + tile }, ...changes);
    expect(fresh).toEqual([]);
    expect(old.map(({ left }) => left)).toEqual(Array(5).fill(undefined));
    expect(old.flatMap(({ root }) => root?.state ?? [])).toEqual(["written", "written"]);
    for (const { path, id } of old) expect(path).toContain(id);
  });

  it.each([
    ["Paint the kitchen", "Paint the kitchn"],
    ["Paint the kitchen", "Decorate"],
    ["Buy paint", "Buy piant"],
    ["Buy paint", "📚 Buy paint"],
    ["Tape the edges", "Tape the edges and the sockets"],
  ])("when %s becomes %s", async (from, to) => {
    const { world, fresh } = await after(
      { "A.md": paint + tile },
      { "A.md": paint.replace(from, to) + tile },
    );
    expect(fresh).toEqual([]);
    expect((await world.titled(to))[0].path).toContain(from);
  });

  it("when it is indented under another", async () => {
    const { world, fresh } = await after(
      { "A.md": paint + tile },
      { "A.md": paint + tile.replace(/^(?=.)/gm, "\t") },
    );
    expect(fresh).toEqual([]);
    expect((await world.titled("Tile the floor"))[0].facts.parentId).toBe(
      (await world.titled("Paint the kitchen"))[0].id,
    );
  });

  it("when its parent is deleted", async () => {
    const world = new OwnNotes("checkboxes", { "A.md": "- [x] Paint\n\t- [x] Buy ✅ 2026-03-01" });
    await world.sync();
    for (const text of ["- [x] Buy ✅ 2026-03-01", "- [x] Buy"])
      await world.write({ "A.md": text }).sync();
    expect(await world.writesOfFreshSync()).toEqual([]);
    expect((await world.titled("Buy")).map(({ left }) => left)).toEqual([undefined]);
  });

  it("when its day is put back", async () => {
    const [first, second] = ["05", "04"].map((day) => ({
      "A.md": dated(paint, `✅ 2026-03-${day}`),
    }));
    expect((await after(first, second)).fresh).toEqual([]);
  });

  it("when nothing but its id stays", async () => {
    const { fresh } = await after(
      { "A.md": "- [x] One 🆔 k\n\t- [x] Part" },
      { "A.md": null, "B.md": "- [x] Other 🆔 k\n\t- [x] Part" },
    );
    expect(fresh).toEqual([]);
  });

  it("when a folder of identical daily notes moves", async () => {
    const days = (folder: string, text: string | null) =>
      Object.fromEntries([1, 2, 3].map((day) => [`${folder}/2026-03-0${day}.md`, text]));
    const { old, fresh } = await after(days("Days", paint), {
      ...days("Days", null),
      ...days("Old", paint),
    });
    expect([old.filter(({ facts }) => facts.place.path.startsWith("Old/")).length, fresh]).toEqual([
      9,
      [],
    ]);
  });
});

describe("two lines have two notes", () => {
  const weekly = (due: string, done?: string) =>
    dated(
      done ? paint : paint.replaceAll("[x]", "[ ]"),
      `🔁 every week 📅 ${due}${done ? ` ✅ ${done}` : ""}`,
    );

  it.each<[string, Record<string, string>, ...Files[]]>([
    ["when they are identical", { "A.md": paint }, { "A.md": paint + paint }],
    ["when they are identical in two notes", { "A.md": paint }, { "B.md": paint }],
    [
      "when one is the next day's",
      { "2026-03-01.md": paint },
      { "2026-03-01.md": null, "2026-03-02.md": paint },
    ],
    [
      "when a list is written anew and finished later",
      { "A.md": dated(paint, "✅ 2026-03-01") },
      { "A.md": dated(paint, "✅ 2026-04-01") },
    ],
    [
      "when a cleared list is typed and ticked again",
      { "A.md": paint },
      { "A.md": "" },
      { "A.md": paint.replaceAll("[x]", "[ ]") },
      { "A.md": paint },
    ],
    [
      "when only their numbers differ",
      { "A.md": dated(paint, "1") },
      { "A.md": dated(paint, "2") },
    ],
    [
      "when a task recurs",
      { "A.md": weekly("2026-03-08") + weekly("2026-03-01", "2026-03-01") },
      { "A.md": weekly("2026-03-15") + weekly("2026-03-08", "2026-03-01") },
    ],
  ])("%s", async (_when, first, ...changes) => {
    const { old, fresh } = await after(first, ...changes);
    expect([old.length, fresh.length]).toEqual([3, 3]);
    expect(old.map(({ facts }) => facts.state)).toEqual(Array(3).fill("completed"));
    expect(old.find(({ root }) => root).root.state).toBe("written");
  });

  it("and a finished one is not taken for an open one put above it", async () => {
    const open = paint.replaceAll("[x]", "[ ]");
    const { old, fresh } = await after({ "A.md": open + paint }, { "A.md": open + open + paint });
    expect([old.map(({ facts }) => facts.state), fresh]).toEqual([Array(3).fill("completed"), []]);
  });
});

describe("a finished line that is deleted leaves its note to no neighbour", () => {
  const steps = "\n\t- [x] Laptop\n";
  it.each<[string, string, Record<string, string>, Files, "poll" | "restart"]>([
    [
      "with its block id",
      "Tax",
      { "A.md": "- [x] Tax ^1", "B.md": "- [ ] Roses ^1" },
      { "A.md": "" },
      "poll",
    ],
    [
      "with its block id and a later day",
      "Review",
      { "A.md": "- [x] Review ✅ 2026-03-04 ^r" },
      { "A.md": "", "B.md": "- [x] Review ✅ 2026-03-11 ^r" },
      "poll",
    ],
    [
      "with most of its words",
      "Send invoice to Acme",
      { "A.md": "- [x] Send invoice to Acme\n- [ ] Send invoice to Globex" },
      { "A.md": "- [x] Send invoice to Globex" },
      "restart",
    ],
    [
      "with its subtasks",
      "Onboard Al",
      { "A.md": `- [x] Onboard Al${steps}- [ ] Offboard Bo${steps}` },
      { "A.md": `- [x] Offboard Bo${steps}` },
      "restart",
    ],
    [
      "that was seen open",
      "Call Ann",
      { "A.md": "- [x] Call Ann\n- [ ] Call Anna" },
      { "A.md": "- [x] Call Anna" },
      "poll",
    ],
  ])("%s", async (_like, title, first, change, how) => {
    const world = new OwnNotes("checkboxes", first, { lone: true });
    await world.sync();
    const [{ path, facts }] = await world.titled(title);
    await (how === "poll" ? world : world.restart()).write(change).sync({ depth: "poll" });
    expect((await world.annals.find(path)).facts).toEqual(facts);
  });
});

it("keeps a forgotten line forgotten when it moves", async () => {
  const world = new OwnNotes("checkboxes", { "A.md": paint });
  await world.sync();
  const notes = await world.annals.notes();
  await world.annals.setForgotten(
    notes.find(({ root }) => root),
    true,
    "Annals",
  );
  for (const { path } of notes) world.vault.files.delete(path);
  expect((await world.write({ "A.md": null, "B.md": paint }).sync()).counts.created).toBe(0);
});

it("dates a bare tick by the day on which a listener saw it, in the vault's zone", async () => {
  const world = new OwnNotes("checkboxes", { "A.md": paint.replace("x", " ") });
  world.settings.timeZone = "America/Los_Angeles";
  await world.doze().sync();
  await world.write({ "A.md": paint }).sync({ depth: "poll" });
  expect((await world.titled("Paint the kitchen"))[0].facts.completedAt).toMatch(/^1969-12-31/);
});

it("leaves after each poll what a fresh sync would, whatever is done to the lists", async () => {
  const line = fc
    .tuple(
      fc.constantFrom("", "\t", "\t", "\t\t"),
      fc.constantFrom("x", "x", " "),
      fc.constantFrom("Paint", "Piant", "Buy tiles", "Sweep up", "Call Ann 🆔 a", "Wait ⛔ a"),
      fc.constantFrom("", "", " ✅ 2026-03-01", " ✅ 2026-03-02"),
    )
    .map(([indent, box, title, day]) => `${indent}- [${box}] ${title}${day}`);
  const edit = fc.tuple(
    fc.constantFrom("A.md", "B.md"),
    fc.nat(6),
    fc.nat(1),
    fc.array(line, { maxLength: 2 }),
  );
  await fc.assert(
    fc.asyncProperty(
      fc.array(edit, { minLength: 4, maxLength: 14 }),
      fc.boolean(),
      async (edits, lone) => {
        const world = new OwnNotes("checkboxes", {}, { lone });
        const lists: Record<string, string[]> = { "A.md": [], "B.md": [] };
        for (const [path, at, removed, added] of edits) {
          lists[path].splice(at, removed, ...added);
          await world
            .write({ [path]: ["Lists", ...lists[path]].join("\n") })
            .sync({ depth: "poll" });
          const fresh = new OwnNotes("checkboxes", Object.fromEntries(world.vault.files), { lone });
          await fresh.sync();
          expect(Object.fromEntries(fresh.vault.files)).toEqual(
            Object.fromEntries(world.vault.files),
          );
        }
        expect(brokenLinks(world.vault.files)).toEqual([]);
      },
    ),
    { endOnFailure: true },
  );
});

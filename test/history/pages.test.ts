import fc from "fast-check";
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { format } from "prettier";
import { describe, expect, it } from "vitest";
import { parse } from "yaml";
import { updatePages } from "../../src/app/history";
import { baseFiles } from "../../src/history/pages/bases";
import { propertyNames } from "../../src/notes/format";
import { applyChanges, hostileText, trackerChanges } from "../support/arbitraries";
import { scratchFolder } from "../support/command";
import { brokenLinks, withoutCode } from "../support/links";
import { MemoryVault } from "../support/memory-vault";
import { FakeTracker, waitsFor, World } from "../support/world";

const at = (day: string) => `${day}:00:00.000Z`;
const project = "Annals/_Projects/Shop.md";

/** Syncs, then updates the pages as after a restart. The vault's `writes` are those of the pages. */
async function update(world: World, restoreBases = false) {
  await world.sync();
  world.vault.writes.length = 0;
  return updatePages(world.annals, {
    restoreBases,
  });
}

const pagesIn = ({ vault }: World) =>
  [...vault.files].filter(([path]) => /\/_(?:Projects|People|Weeks)\//.test(path));

/** Three roots about the turn of the year: 2026 has a 53rd week, which ends on 3 January. */
async function shop() {
  const world = new World();
  const task = (id: string, title: string, created: string, completed: string, more = {}) =>
    world.tracker.set(id, {
      title,
      project: "Shop",
      createdAt: at(created),
      completedAt: at(completed),
      ...more,
    });
  const finding = { id: "f1", severity: "major", status: "open", author: "QA" };
  task("a", "Store times in UTC", "2026-12-20T00", "2026-12-30T00", { costUsd: 0.1 });
  task("b", "Monthly export", "2026-12-28T23", "2027-01-03T23", { costUsd: 0.2 });
  task("c", "Write the file", "2026-12-29T00", "2027-01-02T00", {
    ...{ parentId: "b", startedAt: at("2026-12-31T00"), authors: ["Developer"], bounces: 2 },
    ...{ findings: [finding], ...waitsFor("a") },
  });
  task("d", "Fix a typo", "2027-01-03T22", "2027-01-04T00", { assignee: "Developer" });
  await update(world);
  return world;
}

/** Random changes, with dates, and with people named in hostile text. */
const datedChanges = (text = hostileText) =>
  trackerChanges(text).map((changes) =>
    changes.map(([id, sketch], n): [string, typeof sketch] => [
      id,
      { ...sketch, completedAt: at(`2026-03-${10 + 2 * n}T00`) },
    ]),
  );
const worldOf = (changes: Parameters<typeof applyChanges>[1]) =>
  new World(applyChanges(new FakeTracker(), changes));

describe("pages", () => {
  it("read as the golden ones", async () => {
    const { files } = (await shop()).vault;
    await expect(files.get(project)).toMatchFileSnapshot("golden/project.md");
    await expect(files.get("Annals/_People/Developer.md")).toMatchFileSnapshot("golden/person.md");
    await expect(files.get("Annals/_Weeks/2026-W53.md")).toMatchFileSnapshot("golden/week.md");
  });

  it("report each ISO week by UTC, across the year's end", async () => {
    const week = (await shop()).vault.files.get("Annals/_Weeks/2027-W01.md");
    expect(week).toContain("| Velocity | 1 root, 1 task | 2 roots, 3 tasks |");
    expect(week).toContain("| Cycle time, median | 2 hours | 8 days |");
    expect(week).toContain("| Cost | – | 0.30 USD (2 of 3 tasks) |");
  });

  it("say in one line what the source does not record", async () => {
    const world = worldOf([["a", { completedAt: at("2026-03-10T00") }]]);
    await update(world);
    const week = world.vault.files.get("Annals/_Weeks/2026-W11.md");
    expect(week).toContain("This work has no record of rework or findings.");
    expect(week).not.toMatch(/not recorded|## Rework/i);
  });

  it("are found where they were moved, and never take over another note", async () => {
    const world = await shop();
    const { files } = world.vault;
    files.set("Mine.md", files.get(project)!.replace("---\n", "---\nbroken: [\n"));
    files.delete(project);
    files.set("Annals/_Projects/web.md", "My own note");
    world.tracker.set("e", { project: "Web" }).set("a", { title: "Retitled" });
    await update(world);
    expect(files.has(project)).toBe(false);
    expect(files.get("Mine.md")).toContain("|Retitled]]");
    expect(files.get("Annals/_Projects/web.md")).toBe("My own note");
    expect(files.get("Annals/_Projects/Web 2.md")).toContain("annals_page: project/Web");
    expect(brokenLinks(files)).toEqual([]);
  });

  it("stay, emptied, when no task belongs to them any more", async () => {
    const world = await shop();
    world.tracker.set("c", { findings: [] });
    await update(world);
    expect(world.vault.files.get("Annals/_People/QA.md")).toContain("No task note in this vault");
  });

  it("are left alone when damaged, copied, unwritable or newer, and stop no other", async () => {
    const world = await shop();
    const { files } = world.vault;
    const change = (path: string, from: RegExp, to: string) =>
      files.set(path, files.get(path)!.replace(from, to));
    change(project, /<!-- annals:end.*/, "");
    change("Annals/_People/QA.md", /"v":1/, '"v":99');
    files.set("Copy.md", files.get("Annals/_Weeks/2027-W01.md")!);
    world.tracker.set("c", { title: "Retitled" });
    world.vault.beforeWrite = (path) => {
      if (path.endsWith("Developer.md")) throw new Error("The disk is full.");
    };
    const { counts } = await update(world);
    expect(counts).toEqual({ "needs-repair": 1, newer: 1, duplicate: 1, failed: 1, updated: 1 });

    change(project, /<!-- annals:.*/g, "");
    const before = files.get(project)!;
    await update(world);
    expect(files.get(project)).toContain(before.trim());
    expect(files.get(project)).toContain("|Retitled]]");
  });

  it("rescue a typed line, and none of their own old lines", async () => {
    const world = await shop();
    const { files } = world.vault;
    files.set(project, files.get(project)!.replace("## People", "Ask QA.\n\n## People"));
    world.tracker.set("a", { title: "Retitled" });
    await update(world);
    expect(files.get(project)).toContain("_From the generated part:_\n\nAsk QA.\n\n<!--");
  });

  it("heal a conflict between two devices, and keep what either typed", async () => {
    const base = await shop();
    const side = async (title: string, words: string) => {
      const world = new World(base.tracker.copy(), new MemoryVault(base.vault.files));
      world.tracker.set("d", { title });
      await update(world);
      return { world, text: world.vault.files.get(project)!.replace(`|${title}]]`, `$& ${words}`) };
    };
    const [ours, theirs] = [await side("Ours", "alpha"), await side("Theirs", "omega")];
    const folder = scratchFolder();
    const paths = [ours.text, base.vault.files.get(project)!, theirs.text].map((text, n) => {
      writeFileSync(join(folder, `${n}`), text);
      return join(folder, `${n}`);
    });
    expect(() => execFileSync("git", ["merge-file", ...paths])).toThrow();
    const { files } = ours.world.vault;
    files.set(project, readFileSync(paths[0]!, "utf8"));
    expect((await update(ours.world)).counts.rescued).toBe(1);
    expect(files.get(project)).toMatch(/alpha[^]*omega|omega[^]*alpha/);
    expect(files.get(project)).not.toMatch(/^[<=>]{7}/m);
    expect(files.get(project)!.split("## Rescued text")[1]!.match(/^- /gm)).toHaveLength(2);
    await update(ours.world);
    expect(ours.world.vault.writes).toEqual([]);
  });
});

describe("the laws of pages", () => {
  const runs = { numRuns: 25 };

  it("lose no word that a person typed, and then write nothing more", async () => {
    const form = fc.constantFrom(" §", "\n§", "\n\n## §\n", "\n- [[§]]", "\n```\n§");
    const typing = fc.array(fc.tuple(fc.nat(), fc.nat(), form), { maxLength: 5 });
    await fc.assert(
      fc.asyncProperty(datedChanges(), typing, datedChanges(), async (start, edits, later) => {
        const world = worldOf(start);
        await update(world);
        fc.pre(pagesIn(world).length > 0);
        for (const [n, [page, line, shape]] of edits.entries()) {
          const [path, text] = pagesIn(world)[page % pagesIn(world).length]!;
          const lines = text.split("\n");
          lines[line % lines.length] += shape.replace("§", `mine${n}z`);
          world.vault.files.set(path, lines.join("\n"));
        }
        applyChanges(world.tracker, later);
        await update(world);
        const visible = pagesIn(world)
          .join()
          .replace(/^<!-- annals:.*?-->/gm, "");
        for (const n of edits.keys()) expect(visible).toContain(`mine${n}z`);
        await update(world);
        expect(world.vault.writes).toEqual([]);
      }),
      runs,
    );
  });

  it("take a formatter's pass for no edit", async () => {
    const world = await shop();
    for (const [path, text] of pagesIn(world)) {
      const style = { parser: "markdown", proseWrap: "always", endOfLine: "crlf" } as const;
      world.vault.files.set(path, await format(text, style));
    }
    await update(world);
    expect(world.vault.writes).toEqual([]);
  });

  it("have the same bytes in any order of files, resolve their links, and keep outside text as text", async () => {
    await fc.assert(
      fc.asyncProperty(datedChanges(), async (changes) => {
        const world = worldOf(changes);
        await world.sync();
        const other = new World(world.tracker, new MemoryVault([...world.vault.files].reverse()));
        expect((await update(world)).counts.failed).toBeUndefined();
        await update(other);
        expect(other.vault.files).toEqual(world.vault.files);
        expect(brokenLinks(world.vault.files)).toEqual([]);
        for (const [, text] of pagesIn(world)) {
          expect(text).not.toContain("<%");
          const live = withoutCode(text.slice(text.indexOf("\n---\n") + 5))
            .replace(/^<!-- annals:[^>]*-->$/gm, "")
            .replace(/\\[^]|\[\[Annals\/[^\]]*\]\]/g, "x");
          expect(live).not.toMatch(/<|\[\[|%%|(?:^|\s)#[a-z]|- \[ \]/);
        }
      }),
      runs,
    );
  });
});

describe("fitting the vault", () => {
  it("gives each property one type, even where a text looks like another", async () => {
    const lookAlike = fc.constantFrom(
      "1",
      "012",
      "no",
      "null",
      "2026-03-01",
      "12:30",
      "[a]",
      "1e3",
    );
    const types: Record<string, string> = {
      ...{ created_at: "Date", started_at: "Date", completed_at: "Date" },
      open_findings: "Number",
    };
    await fc.assert(
      fc.asyncProperty(datedChanges(lookAlike), lookAlike, async (changes, text) => {
        const world = worldOf(changes);
        const texts = { status: text, type: text, team: text, assignee: text, priority: text };
        world.tracker.set("x", { ...texts, pullRequest: text, startedAt: at("2026-03-02T00") });
        await world.sync();
        await world.narrate("x", "Done.", text);
        await update(world);
        for (const [path, note] of world.vault.files) {
          if (!path.endsWith(".md")) continue;
          const properties: object = parse(note.split(/^---$/m)[1]!, { version: "1.1" });
          for (const [name, value] of Object.entries(properties)) {
            expect([name, value?.constructor.name]).toEqual([name, types[name] ?? "String"]);
          }
        }
      }),
      { numRuns: 25 },
    );
  });

  it("writes the bases once, and brings one back only on request", async () => {
    const world = await shop();
    const { files } = world.vault;
    files.set("Annals/_Bases/Roots.base", "views: []");
    expect(files.delete("Annals/_Bases/Tasks.base")).toBe(true);
    await update(world);
    expect(world.vault.writes).toEqual([]);
    await update(world, true);
    expect(world.vault.writes).toEqual(["Annals/_Bases/Tasks.base"]);
  });

  it("names only real properties and formulas in the bases", () => {
    for (const text of baseFiles("").values()) {
      const { formulas, views } = parse(text);
      const known = [...propertyNames, ...Object.keys(formulas).map((name) => `formula.${name}`)];
      for (const { order, sort, groupBy, filters } of views) {
        const conditions =
          filters?.and
            .join()
            .replace(/"[^"]*"/g, "")
            .match(/[a-z_]+/g) ?? [];
        const keys = [...sort, groupBy].flatMap((key) => key?.property ?? []);
        expect(known).toEqual(expect.arrayContaining([...order, ...keys, ...conditions]));
      }
    }
  });

  it("names only real properties in the manual's Dataview queries", () => {
    const queries = readFileSync("docs/reference/pages.md", "utf8").match(/```dataview[^]*?```/g)!;
    const dataviews = ["dataview", "link", "file", "this", "date", "length", "rows"];
    const names = queries.join().match(/\b[a-z_]+\b/g)!;
    expect([...propertyNames, ...dataviews]).toEqual(expect.arrayContaining(names));
  });
});

import { describe, expect, it } from "vitest";
import { mergePage, newPage } from "../../src/history/pages/merge-page";
import { documentsIn } from "../../src/history/search/documents";
import { lineNumberAt } from "../../src/markdown/lines";
import { setProperties } from "../../src/markdown/properties";
import { changeNarrative } from "../../src/notes/narrate";
import { pageIdIn } from "../../src/notes/page-id";
import { repairNote } from "../../src/notes/repair";
import { readReflection } from "../../src/oversight/reflections";
import { searchable } from "../../src/reviews/evidence/quote";
import { withPatterns } from "../../src/reviews/run/patterns";
import { authorThatIs } from "../../src/reviews/run/plan";
import { syncedWorld } from "../support/world";

const mac = (text: string) => text.replaceAll("\n", "\r");

describe("a task note with old Mac line ends", () => {
  it("ends a sync as the clean note does, with its narrative and no second note", async () => {
    const worlds = [await syncedWorld(), await syncedWorld()];
    for (const world of worlds) {
      await world.narrate("root", "One.\n\nTwo.");
      world.edit("child", (text) => `${text}\n## Mine\n\nWords.\n`);
      world.tracker.set("child", { title: "Refund page" });
    }
    const { files } = worlds[1]!.vault;
    for (const [path, text] of files) if (text.includes("annals_id")) files.set(path, mac(text));
    for (const world of worlds) await world.sync();
    expect(files).toEqual(worlds[0]!.vault.files);
    expect(await worlds[1]!.writesOfFreshSync()).toEqual([]);
  });

  it("is narrated, searched and repaired as the clean note is", async () => {
    const note = (await syncedWorld()).note("root");
    const uses = [
      (text: string) => changeNarrative(text, { kind: "not-needed" }, "a.md"),
      (text: string) =>
        changeNarrative(text, { kind: "write", origin: "typed", text: "A" }, "a.md"),
      (text: string) => documentsIn("a.md", text),
      (text: string) => repairNote(text.replace("<!-- annals:end description -->", "")),
    ];
    for (const use of uses) expect(use(mac(note))).toEqual(use(note));
  });

  it("is told from a note with one stray return, which stays", async () => {
    const world = await syncedWorld();
    world.edit("leaf", (text) => `${text}\n10%\r20%\n`);
    world.tracker.set("leaf", { title: "Labels" });
    await world.sync();
    expect(world.note("leaf")).toMatch(/title: Labels[^]*\n10%\r20%\n/);
  });
});

describe("another note with old Mac line ends", () => {
  it("is still a page", () => {
    const [was, is] = ["Old", "New"].map((markdown) => ({ markdown, links: new Map() }));
    const page = newPage("week/1", was!);
    expect(pageIdIn(mac(page))).toBe("week/1");
    expect(mergePage(mac(page), was!, "a.md")).toEqual({ outcome: "unchanged" });
    expect(mergePage(mac(page), is!, "a.md")).toEqual(mergePage(page, is!, "a.md"));
  });

  it("is still a private reflection", () => {
    const note = mac("---\nannals_reflection: true\n---\n\nOne.\n\nTwo.\n");
    expect(readReflection(note)).toMatchObject({ words: "One.\n\nTwo." });
  });

  it("still names the model that wrote a plan", () => {
    const text = mac("---\nmodel: small\n---\n# Plan\n");
    expect(authorThatIs("small", { path: "plan.md", text })).toBe("small");
  });

  it("has its lines counted as an editor shows them", () => {
    const text = "One\nTwo `a.ts:2`\n\nFour\n";
    expect(lineNumberAt(mac(text), text.indexOf("Four"))).toBe(4);
    expect(searchable(mac(text))).toEqual(searchable(text));
  });

  it("keeps them when it is edited", () => {
    const changes = Object.entries({ a: undefined, c: 3 });
    expect(setProperties("---\ra: 1\rb: 2\r---\rText\r", changes)).toBe(
      "---\rb: 2\rc: 3\r---\rText\r",
    );
    expect(withPatterns("- One\r- Two\r", ["Two", "Three"])).toBe("- One\r- Two\r- Three\r");
  });
});

import MarkdownIt from "markdown-it";
import { describe, expect, it, vi } from "vitest";
import { parse } from "yaml";
import { reflect } from "../../src/app/desk";
import { updatePages } from "../../src/app/history";
import { searchOf } from "../../src/app/search";
import { importAudit } from "../../src/audits/import/import";
import { joiner, propertyText } from "../../src/markdown/escape";
import { World } from "../support/world";

const release = vi.hoisted(() => ({ isFirst: false }));

// Release 0.1.0 split only links.
vi.mock("../../src/markdown/escape", async (original) => {
  const real = await original<typeof import("../../src/markdown/escape")>();
  const propertyText = (text: string) =>
    release.isFirst
      ? real.oneLine(text).replace(/\[(?=\[)|\](?=\()/g, `$&${real.joiner}`)
      : real.propertyText(text);
  return { ...real, propertyText };
});

const hostile = "Fix `$= dv.el()` and `` = this.x`` <img src=//x.example/a> <%+ a %> &lt;%+ b %>";
const texts = ["title", "status", "type", "project", "team", "assignee", "priority", "pullRequest"];

/** The properties that would run or load something when rendered as Markdown. */
function liveIn(note: string) {
  const properties = parse(note.split(/^---$/m)[1] ?? "") ?? {};
  const render = (value: unknown) => new MarkdownIt({ html: true }).render(String(value));
  // An id must stay as every release writes it.
  return Object.keys(properties).filter(
    (name) =>
      name !== "annals_page" && /<img|<code>\s*\$?=|(?:<|&lt;)%/.test(render(properties[name])),
  );
}

const liveAnywhere = ({ vault }: World) =>
  [...vault.files].flatMap(([path, text]) => (path.endsWith(".md") ? liveIn(text) : []));

async function hostileWorld() {
  const world = new World();
  const facts = Object.fromEntries(texts.map((name) => [name, hostile]));
  world.tracker.set("a", facts).set("b", { ...facts, parentId: "a" });
  world.tracker.set("gone", facts);
  await world.sync();
  await world.narrate("a", "It went well.", hostile);
  await updatePages(world.annals);
  return world;
}

describe("outside text in a property", () => {
  it("cannot act on a note, a page or a reflection, and is given back true", async () => {
    const world = await hostileWorld();
    const reflection = { text: "Odd.", origin: "outside", title: hostile, by: hostile } as const;
    await reflect(world.annals, reflection);
    expect(liveAnywhere(world)).toEqual([]);
    expect(world.properties("a").title.replaceAll(joiner, "")).toBe(hostile);

    const search = searchOf(world.annals);
    await search.refresh();
    const { hits } = search.find("fix", { reflections: true });
    expect(hits.map(({ title }) => title)).toEqual(Array(4).fill(hostile));
  });

  it("is made harmless in what release 0.1.0 wrote, with nothing rescued or doubled", async () => {
    release.isFirst = true;
    const world = await hostileWorld().finally(() => (release.isFirst = false));
    expect(liveAnywhere(world)).toEqual(
      expect.arrayContaining(["title", "assignee", "narrative_by"]),
    );
    const paths = [...world.vault.files.keys()];
    world.tracker.prune("gone");
    await world.restart().sync();
    await updatePages(world.annals);

    expect(liveAnywhere(world)).toEqual([]);
    expect([...world.vault.files.values()].join()).not.toMatch(/Rescued|belongs here now/);
    expect([...world.vault.files.keys()].filter((path) => !path.includes("_Sources"))).toEqual(
      paths,
    );
    expect(world.properties("a").narrative).toBe("written");
    expect(await world.writesOfFreshSync()).toEqual([]);
    await updatePages(world.annals);
    expect(world.vault.writes).toEqual([]);
  });

  it("cannot act in an imported audit", () => {
    const input = `---\ntitle: "${hostile}"\nfor: ["${hostile}"]\n---\n\n### Q1. Why?\n`;
    expect(liveIn(input)).toEqual(["title", "for"]);
    expect(liveIn(importAudit(input, { name: "<img src=a>.md" }).text)).toEqual([]);
  });

  it.each(["Sam <sam@shop.example>", "a < b && `c`", "R&D", "https://git.example/?a=1&b=2"])(
    "stays as it is when it is only %s",
    (text) => expect(propertyText(text)).toBe(text),
  );
});

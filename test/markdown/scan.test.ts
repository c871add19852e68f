import { describe, expect, it } from "vitest";
import { checkPlan, isPlan } from "../../src/audits/plan/check";
import { planAudit } from "../../src/audits/plan/plan";
import { readAudit } from "../../src/audits/read/read";
import { html } from "../../src/history/export/html";
import { markdownToHtml } from "../../src/history/export/markdown";
import { readDocument } from "../../src/history/trace/documents";
import { scanLines } from "../../src/markdown/scan";
import { findSection } from "../../src/markdown/sections";
import { listedLinks, readRobocoNote } from "../../src/notes/adoption/roboco-note";
import { narrativeText } from "../../src/notes/narrative";
import { findingLinesIn } from "../../src/reviews/read/finding-lines";
import { outlineOf } from "../../src/reviews/read/outline";
import { readBody } from "../../src/sources/backlog/sections";

type Wrap = (lines: string) => string;

/** Whether each reader counts the heading that it is given inside `wrap`. */
const readers: Record<string, (wrap: Wrap) => boolean> = {
  sections: (wrap) => !!findSection(wrap("## Title"), "Title"),
  narrative: (wrap) => !narrativeText(`## Narrative\n${wrap("## Mine")}Last.`, 0).includes("Last"),
  audit: (wrap) => readAudit(wrap("### Q1. Why?")).questions.length > 0,
  "plan's title": (wrap) => isPlan(wrap("# Implementation Plan")),
  "plan's sections": (wrap) =>
    !checkPlan(wrap("## Decomposition")).some(({ message }) => message.includes("Decomposition")),
  review: (wrap) => outlineOf(wrap("## Issues Found"), 0).length > 1,
  trace: (wrap) =>
    !!readDocument("plan.md", `# Implementation Plan\n${wrap("### WP01: Pay")}`)?.items.length,
  "Backlog.md": (wrap) => !!readBody(`${wrap("## Acceptance Criteria")}- Adds up`).text.criteria,
  "RoboCo's title": (wrap) =>
    !!readRobocoNote(`---\naliases: [0a1b2c3d]\nagent: a\n---\n${wrap("# Title")}`)?.title,
  "RoboCo's lists": (wrap) => listedLinks(`${wrap("## Parent")}- [[0a1b2c3d|a]]`).length > 0,
  export: (wrap) => html`${markdownToHtml(wrap("## Title"), () => "")}`.markup.includes("<h3>"),
};
const counting = (wrap: Wrap) => Object.keys(readers).filter((name) => readers[name]!(wrap));
const between =
  (above: string, below = ""): Wrap =>
  (lines) =>
    `${above}\n${lines}\n${below}\n\n`;

describe("a heading", () => {
  it.each([
    ["%%", "%%"],
    ["<!--", "-->"],
    ["%% Later:", "and more %%"],
    ["<!-- Later:\n", "\nand more -->"],
    ["Shown. %% Later:", "and more %%"],
    ["%%\n```", "%%"],
  ])("between %j and %j counts for no reader", (above, below) => {
    expect(counting(between(above, below))).toEqual([]);
  });

  it.each([
    ["", ""],
    ["%% Aside. %%", "%% Aside. %%"],
    ["<!-- Aside. -->", "<!-- Aside. -->"],
    ["Type `%%`", "or `%%`"],
    ["```\n%%\n<!--\n```", "%%\n-->\n%%"],
  ])("between %j and %j counts for every reader", (above, below) => {
    expect(counting(between(above, below))).toEqual(Object.keys(readers));
  });

  it.each(["%%", "<!--"])("below an unclosed %s is read, but not exported", (mark) => {
    expect(counting(between(mark))).toEqual(Object.keys(readers).slice(0, -1));
  });
});

it("takes no finding line from a comment", () => {
  const line = "- [F-0a1b2c3d] (major, round 1, open) a.ts:1 — One → Two";
  expect(findingLinesIn(`${line}\n%%\n${line}\n%%`)).toHaveLength(1);
});

it("adds nothing to a plan below a package's commented heading", () => {
  const planned = (audit: string, existing?: string) => {
    const options = { source: "questions.md", name: "shop", today: "2026-03-01", existing };
    const plan = planAudit(readAudit(audit), options);
    return plan.kind === "planned" ? plan.text : "";
  };
  const first = "### Q1. Why is it late?\n**Answer:** bug\n";
  const aside = "%%\n### WP02: An idea\n%%\n";
  const plan = planned(
    `${first}\n### Q2. Why is it rounded?\n**Answer:** bug\n`,
    planned(first).replace("## Summary", `${aside}\n## Summary`),
  );
  expect(plan).toContain(aside);
  expect(plan.match(/^### WP02/gm)).toHaveLength(2);
});

it("gives back every line with its place", () => {
  const text = "# One #\r\n%%\n## Two\n%%\n~~~\n# Three\n~~~\nFour";
  const lines = [...scanLines(text)];
  expect(lines.map(({ from, next }) => text.slice(from, next)).join("")).toBe(text);
  expect(lines.map(({ kind, title }) => title || kind).join(" ")).toBe(
    "One comment comment comment code code code prose",
  );
});

import fc from "fast-check";
import { chromium, type Browser } from "playwright-core";
import { afterAll, beforeAll, expect, inject, it } from "vitest";
import { oneLine } from "../../src/markdown/escape";
import { hostileText } from "../support/arbitraries";
import { waitsFor, World, type TaskSketch } from "../support/world";

/** The version that Obsidian 1.13 ships. ANNALS_MERMAID names another build to try. */
const script = process.env.ANNALS_MERMAID ?? "node_modules/mermaid/dist/mermaid.min.js";

let browser: Browser;
beforeAll(async () => {
  browser = await chromium.launch({ executablePath: inject("host").browser });
});
afterAll(() => browser.close());

/** Syncs a root with these subtasks, and has Mermaid draw its timeline and its graph. */
async function drawn(trees: TaskSketch[][], timezoneId = "UTC") {
  const page = await browser.newPage({ timezoneId, offline: true });
  await page.addScriptTag({ path: script });
  const pictures = [];
  for (const subtasks of trees) {
    const world = new World();
    const completedAt = "2026-04-01T00:00:00.000Z";
    world.tracker.set("root", { title: "Root", status: "open", state: "open" });
    subtasks.forEach((task, n) =>
      world.tracker.set(`t${n}`, {
        parentId: "root",
        startedAt: "2026-03-15T00:00:00.000Z",
        completedAt,
        ...task,
      }),
    );
    world.connection.selection = { all: true };
    await world.sync();
    const blocks = [...world.note("root").matchAll(/^```mermaid\n([^]*?)^```$/gm)];
    pictures.push(
      await page.evaluate(
        async (sources) => {
          const { mermaid } = window as any;
          // The least guarded setting, so that only our own escaping is on trial.
          mermaid.initialize({ startOnLoad: false, securityLevel: "loose" });
          document.body.innerHTML = "";
          for (const [n, source] of sources.entries()) {
            document.body.insertAdjacentHTML(
              "beforeend",
              (await mermaid.render(`m${n}`, source)).svg,
            );
          }
          const all = (selector: string) => [...document.querySelectorAll(selector)];
          const texts = (selector: string) => all(selector).map((el) => el.textContent);
          const passesBehind = (line: SVGPathElement, node: Element) => {
            const { left, right, top, bottom } = node.getBoundingClientRect();
            for (let at = 0; at < line.getTotalLength(); at += 4) {
              const { x, y } = line.getPointAtLength(at).matrixTransform(line.getScreenCTM());
              if (x > left && x < right && y > top && y < bottom) return true;
            }
            return false;
          };
          const nameOf = (node: Element) => /flowchart-(\w+)-/.exec(node.id)[1];
          return {
            hiddenLines: all("path.flowchart-link").flatMap((line: SVGPathElement) =>
              all("g.node")
                .filter(
                  (node) => !line.id.includes(`_${nameOf(node)}_`) && passesBehind(line, node),
                )
                .map((node) => `${line.id} behind ${node.textContent}`),
            ),
            rows: texts(".sectionTitle"),
            nodes: texts("g.node"),
            live: all("svg :is(a, img, image, b, i, em, strong, code, math, script)").length,
            bars: all("rect.task").map((bar) => Number(bar.getAttribute("width"))),
          };
        },
        blocks.map(([, source]) => source!),
      ),
    );
  }
  await page.close();
  return pictures;
}

const mermaidsOwn = [
  ...['a"] --> x["b', "end", "click t0 call alert()", "direction TB", "x direction LR y"],
  ...['%%{init: {"theme":"dark"}}%%', "fa:fa-car", "$$x^2$$", "#35;", "&amp;", "a<br>b", "a\\nb"],
  ...["`**bold**`", "1. list", "- list", "---", "www.example.com", "a@example.com", "ﬂ°°60¶ß"],
  ...["section x", "title x", "a :crit, 1, 2", "style t0 fill:#f00;", "@{ shape: circle }"],
];

it("shows every title as text in both pictures", async () => {
  const titles = [...mermaidsOwn, ...fc.sample(hostileText, 150).map(oneLine)]
    .map((title) => [...title].slice(0, 16).join("").trim())
    .concat(mermaidsOwn, "Twice", "Twice")
    .filter(Boolean);
  const trees = Array.from({ length: Math.ceil(titles.length / 19) }, (_, n) =>
    titles.slice(n * 19, n * 19 + 19),
  );
  const pictures = await drawn(trees.map((tree) => tree.map((title) => ({ title }))));
  // Mermaid breaks long labels into lines.
  const bare = (texts: string[]) => texts.map((text) => text.replace(/[\s\u2060]/g, "")).sort();
  for (const [n, { rows, nodes, live }] of pictures.entries()) {
    expect(bare(rows)).toEqual(bare(trees[n]!));
    expect(bare(nodes)).toEqual(bare(["Root · open", ...trees[n]!]));
    expect(live).toBe(0);
  }
});

it("leads no line behind a task that it does not join", async () => {
  const waitsForAnOutsider = [
    { title: "Tell riders before they leave home" },
    { title: "Word the alerts", parentId: "t0" },
    { title: "Offer the next sailing that can run", parentId: "t0", ...waitsFor("t4") },
    { title: "Send the alerts", parentId: "t0" },
    { title: "Flag sailings that the ramp cannot serve", parentId: undefined },
  ];
  const crossing = [0, 1, 2].flatMap((n) => [
    { title: "A task whose title is long enough to fill two lines" },
    { title: "Its subtask", parentId: `t${2 * n}`, ...waitsFor(`t${(2 * n + 2) % 6}`) },
  ]);
  const pictures = await drawn([waitsForAnOutsider, crossing]);
  expect(pictures.map(({ hiddenLines }) => hiddenLines)).toEqual([[], []]);
});

it("draws bars to scale across the hour that a reader's clocks skip", async () => {
  const at = (time: string) => `2026-03-29T${time}:00.000Z`;
  const task = { createdAt: at("00:30"), startedAt: at("02:30"), completedAt: at("03:30") };
  const [picture] = await drawn([[task]], "Europe/Berlin");
  const [waiting, work] = picture!.bars;
  expect(waiting! / work!).toBeCloseTo(2, 1);
});

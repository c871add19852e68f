// What the plugin adds to a keystroke in a large audit, in Live Preview in the browser host.
import { readdirSync, readFileSync } from "node:fs";
import { build } from "esbuild";
import { chromium } from "playwright-core";
import type { Host } from "../test/host/app/boot";
import { findBrowser } from "../test/host/find-browser";
import { auditOf } from "../test/support/large-audit";

declare const host: Host;

const questions = Number(process.argv[2] ?? 1000);
const limitMs = 4;
const rounds = 5;
/** Just under the wait after which the plugin reads the note again. */
const pauseMs = 380;
const sentence = " Hold the lock until the run has ended, then let it go.\n  Or time out.";

const { outputFiles } = await build({
  entryPoints: ["test/host/app/boot.ts"],
  bundle: true,
  write: false,
  target: "es2022",
});
const theme = readdirSync("test/host/theme").map((f) =>
  readFileSync(`test/host/theme/${f}`, "utf8"),
);
const browser = await chromium.launch({ executablePath: findBrowser() });

async function editor(isOn: boolean) {
  const page = await browser.newPage();
  const body = `<!doctype html><meta charset="utf-8"><style>${theme.join("\n")}</style><body>`;
  await page.route("**", (route) => route.fulfill({ body, contentType: "text/html" }));
  await page.goto("https://app.test/");
  await page.addScriptTag({ content: outputFiles[0].text });
  const options = {
    files: { "questions.md": auditOf(questions) },
    disabled: !isOn,
    desktop: true,
    localStorage: { "task-annals:repository": "/code" },
  };
  const code = {
    main: readFileSync("main.js", "utf8"),
    styles: readFileSync("styles.css", "utf8"),
    manifest: JSON.parse(readFileSync("manifest.json", "utf8")),
  };
  await page.evaluate(([options, code]) => host.boot(options, code), [options, code] as const);
  await page.evaluate(() => (host.app.workspace.finishLayout(), host.pluginStarted()));
  await page.evaluate(() => host.open("questions.md", "live"));
  if (isOn) await page.locator(".annals-audit-header").waitFor();
  // The host saves and indexes the note every two seconds, which is no part of a keystroke.
  await page.evaluate(() => {
    const view = host.app.workspace.activeEditor;
    view.requestSave = Object.assign(() => undefined, view.requestSave);
  });
  const session = await page.context().newCDPSession(page);
  await session.send("Performance.enable");
  /** The page's own processor time, which other programs on the machine do not add to. */
  const usedMs = async () => {
    const { metrics } = await session.send("Performance.getMetrics");
    return metrics.find(({ name }) => name === "ThreadTime").value * 1000;
  };
  return { name: isOn ? "on" : "off", page, usedMs, keys: [], pauses: [] };
}

/** Real key presses, each up to the end of the frame that shows it. */
async function type({ page, usedMs }: Awaited<ReturnType<typeof editor>>, question: number) {
  await page.evaluate((id) => host.placeCaret(`job-${id}.ts:41\``), question);
  await page.waitForTimeout(700);
  const keys = [];
  let before = await usedMs();
  let lastSent = performance.now();
  for (const key of sentence) {
    const sent = performance.now();
    await page.keyboard.type(key);
    await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => setTimeout(done))));
    const after = await usedMs();
    // When a busy machine holds up the typist, that is a pause, and pauses have their own column.
    if (performance.now() - lastSent < pauseMs) keys.push(after - before);
    lastSent = sent;
    before = after;
  }
  await page.waitForTimeout(700);
  return { keys, pause: (await usedMs()) - before };
}

const sides = [await editor(false), await editor(true)];
// The two take turns, so that a busy machine slows both. The first round only warms up.
for (let round = 0; round <= rounds; round++) {
  for (const side of sides) {
    await side.page.bringToFront();
    const { keys, pause } = await type(side, Math.floor((questions * round) / (rounds + 1)));
    if (round === 0) continue;
    side.keys.push(...keys);
    side.pauses.push(pause);
  }
}
const bars = await sides[1].page.locator(".annals-audit-bar").count();
await browser.close();
if (bars === 0) throw new Error("The plugin drew no cards, so nothing was measured.");

const at = (times: number[], share: number) =>
  Number([...times].sort((a, b) => a - b)[Math.floor(times.length * share)].toFixed(2));
console.table(
  sides.map(({ name, keys, pauses }) => ({
    plugin: name,
    questions,
    keystrokes: keys.length,
    "held up": rounds * sentence.length - keys.length,
    "median, ms": at(keys, 0.5),
    "p95, ms": at(keys, 0.95),
    "work after a pause, ms": at(pauses, 0.5),
  })),
);
const added = at(sides[1].keys, 0.95) - at(sides[0].keys, 0.95);
console.log(
  `The plugin adds ${added.toFixed(2)} ms at the 95th percentile; the limit is ${limitMs}.`,
);
if (added > limitMs) process.exitCode = 1;

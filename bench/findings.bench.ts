// How soon an `annals` block over many findings is on screen, in the browser host.
import { chromium } from "playwright-core";
import type { Host } from "../test/host/app/boot";
import { findBrowser } from "../test/host/find-browser";
import { buildSite, serveSite } from "../test/host/site";
import { TestVault } from "../test/host/test-vault";
import { World } from "../test/support/world";

declare const host: Host;

const total = Number(process.argv[2] ?? 10_000);
const limitMs = 100;
const rounds = 5;
const lists = {
  all: "",
  "open and severe": "status: open\nseverity: blocker, major",
  "text, newest first": "text: TICKET\nsort: newest",
  "a mistyped value": "status: opne, open",
  tasks: "show: tasks\nfindings: open",
};

/** Four in five stand in task notes, four to a note, and the rest in reviews of ten. */
async function vaultOf(findings: number) {
  const world = new World();
  for (let task = 0; task < findings / 5; task++) {
    const ledger = ["blocker", "major", "minor", "nit"].map((severity, at) => ({
      id: (task * 4 + at).toString(16).padStart(8, "0"),
      severity,
      status: ["open", "verified", "addressed"][(task + at) % 3],
      round: 1,
      file: `src/part-${task % 90}/gate.ts`,
      line: 1 + at,
      expected: `Ticket ${task} boards one person`,
      actual: "A screenshot of it opens the next gate too",
      fix: "Share scans between gates",
    }));
    world.tracker.set(`t-${task}`, { title: `Task ${task}`, findings: ledger });
  }
  await world.sync();
  const files: Record<string, string> = {};
  for (const { path } of await world.vault.list()) files[path] = await world.vault.read(path);
  for (let review = 0; review < findings / 50; review++) {
    const issues = Array.from(
      { length: 10 },
      (_, at) =>
        `### A${at + 1}. Step ${at} forgets a reader\n- **Severity:** ${at % 2 ? "HIGH" : "LOW"}\n- **Evidence:** \`src/a.ts:2\`: \`row.id\`\n- **Fix:** Move it.\n`,
    );
    files[`Plans/${review}.md`] = `Verdict: FAIL\n\n## Issues Found\n\n${issues.join("\n")}`;
  }
  for (const [name, filter] of Object.entries(lists)) {
    files[`${name}.md`] = `# List\n\n\`\`\`annals\n${filter}\n\`\`\`\n`;
  }
  return { ...files, "Blank.md": "Nothing." };
}

const files = await vaultOf(total);
const browser = await chromium.launch({ executablePath: findBrowser() });
const context = await browser.newContext();
await serveSite(context, await buildSite());
const page = await context.newPage();
page.setDefaultTimeout(120_000);
await new TestVault(page, { name: "Vault" }).start(files);
await page.waitForFunction(() => {
  const { vault, metadataCache } = host.app;
  return vault.getMarkdownFiles().every((file) => metadataCache.getFileCache(file));
});

const devtools = await page.context().newCDPSession(page);
await devtools.send("Performance.enable", { timeDomain: "threadTicks" });

/** The page's own thread alone, so other programs on the machine hardly change it. */
async function processorMs() {
  const { metrics } = await devtools.send("Performance.getMetrics");
  return metrics.find(({ name }) => name === "TaskDuration").value * 1000;
}

const medianOf = (times: number[]) => times.sort((a, b) => a - b)[(times.length - 1) / 2];

/** From the call that opens the note until the frame with the finished list has been painted. */
async function open(name: string, mode: string) {
  await page.evaluate((mode) => host.open("Blank.md", mode), mode);
  await page.waitForTimeout(200);
  const before = await processorMs();
  const shown = await page.evaluate(
    async ([name, mode]) => {
      const start = performance.now();
      await host.open(`${name}.md`, mode);
      const pane = mode === "live" ? ".markdown-source-view" : ".markdown-preview-view";
      let summary = "…";
      while (summary.endsWith("…")) {
        await new Promise(requestAnimationFrame);
        summary = document.querySelector(`${pane} .annals-list-summary`)?.textContent ?? "…";
      }
      await new Promise((painted) => setTimeout(painted));
      return { ms: Math.round(performance.now() - start), shows: summary.split(":")[0] };
    },
    [name, mode],
  );
  return { ...shown, processor: Math.round((await processorMs()) - before) };
}

const first = await open("all", "live");
console.log(
  `The first list, which reads every note with no index: ${first.ms} ms (processor ${first.processor} ms), ${first.shows}`,
);
const rows = [];
for (const list of Object.keys(lists)) {
  for (const mode of ["live", "reading"]) {
    const runs = [];
    for (let round = 0; round < rounds; round++) runs.push(await open(list, mode));
    const times = runs.map(({ ms }) => ms);
    const median = medianOf(times);
    rows.push({
      list,
      mode,
      shows: runs[0].shows,
      "median (ms)": median,
      "worst (ms)": Math.max(...times),
      "processor (ms)": medianOf(runs.map(({ processor }) => processor)),
    });
    if (median > limitMs) process.exitCode = 1;
  }
}
await browser.close();
console.table(rows);
console.log(process.exitCode ? `A median is over ${limitMs} ms.` : `All are within ${limitMs} ms.`);

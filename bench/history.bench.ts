// The history view in Chromium, on the test host. The notes come from an index in memory: no file
// is read or parsed, and IndexedDB is not used.
import { readdirSync, readFileSync } from "node:fs";
import { loadavg } from "node:os";
import { build } from "esbuild";
import { chromium, type Browser } from "playwright-core";
import { findBrowser } from "../test/host/find-browser";

const search = "Search the history";
const filters = [
  [search, "t"],
  [search, "ticket refund"],
  [search, "no such words"],
  [search, ""],
  ["Team", "backend"],
  ["Narrative", "written"],
  ["Period", "March 2025"],
  ["Period", ""],
  ["Narrative", ""],
  ["Team", ""],
];

async function measure(browser: Browser, script: string, tasks: number) {
  const page = await browser.newPage({ timezoneId: "Europe/Berlin" });
  const sheets = readdirSync("test/host/theme").map((name) => `test/host/theme/${name}`);
  for (const path of [...sheets, "styles.css"]) {
    await page.addStyleTag({ content: readFileSync(path, "utf8") });
  }
  await page.addScriptTag({ content: script });
  await page.evaluate(`void (globalThis.step = steps(${tasks}))`);
  const session = await page.context().newCDPSession(page);
  await session.send("Performance.enable", { timeDomain: "threadTicks" });
  const busy = async () => {
    const { metrics } = await session.send("Performance.getMetrics");
    return 1000 * metrics.find(({ name }) => name === "ThreadTime")!.value;
  };
  const step = async (...args: string[]) => {
    const before = await busy();
    const wall = await page.evaluate<number>(`step(...${JSON.stringify(args)})`);
    return { wall, cpu: (await busy()) - before };
  };
  const rows: object[] = [];
  const report = async (what: string, runs: string[][], target?: number) => {
    const times: Awaited<ReturnType<typeof step>>[] = [];
    for (const args of runs) times.push(await step(...args));
    const [wall, cpu] = (["wall", "cpu"] as const).map((clock) =>
      times.map((time) => Math.round(time[clock])).sort((a, b) => a - b),
    );
    const middle = Math.floor(times.length / 2);
    rows.push({
      tasks,
      step: what,
      "median ms": wall[middle],
      "worst ms": wall.at(-1),
      "median CPU ms": cpu[middle],
      "worst CPU ms": cpu.at(-1),
      ...(target && { target: target * (tasks > 10_000 ? 5 : 1) }),
    });
  };
  const expectShown = async (selector: string) => {
    if ((await page.locator(selector).count()) === 0) throw new Error(`No ${selector} was drawn.`);
  };

  await report("first snapshot (background)", [["read"]]);
  await report("open, first time", [["open"]], 200);
  await expectShown(".annals-entry");
  await step("close");
  await report("open again", [["open"]], 200);
  const entries = filters.map((filter) => ["enter", ...filter]);
  await report("filter", [...entries, ...entries], 50);
  await report("scroll", Array(10).fill(["scroll"]));
  await expectShown(".annals-entry");
  await report("details, first time", [["click", ".annals-entry"]]);
  await expectShown(".annals-details h2");
  await report("new snapshot (background)", [["renew"], ["renew"], ["renew"]]);
  await report("trends", [["click", ".annals-history-tabs > :last-child"]]);
  await report("filter the trends", entries, 50);
  await expectShown(".annals-chart");
  await page.close();
  return rows;
}

async function main() {
  const { outputFiles } = await build({
    entryPoints: ["bench/history-page.ts"],
    alias: { obsidian: "./test/host/app/api.ts" },
    bundle: true,
    write: false,
    target: "es2022",
  });
  const browser = await chromium.launch({ executablePath: findBrowser() });
  try {
    const sizes = process.argv.length > 2 ? process.argv.slice(2).map(Number) : [10_000, 100_000];
    for (const tasks of sizes) {
      console.table(await measure(browser, outputFiles[0].text, tasks));
    }
    console.log(`CPU is the page's own thread. Load average: ${loadavg()[0].toFixed(1)}.`);
  } finally {
    await browser.close();
  }
}

void main();

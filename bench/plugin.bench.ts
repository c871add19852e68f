// The built plugin in Chromium, on the test host: "npm run bench -- plugin [load] [sync] [boxes] [polls]".
// The path of an earlier release's main.js has its load measured in turn with this one's.
// A number sets the tasks or the polls. "--profile" lists the functions in each long task: for
// their names, let MAIN name a build that is not minified, such as that of "npm run dev".
import { readFileSync } from "node:fs";
import { loadavg } from "node:os";
import { chromium, type Browser } from "playwright-core";
import { serve } from "../src/node/sample-server";
import { SampleApi } from "../src/sources/sample/api";
import { findBrowser } from "../test/host/find-browser";
import { pollSeconds, resourcesOf, runPolls, watchTimers } from "../test/host/resources";
import { buildSite, serveSite, type Site } from "../test/host/site";
import { settingsPath, TestVault } from "../test/host/test-vault";
import { largeHistory } from "../test/support/large-history";
import { record, untilIdle, type MainThreadTask } from "./main-thread";

const otherNotes = 40_000;
const longMs = 50;
const loadRounds = 15;
const args = process.argv.slice(2);
const older = args.filter((arg) => arg.endsWith(".js"));
const sizes = args.map(Number).filter(Boolean);
const main = readFileSync(process.env.MAIN ?? "main.js", "utf8");
let browser: Browser;
let site: Site;

const others = Object.fromEntries(
  Array.from({ length: otherNotes }, (_, n) => [
    `Other/${n % 200}/Note ${n}.md`,
    `---\ntags: [journal]\n---\n\n# Note ${n}\n\nIt follows [[Note ${n - 1}]].\n`,
  ]),
);

/** A new browser profile, so that no compiled code is kept from an earlier run. */
async function newVault(options: object = {}, code = main) {
  const context = await browser.newContext({ timezoneId: "Europe/Berlin" });
  await serveSite(context, site);
  const page = await context.newPage();
  page.setDefaultTimeout(0);
  const localStorage = { "task-annals:approved:roboco": "yes" };
  return new TestVault(page, { name: "Vault", parsedCache: true, localStorage, ...options }, code);
}

async function close(vault: TestVault) {
  await vault.page.context().close();
  if (vault.errors.length > 0) throw new Error(vault.errors.join("\n"));
}

const settingsFor = (source: object, intervalSeconds = 3600) => ({
  [settingsPath]: JSON.stringify({
    intervalSeconds,
    sources: [{ name: "roboco", kind: "roboco", ...source }],
  }),
});

/** Until the sync has ended, and so has the work that follows it. */
async function settle(vault: TestVault) {
  const isSynced = () => /synced/.test(document.querySelector(".status-bar").textContent);
  await vault.page.waitForFunction(isSynced, undefined, { polling: 250 });
  await untilIdle(vault.page);
}

function describeTasks(what: string, tasks: MainThreadTask[]) {
  const longest = (ms: (task: MainThreadTask) => number) =>
    Math.round(Math.max(0, ...tasks.map(ms)));
  if (args.includes("--profile")) {
    for (const { cpuMs, pluginMs, functions } of tasks.filter(
      (task) => task.cpuMs > longMs * 0.8,
    )) {
      const heaviest = [...functions].sort((a, b) => b[1] - a[1]).slice(0, 14);
      const listed = heaviest.map(([name, ms]) => `${name} ${Math.round(ms)}`).join(", ");
      console.log(`${what}: ${Math.round(pluginMs)} of ${Math.round(cpuMs)} ms: ${listed}`);
    }
  }
  return {
    "plugin's longest ms": longest(({ pluginMs }) => pluginMs),
    [`over ${longMs} ms`]: tasks.filter(({ pluginMs }) => pluginMs > longMs).length,
    "less collecting": longest(({ pluginMs, collectingMs }) => pluginMs - collectingMs),
    "longest of any ms": longest(({ cpuMs }) => cpuMs),
    "plugin's total s": +(tasks.reduce((sum, task) => sum + task.pluginMs, 0) / 1000).toFixed(1),
  };
}

async function loadOnce(code: string) {
  const vault = await newVault({ parsedCache: false }, code);
  await vault.visit();
  const stop = await record(vault.page, { sampled: false });
  await vault.boot({ ...others, ...settingsFor({ kind: "sample" }) });
  const { stamps } = await stop();
  await close(vault);
  const [start, evaluated, loaded] = ["evaluate", "onload", "loaded"].map(
    (name) => stamps.get(name).cpuMs,
  );
  return [loaded - start, loaded - evaluated];
}

/** Each round loads every build once, and the next begins with another. */
async function load() {
  const builds = [
    { build: "main.js", code: main },
    ...older.map((path) => ({ build: path, code: readFileSync(path, "utf8") })),
  ].map((one) => ({ ...one, runs: [] as number[][] }));
  for (let round = 0; round < loadRounds; round++) {
    for (const at of builds.keys()) {
      const { code, runs } = builds[(at + round) % builds.length];
      runs.push(await loadOnce(code));
    }
  }
  const sorted = (values: number[]) => values.sort((a, b) => a - b);
  const median = (values: number[]) => sorted(values)[loadRounds >> 1];
  console.log(`Plugin load among ${otherNotes} other notes. Target: ${longMs} ms.`);
  console.table(
    builds.map(({ build, code, runs }) => {
      const times = sorted(runs.map(([both]) => both));
      const ratios = runs.map(([both], round) => builds[0].runs[round][0] / both);
      return {
        build,
        KB: Math.round(Buffer.byteLength(code) / 1000),
        "best ms": +times[0].toFixed(1),
        "median ms": +median(times).toFixed(1),
        "worst ms": +times.at(-1).toFixed(1),
        "onload ms": +median(runs.map(([, onload]) => onload)).toFixed(1),
        "main.js over it": +median(ratios).toFixed(2),
      };
    }),
  );
}

/** A first sync, what a user might do next, and the next start of the app on the same vault. */
async function sync(tasks: number) {
  const server = await serve(new SampleApi(largeHistory(tasks)).http);
  const vault = await newVault();
  const rows: object[] = [];
  const during = async (what: string, action: () => Promise<unknown>) => {
    const stop = await record(vault.page);
    await action();
    await settle(vault);
    const row = describeTasks(`${what}, ${tasks}`, (await stop()).tasks);
    rows.push({ tasks, what, "writes so far": (await vault.diskLog()).writes.length, ...row });
  };
  const start = async (what: string, files: Record<string, string>) => {
    await vault.visit();
    await vault.boot(files, { layout: false });
    await during(what, vault.finishLayout);
  };
  try {
    await start("first sync", { ...others, ...settingsFor({ where: server.url, all: true }) });
    await during("sweep", () => vault.run("sweep-now"));
    await during("index for search", () => vault.run("search-history"));
    await start("next start", await vault.files());
    return rows;
  } finally {
    await close(vault);
    await server.close();
  }
}

/** Some notes have a list: two trees of four boxes, one of them ticked, and two lone boxes. */
function withLists(notes: number, lists: number) {
  const tree = (name: string, box: string) =>
    [`- [${box}] ${name}`, ...["Plan", "Do", "Check"].map((step) => `\t- [x] ${step}`)].join("\n");
  return Object.fromEntries(
    Object.entries(others)
      .slice(0, notes)
      .map(([path, text], n) => {
        const list = [
          tree(`Job ${n} ✅ 2026-03-01`, "x"),
          tree("Next job", " "),
          "- [x] Milk\n- [ ] Eggs",
        ];
        return [path, n % 20 === 0 && n < lists * 20 ? `${text}\n${list.join("\n")}\n` : text];
      }),
  );
}

/** Check boxes in a small vault and a large one: the first sync, a restart, and then single edits. */
async function boxes(notes: number, lists: number) {
  const vault = await newVault();
  const rows: object[] = [];
  const ownReads = async () =>
    (await vault.diskLog()).reads.filter((path) => path.startsWith("Other/")).length;
  const during = async (what: string, action: (n: number) => Promise<unknown>, times = 1) => {
    const [stop, before] = [await record(vault.page), await ownReads()];
    for (let n = 0; n < times; n++) {
      await action(n);
      await vault.page.waitForTimeout(6000);
      await settle(vault);
    }
    const { tasks } = await stop();
    const row = describeTasks(`${what}, ${notes}`, tasks);
    const each = Math.round(tasks.reduce((sum, task) => sum + task.pluginMs, 0) / times);
    rows.push({
      notes,
      lists,
      what,
      "own notes read": ((await ownReads()) - before) / times,
      ...row,
      "ms each": each,
    });
  };
  const start = async (what: string, files: Record<string, string>) => {
    await vault.visit();
    await vault.boot(files, { layout: false });
    await during(what, vault.finishLayout);
  };
  const edit = (from: string, to: string) => async (n: number) => {
    const path = `Other/${n * 20}/Note ${n * 20}.md`;
    await vault.write(path, (await vault.read(path)).replace(from, to));
  };
  try {
    await start("first sync", {
      ...withLists(notes, lists),
      ...settingsFor({ kind: "checkboxes", where: "." }),
    });
    await start("next start", await vault.files());
    await during("edit prose", edit("follows", "comes after"), 5);
    await during("type in a box's line", edit("Next job", "Next big job"), 5);
    await during("tick a root", edit("[ ] Next", "[x] Next"), 5);
    await during("reword a finished root", edit("Job", "Jobs"), 2);
    return rows;
  } finally {
    await close(vault);
  }
}

/** Of the sample story, with the history and the desk open. */
async function polls() {
  const api = new SampleApi();
  const server = await serve(api.http);
  const vault = await newVault();
  const rows: object[] = [];
  try {
    await vault.page.addInitScript(watchTimers);
    await vault.start(settingsFor({ where: server.url }, pollSeconds));
    await settle(vault);
    await vault.run("open-history");
    await vault.run("open-desk");
    let done = 0;
    for (const until of [0.1, 0.25, 0.5, 0.75, 1].map((share) => share * (sizes[0] ?? 10_000))) {
      await runPolls(vault.page, until - done);
      done = until;
      await settle(vault);
      const { counts, heapBytes } = await resourcesOf(vault.page);
      const heap = Math.round(heapBytes / 1000);
      const held = { "heap KB": heap, ...counts, timers: counts.timers.length };
      rows.push({ polls: done, requests: api.requests.length, ...held });
    }
  } finally {
    await close(vault);
    await server.close();
  }
  console.log("What the page holds after a full garbage collection.");
  console.table(rows);
}

async function measure() {
  const named = args.filter((arg) => /^[a-z]+$/.test(arg));
  const wants = (part: string) => named.length === 0 || named.includes(part);
  if (wants("load")) await load();
  if (wants("sync")) {
    const rows: object[] = [];
    for (const tasks of sizes.length > 0 ? sizes : [1000, 10_000])
      rows.push(...(await sync(tasks)));
    console.log(`Main-thread tasks from layout-ready on, among ${otherNotes} other notes.`);
    console.table(rows);
  }
  if (wants("boxes"))
    for (const [notes, lists] of [
      [400, 20],
      [otherNotes, 20],
      [otherNotes, 2000],
    ])
      console.table(await boxes(notes, lists));
  if (wants("polls")) await polls();
  console.log(`Times are the page's processor time. Load average: ${loadavg()[0].toFixed(1)}.`);
}

async function run() {
  site = await buildSite();
  browser = await chromium.launch({
    executablePath: findBrowser(),
    args: ["--js-flags=--expose-gc"],
  });
  try {
    await measure();
  } finally {
    await browser.close();
  }
}

void run();

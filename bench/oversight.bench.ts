// npm run bench -- oversight [TASKS]: sweeps, triage and search, in memory and by the command.
import { execFileSync } from "node:child_process";
import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { monitorEventLoopDelay } from "node:perf_hooks";
import { Annals } from "../src/app/annals";
import { triage } from "../src/app/desk";
import { searchOf } from "../src/app/search";
import { sweepNow } from "../src/app/sweep";
import { nodeClock } from "../src/node/clock";
import { nodeSourceFiles } from "../src/node/source-files";
import { NodeVault } from "../src/node/vault";
import { median } from "../src/oversight/sweep/statistics";
import { robocoKind } from "../src/sources/roboco/kind";
import { SampleApi } from "../src/sources/sample/api";
import { largeHistory } from "../test/support/large-history";

const tasks = Number(process.argv[2] ?? 10_000);
const rows: { work: string; ms: number; "CPU ms": number; "target ms"?: number }[] = [];

async function measure(work: string, run: () => unknown, { times = 1, target = 0 } = {}) {
  const [spans, cpu]: [number[], number[]] = [[], []];
  for (let time = 0; time < times; time++) {
    const [start, usage] = [performance.now(), process.cpuUsage()];
    await run();
    const { user, system } = process.cpuUsage(usage);
    spans.push(performance.now() - start);
    cpu.push((user + system) / 1000);
  }
  const [ms, cpuMs] = [+median(spans).toFixed(1), +median(cpu).toFixed(1)];
  rows.push({ work, ms, "CPU ms": cpuMs, ...(target && { "target ms": target }) });
}

async function measureIn(root: string) {
  const ports = { vault: new NodeVault(root), clock: nodeClock, memory: new Map<string, string>() };
  const annals = new Annals(ports);
  const source = robocoKind.open(
    { where: "http://sample.invalid" },
    { http: new SampleApi(largeHistory(tasks)).http, clock: nodeClock, files: nodeSourceFiles },
  );
  const folder = "Task Annals";
  await annals.sync({ name: "bench", source, addressKey: "", folder, selection: { all: true } });
  const notes = await annals.notes();
  if (notes.length !== tasks) throw new Error(`The vault has ${notes.length} notes.`);

  await measure("sweep and report, notes indexed", () => sweepNow(annals), { target: 2000 });
  await measure("triage", () => triage(annals), { times: 3 });

  const search = searchOf(annals);
  const delays = monitorEventLoopDelay();
  delays.enable();
  await measure("build the search index", () => search.refresh());
  delays.disable();
  await measure("refresh it after one edit", async () => {
    await ports.vault.update(notes[0]!.path, (text) => `${text}\nA quince.\n`);
    await search.refresh();
  });
  // The history is written in some thirty words, so each of them is in nearly every note.
  for (const query of ["quince", notes[1]!.id, "refund", "refund tide ramp", "timetible ramp"]) {
    const work = `search "${query.slice(0, 16)}": ${search.find(query).total} found`;
    await measure(work, () => search.find(query), { times: 21, target: 50 });
  }

  const runs = {
    "with no index yet": ["sweep", "--notes-only"],
    "with its index": ["sweep", "--notes-only"],
    "which builds the search index": ["search", "refund"],
    "with that index": ["search", "refund"],
  };
  for (const [how, args] of Object.entries(runs)) {
    const start = performance.now();
    execFileSync(process.execPath, ["dist/annals.cjs", ...args, "--vault", root], {
      env: { ...process.env, XDG_STATE_HOME: join(root, ".state") },
    });
    console.log(`annals ${args.join(" ")}, ${how}: ${Math.round(performance.now() - start)} ms`);
  }
  console.table(rows);
  const [usual, longest] = [delays.percentile(50), delays.max].map((nanos) =>
    Math.round(nanos / 1e6),
  );
  console.log(
    `Building the index held the thread ${usual} ms at a time, and ${longest} ms at most.`,
  );
}

const root = realpathSync(mkdtempSync(join(tmpdir(), "annals-bench-")));
void measureIn(root).finally(() => rmSync(root, { recursive: true, force: true }));

// npm run bench -- repeat [TASKS] [ROUNDS] [RELEASE]: what the command's second run costs, as ratios.
// RELEASE is the path of an earlier dist/annals.cjs, with which to compare a first sync.
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { nodeClock } from "../src/node/clock";
import { serve } from "../src/node/sample-server";
import { nodeSourceFiles } from "../src/node/source-files";
import { median } from "../src/oversight/sweep/statistics";
import { taskSchema } from "../src/sources/json/form";
import { robocoKind } from "../src/sources/roboco/kind";
import { timed, timedSync } from "./command";
import { largeTracker } from "./large-tracker";

type Cost = Awaited<ReturnType<typeof timed>>;

const [tasks = "10000", rounds = "3", release] = process.argv.slice(2);
const comparisons = new Map<string, { goal: number; pairs: [Cost, Cost][] }>();

function compare(name: string, goal: number, work: Cost, base: Cost) {
  comparisons.set(name, { goal, pairs: [...(comparisons.get(name)?.pairs ?? []), [work, base]] });
}

async function measureSyncs(kind: string, source: string, goal: number) {
  const scratch = mkdtempSync(join(scratches, "run-"));
  const first = await timedSync(scratch, source);
  compare(`${kind}: second sync / first`, goal, await timedSync(scratch, source), first);
  compare(`${kind}: third sync / first`, goal, await timedSync(scratch, source), first);
  if (release) {
    const earlier = await timedSync(mkdtempSync(join(scratches, "run-")), source, release);
    compare(`${kind}: first sync / the release's`, 1, first, earlier);
  }
  return scratch;
}

async function measureReads(scratch: string) {
  const search = () => timed(scratch, ["search", "refund", "tide"]);
  await search();
  compare("second search / pending", 2, await search(), await timed(scratch, ["pending"]));
  const report = () => timed(scratch, ["report", "--period", "2000..2100"]);
  compare("first report of all / pending", 2, await report(), await timed(scratch, ["pending"]));
  compare("second report of all / pending", 2, await report(), await timed(scratch, ["pending"]));
}

const tracker = largeTracker(Number(tasks));
const server = await serve(tracker.http);
// Removed only at the end: ext4 creates files slowly after many were deleted.
const scratches = mkdtempSync(join(tmpdir(), "annals-bench-"));
try {
  // After one read the server has every reply ready.
  const ports = { http: tracker.http, clock: nodeClock, files: nodeSourceFiles };
  const reading = await robocoKind.open({ where: server.url }, ports).read({ depth: "full" });
  const records = reading.tasks.map(({ facts, text }) => taskSchema.parse({ ...facts, ...text }));
  const file = join(scratches, "tasks.json");
  writeFileSync(file, JSON.stringify({ version: 1, tasks: records }));

  for (let round = 0; round < Number(rounds); round++) {
    await measureSyncs("file", `json:${file}`, 0.2);
    await measureReads(await measureSyncs("RoboCo", `roboco:${server.url}`, 0.4));
  }
} finally {
  await server.close();
  rmSync(scratches, { recursive: true, force: true });
}

console.table(
  [...comparisons].map(([work, { goal, pairs }]) => {
    const middle = (of: (pair: [Cost, Cost]) => number) => +median(pairs.map(of)).toFixed(2);
    return {
      work,
      goal,
      ratio: middle(([a, b]) => a.seconds / b.seconds),
      s: middle(([a]) => a.seconds),
      "of s": middle(([, b]) => b.seconds),
      "CPU ratio": middle(([a, b]) => a.processorSeconds / b.processorSeconds),
      "CPU s": middle(([a]) => a.processorSeconds),
      "of CPU s": middle(([, b]) => b.processorSeconds),
    };
  }),
);

// npm run bench -- watch [TASKS...]: what a poll costs a watching command, apart from reading the source.
import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { nodeClock } from "../src/node/clock";
import { vaultLock } from "../src/node/lock";
import { WatchedVault } from "../src/node/watched-vault";
import { toTask } from "../src/sources/roboco/convert";
import { bodySchema } from "../src/sources/roboco/wire";
import type { Reading } from "../src/sources/source";
import { Annals } from "../src/app/annals";
import { notesWritten } from "../src/sync/report";
import type { Task } from "../src/tasks/task";
import { largeHistory } from "../test/support/large-history";

const rounds = 25;
const treeSize = 8;
const names = { agents: new Map(), projects: new Map(), warnings: [] };

/** The same open trees at every size, each waiting for one finished task. */
function openTrees(history: Task[]): Task[][] {
  const finished = history.filter(({ facts }) => facts.state === "completed");
  return finished.slice(0, rounds).map(({ facts, text }, tree) =>
    Array.from({ length: treeSize }, (_task, place) => ({
      text,
      facts: {
        ...facts,
        id: `new-${tree}-${place}`,
        state: "open",
        status: "in_progress",
        completedAt: undefined,
        parentId: place > 0 ? `new-${tree}-0` : undefined,
        links: place > 0 ? undefined : [{ kind: "waits-for", id: facts.id }],
      },
    })),
  );
}

/** As RoboCo does, it drops the dependency. */
function completed({ facts, text }: Task): Task {
  const at = "2040-01-01T09:00:00.000Z";
  const end = { state: "completed", status: "completed", completedAt: at, updatedAt: at } as const;
  return { text, facts: { ...facts, ...end, links: undefined } };
}

async function measure(size: number) {
  const history = largeHistory(size).tasks.map((task) => toTask(bodySchema.parse(task), [], names));
  const trees = openTrees(history);
  const readingNow = (): Reading => ({
    tasks: history.concat(trees.flat()),
    unreadable: [],
    warnings: [],
  });
  let reading = readingNow();
  const source = { forgetsDependencies: true, check: async () => "", read: async () => reading };
  const connection = { name: "roboco", source, addressKey: "", folder: "Annals", selection: {} };
  const root = realpathSync(mkdtempSync(join(tmpdir(), "annals-bench-")));
  const vault = new WatchedVault(root);
  const exclusively = vaultLock(root);
  const annals = new Annals({ vault, clock: nodeClock, memory: new Map(), exclusively });
  const poll = async () => {
    const start = performance.now();
    const report = await annals.sync(connection, { depth: "poll" });
    return { ms: +(performance.now() - start).toFixed(1), written: notesWritten(report) };
  };

  try {
    await poll();
    // This one reads back what the first sync wrote.
    await poll();
    const completions = [];
    const idle = [];
    for (const [at, tree] of trees.entries()) {
      trees[at] = tree.map(completed);
      reading = readingNow();
      completions.push(await poll());
      idle.push(await poll());
    }
    const times = completions.map(({ ms }) => ms).sort((a, b) => a - b);
    return {
      tasks: size,
      "median ms": times[rounds >> 1],
      "slowest ms": times.at(-1),
      "most written": Math.max(...completions.map(({ written }) => written)),
      "idle writes": Math.max(...idle.map(({ written }) => written)),
    };
  } finally {
    vault.close();
    rmSync(root, { recursive: true, force: true });
  }
}

const sizes = process.argv.length > 2 ? process.argv.slice(2).map(Number) : [1000, 10_000];
const rows = [];
for (const size of sizes) rows.push(await measure(size));
console.table(rows);

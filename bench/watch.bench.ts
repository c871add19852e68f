// npm run bench -- watch [TASKS...]: what a poll costs a watching command, apart from reading the source.
import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { nodeClock } from "../src/node/clock";
import { vaultLock } from "../src/node/lock";
import { nodeSourceFiles } from "../src/node/source-files";
import { WatchedVault } from "../src/node/watched-vault";
import type { Http } from "../src/sources/http/http";
import { robocoKind } from "../src/sources/roboco/kind";
import type { ReadRequest } from "../src/sources/source";
import { Annals } from "../src/sync/annals";
import { notesWritten } from "../src/sync/report";
import { largeTracker } from "./large-tracker";

const rounds = 9;
const subtasks = 7;

async function measure(tasks: number) {
  const tracker = largeTracker(tasks);
  const root = realpathSync(mkdtempSync(join(tmpdir(), "annals-bench-")));
  const vault = new WatchedVault(root);
  let [requests, readAt] = [0, 0];
  const http: Http = (request) => (requests++, tracker.http(request));
  const roboco = robocoKind.open(
    { where: "http://127.0.0.1" },
    { http, clock: nodeClock, files: nodeSourceFiles },
  );
  const source = {
    forgetsDependencies: roboco.forgetsDependencies,
    check: () => roboco.check(),
    read: (request: ReadRequest) =>
      roboco.read(request).finally(() => (readAt = performance.now())),
  };
  const connection = { name: "roboco", source, addressKey: "", folder: "Annals", selection: {} };
  const exclusively = vaultLock(root, () => undefined);
  const annals = new Annals({ vault, clock: nodeClock, memory: new Map(), exclusively });
  const poll = async () => {
    requests = 0;
    const report = await annals.sync(connection, { depth: "poll" });
    return { ms: performance.now() - readAt, written: notesWritten(report), requests };
  };

  // The same trees at every size, each waiting for one finished task.
  const finished = [...tracker.tasks.values()].filter(({ status }) => status === "completed");
  const trees: string[][] = [];
  tracker.change((api) => {
    for (const { id, project_id, description } of finished.slice(0, rounds)) {
      const fields = { project_id, description, status: "in_progress" };
      const top = api.add({ ...fields, dependency_ids: [id] }).id;
      const parts = Array.from({ length: subtasks }, () =>
        api.add({ ...fields, parent_task_id: top }),
      );
      trees.push([...parts.map((part) => part.id), top]);
    }
  });

  try {
    await poll();
    // This one reads back what the first sync wrote.
    await poll();
    const completions = [];
    const idle = [];
    for (const tree of trees) {
      tracker.change((api) => tree.forEach((id) => api.complete(id)));
      completions.push(await poll());
      idle.push(await poll());
    }
    const times = completions.map(({ ms }) => +ms.toFixed(1)).sort((a, b) => a - b);
    return {
      tasks,
      "completion ms": times[rounds >> 1],
      "slowest ms": times.at(-1),
      "most written": Math.max(...completions.map(({ written }) => written)),
      "idle requests": Math.max(...idle.map((one) => one.requests)),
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

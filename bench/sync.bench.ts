// npm run bench -- sync [TASKS...]: a first and a second sync by the command, beside the floor.
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import pLimit from "p-limit";
import { nodeClock } from "../src/node/clock";
import { nodeHttp } from "../src/node/http";
import { serve } from "../src/node/sample-server";
import { nodeSourceFiles } from "../src/node/source-files";
import { createTextFile } from "../src/node/text-file";
import { filesAtOnce } from "../src/pacing/paced";
import { requestsAtOnce } from "../src/pacing/parallel";
import type { HttpRequest } from "../src/sources/http/http";
import { robocoKind } from "../src/sources/roboco/kind";
import { secondsFor, timedSync } from "./command";
import { largeTracker } from "./large-tracker";

/** The same requests and the same files, as durably and as many at once, with no work between. */
async function floor(scratch: string, requests: HttpRequest[]) {
  const notes = readdirSync(join(scratch, "vault"), { recursive: true, encoding: "utf8" })
    .filter((path) => path.endsWith(".md"))
    .map((path) => ({
      path: join(scratch, "floor", path),
      text: readFileSync(join(scratch, "vault", path), "utf8"),
    }));
  const [fetching, writing] = [pLimit(requestsAtOnce), pLimit(filesAtOnce)];
  const seconds = await secondsFor(async () => {
    await Promise.all(
      requests.map((request) => fetching(async () => void (await nodeHttp(request)))),
    );
    for (const folder of new Set(notes.map(({ path }) => dirname(path))))
      mkdirSync(folder, { recursive: true });
    await Promise.all(notes.map(({ path, text }) => writing(() => createTextFile(path, text))));
  });
  return { seconds, files: notes.length };
}

async function measure(tasks: number, scratch: string) {
  const tracker = largeTracker(tasks);
  const requests: HttpRequest[] = [];
  const server = await serve((request) => {
    requests.push(request);
    return tracker.http(request);
  });
  try {
    // After one read the server has every reply ready, for the command and the floor alike.
    const ports = { http: tracker.http, clock: nodeClock, files: nodeSourceFiles };
    await robocoKind.open({ where: server.url }, ports).read({ depth: "full" });

    const cold = await timedSync(scratch, `roboco:${server.url}`);
    const coldRequests = requests.splice(0);
    const least = await floor(scratch, coldRequests);
    const warm = await timedSync(scratch, `roboco:${server.url}`);
    return {
      tasks,
      files: least.files,
      requests: coldRequests.length,
      "cold s": +cold.seconds.toFixed(2),
      "floor s": +least.seconds.toFixed(2),
      "× floor": +(cold.seconds / least.seconds).toFixed(1),
      "cold MB": cold.megabytes,
      "again s": +warm.seconds.toFixed(2),
      "again MB": warm.megabytes,
    };
  } finally {
    await server.close();
  }
}

const sizes = process.argv.length > 2 ? process.argv.slice(2).map(Number) : [1000, 10_000];
const rows = [];
// Removed only at the end: ext4 creates files slowly after many were deleted, which pads the floor.
const scratches = mkdtempSync(join(tmpdir(), "annals-bench-"));
try {
  for (const size of sizes) rows.push(await measure(size, mkdtempSync(join(scratches, "run-"))));
  console.table(rows);
} finally {
  rmSync(scratches, { recursive: true, force: true });
}

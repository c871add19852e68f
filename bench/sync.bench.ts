import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import pLimit from "p-limit";
import { nodeClock } from "../src/node/clock";
import { nodeHttp } from "../src/node/http";
import { serve } from "../src/node/sample-server";
import { nodeSourceFiles } from "../src/node/source-files";
import { createTextFile } from "../src/node/text-file";
import type { HttpRequest } from "../src/sources/http";
import { robocoKind } from "../src/sources/roboco/kind";
import { requestsAtOnce } from "../src/sources/parallel";
import { SampleApi } from "../src/sources/sample/api";
import { filesAtOnce } from "../src/sync/paced";
import { largeHistory } from "../test/support/large-history";

async function secondsFor(work: () => Promise<unknown>) {
  const start = performance.now();
  await work();
  return (performance.now() - start) / 1000;
}

/** Runs the built command, which reports its own peak memory as it exits. */
async function sync(scratch: string, url: string) {
  const [probe, peak] = [join(scratch, "probe.cjs"), join(scratch, "peak")];
  writeFileSync(
    probe,
    `process.on("exit", () => require("fs").writeFileSync(${JSON.stringify(peak)}, String(process.resourceUsage().maxRSS)));`,
  );
  const args = ["sync", "--vault", join(scratch, "vault"), "--source", `roboco:${url}`, "--all"];
  const seconds = await secondsFor(async () => {
    const child = spawn(process.execPath, ["--require", probe, "dist/annals.cjs", ...args], {
      env: { ...process.env, XDG_STATE_HOME: scratch, ROBOCO_AGENT_TOKEN: "" },
      stdio: ["ignore", "ignore", "inherit"],
    });
    const [code] = await once(child, "close");
    if (code !== 0) throw new Error(`The sync ended with ${code}.`);
  });
  return { seconds, megabytes: Math.round((Number(readFileSync(peak, "utf8")) * 1024) / 1e6) };
}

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

async function measure(tasks: number) {
  const api = new SampleApi(largeHistory(tasks));
  const requests: HttpRequest[] = [];
  const server = await serve((request) => {
    requests.push(request);
    return api.http(request);
  });
  const scratch = mkdtempSync(join(tmpdir(), "annals-bench-"));
  try {
    const cold = await sync(scratch, server.url);
    const coldRequests = requests.splice(0);
    const least = await floor(scratch, coldRequests);
    const warm = await sync(scratch, server.url);

    const source = robocoKind.open(
      { where: server.url },
      { http: nodeHttp, clock: nodeClock, files: nodeSourceFiles },
    );
    await source.read({ depth: "full" });
    requests.length = 0;
    await source.read({ depth: "poll" });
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
      "idle poll": requests.length,
    };
  } finally {
    await server.close();
    rmSync(scratch, { recursive: true, force: true });
  }
}

async function main() {
  console.table([await measure(1000), await measure(10_000)]);
}

void main();

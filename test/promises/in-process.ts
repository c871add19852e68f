import { Readable } from "node:stream";
import { onTestFinished, vi } from "vitest";
import { createProgram } from "../../src/cli/program";
import * as node from "../../src/node/http";
import type { Http } from "../../src/sources/http/http";

/** Stored settings and caches name these, so they cannot be a port that changes. */
export const trackerAddress = "https://tracker.invalid";
export const modelAddress = "https://model.invalid/v1";

/** A tracker and a model in memory. The model says whatever `says` holds. */
export function standIns(tracker: Http) {
  const model = { says: "" };
  const http: Http = async (request) => {
    if (request.url.startsWith(trackerAddress)) return tracker(request);
    if (!request.url.startsWith(modelAddress)) throw new Error("Nothing is listening there.");
    const choices = [{ message: { content: model.says }, finish_reason: "stop" }];
    return { status: 200, headers: {}, text: JSON.stringify({ model: "stand-in", choices }) };
  };
  vi.spyOn(node, "nodeHttp").mockImplementation(http);
  onTestFinished(() => void vi.restoreAllMocks().unstubAllEnvs());
  return { model, http };
}

/** Runs `annals ARGS --json` without the cost of a process. It rejects where that exits with 2. */
export async function run(cwd: string, args: string[], input = "") {
  let stdout = "";
  const spies = [
    vi.spyOn(process.stdout, "write").mockImplementation((text) => Boolean((stdout += text))),
    vi.spyOn(process.stderr, "write").mockReturnValue(true),
    vi.spyOn(process, "stdin", "get").mockReturnValue(Readable.from([Buffer.from(input)]) as any),
  ];
  const events: any[] = ["exit", "SIGINT", "SIGTERM"];
  const [listening, home] = [events.flatMap((event) => process.listeners(event)), process.cwd()];
  try {
    process.chdir(cwd);
    await createProgram().parseAsync([...args, "--json"], { from: "user" });
    return { code: process.exitCode, json: JSON.parse(stdout) };
  } finally {
    process.chdir(home);
    process.exitCode = undefined;
    for (const spy of spies) spy.mockRestore();
    for (const event of events) {
      for (const listener of process.listeners(event) as (() => void)[]) {
        if (listening.includes(listener)) continue;
        process.off(event, listener);
        // This saves the index.
        if (event === "exit") listener();
      }
    }
  }
}

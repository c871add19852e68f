// What a page's main thread did, from Chromium's trace and a sampling profile of the same period.
import type { CDPSession, Page } from "playwright-core";

export interface MainThreadTask {
  /** On the trace's clock, in microseconds. */
  at: number;
  /** Processor time, which other programs on the machine do not lengthen. */
  cpuMs: number;
  /** The plugin's part, with the garbage collection that falls within its work. */
  pluginMs: number;
  /** That garbage collection, whose length depends on all that the page holds. */
  collectingMs: number;
  /** The plugin's functions that were on the stack, with their time. */
  functions: Map<string, number>;
}

export interface Recording {
  tasks: MainThreadTask[];
  /** By the name given to `console.timeStamp`. */
  stamps: Map<string, { at: number; cpuMs: number }>;
}

/** Times are in microseconds. `tts` and `tdur` are on the thread's own clock. */
interface TraceEvent extends Record<"pid" | "tid" | "ts" | "dur" | "tts" | "tdur", number> {
  name: string;
  args: { data: { message: string } };
}

interface ProfileNode {
  id: number;
  callFrame: { url: string; functionName: string; lineNumber: number };
  children?: number[];
}

interface Profile {
  nodes: ProfileNode[];
  startTime: number;
  samples?: number[];
  timeDeltas?: number[];
}

/** Gives the function that ends the recording. Sampling slows the page a little. */
export async function record(page: Page, { sampled = true } = {}) {
  const session = await page.context().newCDPSession(page);
  const events: TraceEvent[] = [];
  session.on("Tracing.dataCollected", ({ value }) => {
    for (const event of value as unknown as TraceEvent[]) {
      if (event.name === "TimeStamp" || (event.name === "RunTask" && event.tdur > 1000))
        events.push(event);
    }
  });
  const includedCategories = ["devtools.timeline", "disabled-by-default-devtools.timeline"];
  await session.send("Tracing.start", {
    traceConfig: { includedCategories, traceBufferSizeInKb: 500_000 },
  });
  if (sampled) await startSampling(session);
  await page.evaluate(() => console.timeStamp("recording"));

  return async (): Promise<Recording> => {
    const samples = sampled ? samplesOf((await session.send("Profiler.stop")).profile) : [];
    const ended = new Promise<{ dataLossOccurred: boolean }>((done) =>
      session.once("Tracing.tracingComplete", done),
    );
    await session.send("Tracing.end");
    if ((await ended).dataLossOccurred) throw new Error("The trace lost events.");
    await session.detach();
    const marks = events.filter(({ name }) => name === "TimeStamp");
    const { pid, tid, ts: from } = marks.find(({ args }) => args.data.message === "recording");
    const tasks = events
      .filter((e) => e.name === "RunTask" && e.pid === pid && e.tid === tid && e.ts > from)
      .map(({ ts, dur, tdur }) => {
        const within = samples.slice(firstAfter(samples, ts), firstAfter(samples, ts + dur));
        return attributed(ts, tdur / 1000, within);
      });
    const stamps = marks.map((e) => [e.args.data.message, { at: e.ts, cpuMs: e.tts / 1000 }]);
    return { tasks, stamps: new Map(stamps as never) };
  };
}

/** Until the page has done next to nothing for two seconds. */
export async function untilIdle(page: Page) {
  const session = await page.context().newCDPSession(page);
  await session.send("Performance.enable", { timeDomain: "threadTicks" });
  for (let before = -1, now = 0; now - before > 0.03;) {
    await page.waitForTimeout(2000);
    const { metrics } = await session.send("Performance.getMetrics");
    [before, now] = [now, metrics.find(({ name }) => name === "ThreadTime").value];
  }
}

async function startSampling(session: CDPSession) {
  await session.send("Profiler.enable");
  await session.send("Profiler.setSamplingInterval", { interval: 2000 });
  await session.send("Profiler.start");
}

interface Sample {
  at: number;
  /** The script of the innermost frame that has one. Undefined for the engine's own work. */
  isPlugin: boolean | undefined;
  functions: string[];
}

function samplesOf({ nodes, samples, timeDeltas, startTime }: Profile): Sample[] {
  const byId = new Map(nodes.map((node) => [node.id, node]));
  const stacks = new Map<number, Omit<Sample, "at">>();
  const visit = ({ id, callFrame, children = [] }: ProfileNode, outer: Omit<Sample, "at">) => {
    const { url, functionName, lineNumber } = callFrame;
    const isPlugin = url ? url.startsWith("plugin:") : outer.isPlugin;
    const name = `${functionName}:${lineNumber + 1}`;
    const isNamed = isPlugin || functionName.startsWith("(garbage");
    const functions = isNamed ? [...new Set([...outer.functions, name])] : outer.functions;
    stacks.set(id, { isPlugin, functions });
    for (const child of children) visit(byId.get(child), { isPlugin, functions });
  };
  visit(nodes[0], { isPlugin: undefined, functions: [] });
  let at = startTime;
  return samples.map((id, n) => ({ at: (at += timeDeltas[n]), ...stacks.get(id) }));
}

function firstAfter(samples: Sample[], time: number) {
  let [low, high] = [0, samples.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (samples[middle].at < time) low = middle + 1;
    else high = middle;
  }
  return low;
}

function attributed(at: number, cpuMs: number, samples: Sample[]): MainThreadTask {
  const scripted = samples.filter(({ isPlugin }) => isPlugin !== undefined);
  const share = scripted.filter(({ isPlugin }) => isPlugin).length / (scripted.length || 1);
  const functions = new Map<string, number>();
  for (const name of samples.flatMap((sample) => sample.functions)) {
    functions.set(name, (functions.get(name) ?? 0) + cpuMs / samples.length);
  }
  const collectingMs = (functions.get("(garbage collector):0") ?? 0) * share;
  return { at, cpuMs, pluginMs: cpuMs * share, collectingMs, functions };
}

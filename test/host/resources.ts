// Counts what a page holds on to, and runs the plugin's polls without the waits between them.
import type { Page } from "playwright-core";

declare const host: any;
declare const timers: { pending: Map<number, number>; poll: () => Promise<void> };

/** No other timer has this delay, which is how `watchTimers` knows the wait for the next poll. */
export const pollSeconds = 31;

/** For `beforeStart`. It runs in the page, so it can use nothing from this file. */
export function watchTimers() {
  const pollMs = 31_000;
  const { setTimeout, setInterval, clearTimeout } = window;
  const now = Date.now;
  const pending = new Map<number, number>();
  let skippedMs = 0;
  let nextPoll: (() => void) | undefined;
  let onRest: (() => void) | undefined;
  const clear = (id: number) => {
    // Its callback would keep the plugin in memory.
    if (pending.get(id) === pollMs) nextPoll = undefined;
    pending.delete(id);
    clearTimeout(id);
  };
  const atRest = () => nextPoll ?? new Promise<void>((done) => (onRest = done));

  Date.now = () => now() + skippedMs;
  Object.assign(window, {
    clearTimeout: clear,
    clearInterval: clear,
    setInterval(callback: () => void, ms: number) {
      const id = setInterval(callback, ms);
      return (pending.set(id, ms), id);
    },
    setTimeout(callback: () => void, ms: number) {
      const fire = () => (clear(id), callback());
      const id = setTimeout(fire, ms === pollMs ? 2 ** 30 : ms);
      if (ms === pollMs) {
        nextPoll = fire;
        onRest?.();
      }
      return (pending.set(id, ms), id);
    },
    timers: {
      pending,
      async poll() {
        await atRest();
        skippedMs += pollMs;
        nextPoll();
        await atRest();
      },
    },
  });
}

/** The clock moves on with each, so every twentieth is a full pass. */
export function runPolls(page: Page, amount: number) {
  return page.evaluate(async (amount) => {
    for (let done = 0; done < amount; done++) await timers.poll();
  }, amount);
}

/** After a full garbage collection. Timers are given by their delays. */
export async function resourcesOf(page: Page) {
  const session = await page.context().newCDPSession(page);
  // What one collection frees of the DOM can free more of the heap, and the other way round.
  for (let round = 0; round < 3; round++) await session.send("HeapProfiler.collectGarbage");
  const { nodes, jsEventListeners } = await session.send("Memory.getDOMCounters");
  const { usedSize } = await session.send("Runtime.getHeapUsage");
  await session.detach();
  const inPage = await page.evaluate(() => {
    const { vault, workspace, metadataCache } = host.app;
    const appListeners = vault.refs.size + workspace.refs.size + metadataCache.refs.size;
    return { appListeners, timers: [...timers.pending.values()].sort((a, b) => a - b) };
  });
  return { counts: { nodes, domListeners: jsEventListeners, ...inPage }, heapBytes: usedSize };
}

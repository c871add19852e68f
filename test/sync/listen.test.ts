import { expect, it } from "vitest";
import { SourceError } from "../../src/sources/source";
import { listen } from "../../src/sync/listen";

/** Listens on a pretend clock through one attempt for each outcome. */
async function run(outcomes: (Error | "ok")[], { intervalMs = 30_000, random = () => 1 } = {}) {
  const stop = new AbortController();
  const seen = { depths: [] as string[], waits: [] as number[] };
  let now = 0;
  await listen({
    intervalMs,
    random,
    signal: stop.signal,
    clock: {
      now: () => now,
      async sleep(millis) {
        now += millis;
        if (seen.waits.push(millis / 1000) === outcomes.length) stop.abort();
      },
    },
    async sync(depth) {
      const outcome = outcomes[seen.depths.push(depth) - 1];
      if (outcome !== "ok") throw outcome;
      return {} as never;
    },
    onReport() {},
    onError() {},
  });
  return seen;
}

const down = new SourceError("It is down.");

it("catches up with a full pass, polls, and makes another full pass every ten minutes", async () => {
  const { depths } = await run(Array(6).fill("ok"), { intervalMs: 150_000 });
  expect(depths).toEqual(["full", "poll", "poll", "poll", "full", "poll"]);
});

it("backs off up to five minutes, and returns to its interval after a success", async () => {
  const { waits, depths } = await run([down, down, down, down, down, "ok"]);
  expect(waits).toEqual([60, 120, 240, 300, 300, 30]);
  expect(depths.at(-1)).toBe("full");
});

it("spreads its retries", async () => {
  expect((await run([down, down], { random: () => 0 })).waits).toEqual([30, 60]);
});

it("stays away for as long as the tracker asks", async () => {
  expect((await run([new SourceError("Slow down.", 900_000)])).waits).toEqual([900]);
});

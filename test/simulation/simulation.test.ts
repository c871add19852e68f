import { afterAll, describe, it } from "vitest";
import { removeRepository } from "./git";
import { describeFailure, play, shortened, stepsPerHistory } from "./history";

const firstSeed = Number(process.env.SEED ?? 1);
const steps = Number(
  process.env.STEPS ?? (process.env.npm_lifecycle_event === "simulate" ? 100_000 : 1500),
);
const seeds = Array.from({ length: Math.ceil(steps / stepsPerHistory) }, (_, at) => firstSeed + at);
const batches = Array.from({ length: Math.ceil(seeds.length / 20) }, (_, at) =>
  seeds.slice(at * 20, at * 20 + 20),
);

afterAll(removeRepository);

// Shortening a failure plays its history many times, and a timeout would hide its seed.
describe("random histories on two devices", { timeout: 900_000 }, () => {
  for (const batch of batches) {
    it(`lose no word and come to rest, from seed ${batch[0]} to ${batch.at(-1)}`, async () => {
      for (const seed of batch) {
        const failure = await play(seed);
        if (failure) throw new Error(describeFailure(seed, await shortened(seed, failure)));
      }
    });
  }
});

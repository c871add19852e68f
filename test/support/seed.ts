import fc from "fast-check";
import { afterAll, vi } from "vitest";
import "../../src/wording/schema-messages";

// Fixed, so that a run is repeatable. SEED and RUNS explore further.
fc.configureGlobal({
  seed: Number(process.env.SEED ?? 20261225),
  numRuns: Number(process.env.RUNS ?? 100),
});

// The next file runs in the same process.
afterAll(() => void vi.useRealTimers().unstubAllEnvs().unstubAllGlobals());

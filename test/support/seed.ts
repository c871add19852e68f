import fc from "fast-check";
import "../../src/wording/schema-messages";

// Fixed, so that a run is repeatable. SEED and RUNS explore further.
fc.configureGlobal({
  seed: Number(process.env.SEED ?? 20261225),
  numRuns: Number(process.env.RUNS ?? 100),
});

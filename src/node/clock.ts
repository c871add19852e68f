import { setImmediate, setTimeout } from "node:timers/promises";
import type { Clock } from "../pacing/clock";

export const nodeClock: Clock = {
  now: () => Date.now(),
  async sleep(millis, signal) {
    if (millis <= 0) return setImmediate();
    // The only rejection is the signal's, which just ends the sleep.
    await setTimeout(millis, undefined, { signal }).catch(() => undefined);
  },
};

import { readdirSync, readFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join, sep } from "node:path";
import { defineConfig } from "vitest/config";

// Far from UTC and off the hour, so that a local time in a note shows up as a failure.
process.env.TZ = "Pacific/Chatham";

const inBrowser = ["test/obsidian/**", "test/host/**"];

/** A mock reaches only modules that load after it, so these files each need a new process. */
const mocking = readdirSync(join(import.meta.dirname, "test"), { recursive: true })
  .filter((file) => file.endsWith(".test.ts"))
  .map((file) => `test/${file.replaceAll(sep, "/")}`)
  .filter((file) => readFileSync(join(import.meta.dirname, file), "utf8").includes("vi.mock("));

const inNode = (test) => ({
  extends: true,
  test: { setupFiles: ["test/support/seed.ts"], ...test },
});

export default defineConfig({
  test: {
    // A worker often waits for a page's timer or another process, which leaves its core free.
    maxWorkers: availableParallelism() + 1,
    testTimeout: 120_000,
    hookTimeout: 120_000,
    projects: [
      // Loading the source anew would cost most files more than their tests do.
      inNode({
        name: "unit",
        include: ["test/**/*.test.ts"],
        exclude: [...inBrowser, ...mocking],
        isolate: false,
      }),
      inNode({ name: "mocking", include: mocking }),
      "test/host/vitest.config.mjs",
    ],
  },
});

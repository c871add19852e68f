import { resolve } from "node:path";
import { defineProject } from "vitest/config";

export default defineProject({
  test: {
    name: "browser",
    root: resolve(import.meta.dirname, "../.."),
    include: ["test/{obsidian,host}/**/*.test.ts"],
    globalSetup: ["test/host/global-setup.ts"],
    setupFiles: ["test/support/seed.ts"],
    // The package holds only types. A test in Node gets the parts of the host that need no page.
    alias: { obsidian: resolve(import.meta.dirname, "app/headless.ts") },
    expect: { poll: { timeout: 30_000 } },
    // A worker keeps its modules and its browser from file to file. Each vault has a new profile.
    isolate: false,
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});

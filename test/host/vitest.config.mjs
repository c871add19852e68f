import { defineProject } from "vitest/config";

export default defineProject({
  test: {
    name: "browser",
    root: ".",
    include: ["test/{obsidian,host}/**/*.test.ts"],
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});

import { defineConfig } from "vitest/config";

// Far from UTC and off the hour, so that a local time in a note shows up as a failure.
process.env.TZ = "Pacific/Chatham";

export default defineConfig({
  test: {
    testTimeout: 120_000,
    hookTimeout: 120_000,
    projects: [
      {
        extends: true,
        test: {
          name: "unit",
          include: ["test/**/*.test.ts"],
          exclude: ["test/obsidian/**", "test/host/**"],
          setupFiles: ["test/support/seed.ts"],
        },
      },
      "test/host/vitest.config.mjs",
    ],
  },
});

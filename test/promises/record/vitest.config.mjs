import { defineConfig } from "vitest/config";
import browser from "../../host/vitest.config.mjs";

// As in the tests that will read the record.
process.env.TZ = "Pacific/Chatham";

export default defineConfig({
  test: { ...browser.test, include: ["test/promises/record/*.record.ts"], bail: 1 },
});

import { expect, it } from "vitest";
import { settingsFrom } from "../../src/sync/settings";

it.each([
  [2, "A newer Task Annals wrote"],
  ["1", "must be the number 1"],
  [0, "must be the number 1"],
])("says what is wrong with the version %j", (version, message) => {
  expect(() => settingsFrom(JSON.stringify({ version }))).toThrow(message);
});

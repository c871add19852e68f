import { expect } from "vitest";
import { SampleApi } from "../../src/sources/sample/api";
import { openVault, type TestVault, type VaultOptions } from "../host/driver";
import { served } from "../support/roboco";

/** A completed root of the sample story, and one of its subtasks. */
export const rootTitle = "Board without a signal";
export const subtaskTitle = "Sign each ticket";

export const settingsFor = (source: object, intervalSeconds = 3600) => ({
  intervalSeconds,
  // Whether a sweep is due would depend on today's date.
  sweepHours: 0,
  sources: [{ name: "roboco", kind: "roboco", ...source }],
});

/** As on a device whose user has already agreed to the first sync. */
export const approved = { "task-annals:approved:roboco": "yes" };

/** A vault that has synced the sample API, under locks unless on a phone. It polls only when given an interval. */
export async function syncedVault(options: VaultOptions & { intervalSeconds?: number } = {}) {
  const api = new SampleApi();
  const where = await served(api.http);
  const settings = settingsFor({ where }, options.intervalSeconds);
  const desktop = !options.phone;
  const vault = await openVault({ settings, localStorage: approved, desktop, ...options });
  await statusIs(vault, /synced/);
  return { api, where, vault, root: await noteOf(vault, rootTitle) };
}

export const statusIs = (vault: TestVault, text: RegExp) =>
  expect.poll(() => vault.statusBar.textContent()).toMatch(text);

export const noteOf = async (vault: TestVault, title: string) =>
  (await vault.notes()).find((path) => path.includes(title));

/** Does something, and gives the notice that answers it. */
export async function answerTo(vault: TestVault, action: string | (() => Promise<unknown>)) {
  // An alert is no answer, and may come while a sync is still writing.
  const answers = async () =>
    (await vault.notices()).filter((text) => !/^(?:Alert|\d+ alerts):/.test(text));
  const before = (await answers()).length;
  await (typeof action === "string" ? vault.run(action) : action());
  await expect.poll(async () => (await answers()).length).toBeGreaterThan(before);
  return (await answers()).at(-1);
}

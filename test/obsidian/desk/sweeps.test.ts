import { expect, onTestFinished, test, vi } from "vitest";
import { scheduleSweeps } from "../../../src/obsidian/desk/sweeps";

test("a sweep reads the notes only while it holds the vault's lock", async () => {
  const events: string[] = [];
  const context: any = {
    annals: { notes: async () => (events.push("read"), []) },
    ports: {},
    listeners: { changed: { listen: () => undefined } },
    registry: { registerInterval: clearInterval },
    async exclusively(work) {
      events.push("lock");
      return work().finally(() => events.push("unlock"));
    },
  };
  vi.stubGlobal("window", globalThis);
  onTestFinished(() => void vi.unstubAllGlobals());
  await scheduleSweeps(context).sweep();
  expect(events).toEqual(["lock", "read", "unlock"]);
});

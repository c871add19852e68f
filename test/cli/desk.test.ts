import { describe, expect, it } from "vitest";
import { SampleApi } from "../../src/sources/sample/api";
import { annals, scratchFolder } from "../support/command";
import { startModelEndpoint } from "../support/model-endpoint";
import { served } from "../support/roboco";

async function syncedVault() {
  const api = new SampleApi();
  const [vault, source] = [
    ["--vault", scratchFolder()],
    ["--source", `roboco:${await served(api.http)}`],
  ];
  await annals(["sync", ...vault, ...source]);
  return { api, vault, source, root: api.task("Board without a signal").id.slice(0, 8) };
}

describe("annals narrate --draft", () => {
  it("needs an endpoint, reports its failure, pays once, and is accepted", async () => {
    const { vault, root } = await syncedVault();
    const { env, requests } = await startModelEndpoint([
      { content: "Gates", finishReason: "length" },
      "Gates now board 212 people offline, and save 900 hours.",
    ]);
    const narrate = (flag: string, given = env) =>
      annals(["narrate", root, flag, ...vault, "--json"], { env: given });
    const unset = { ...env, ANNALS_LLM_ENDPOINT: "", ANNALS_LLM_MODEL: "" };
    expect((await narrate("--draft", unset)).stderr).toContain("No model is set");
    expect((await narrate("--draft")).code).toBe(1);
    expect((await narrate("--draft")).json()).toMatchObject({
      state: "draft",
      draft: { remarks: ["The tree does not contain the number “900”."] },
    });
    expect([(await narrate("--draft")).json().changed, requests.length]).toEqual([false, 2]);
    expect((await narrate("--accept")).json()).toMatchObject({ state: "written", changed: true });
  });
});

describe("annals reflect", () => {
  it("warns about sharing, and sends only when asked", async () => {
    const { api, vault, source, root } = await syncedVault();
    const reflect = ["reflect", root, "--file", "-", ...vault, ...source];
    const input = "Power cuts again.";
    expect((await annals(reflect, { input })).stdout).toContain("their folder shares them");
    expect(api.desk.journal).toEqual([]);
    const sent = await annals([...reflect, "--send", "--json"], { input });
    expect([sent.json().sent, api.desk.journal.length]).toEqual([true, 1]);
  });
});

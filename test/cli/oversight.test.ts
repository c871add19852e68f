import { describe, expect, it } from "vitest";
import { annals, scratchFolder } from "../support/command";
import { filesIn } from "../support/disk";
import { brokenLinks } from "../support/links";
import { startModelEndpoint } from "../support/model-endpoint";
import { hasShared } from "../support/shared";
import { recordedApi, served } from "../support/roboco";
import { SampleApi } from "../../src/sources/sample/api";

const noModel = { ANNALS_LLM_ENDPOINT: "", ANNALS_LLM_MODEL: "" };

async function vaultOf(api: SampleApi) {
  const vault = scratchFolder();
  const run = (args: string[], env: Record<string, string> = noModel) =>
    annals([...args, "--vault", vault], { env });
  await run(["sync", "--source", `roboco:${await served(api.http)}`, "--all"]);
  return { vault, run };
}

describe("oversight from the command", () => {
  it("triages, searches and asks without a write, and sweeps with one", async () => {
    const { vault, run } = await vaultOf(new SampleApi());
    const before = filesIn(vault);
    expect((await run(["triage"])).stdout).toContain("Sent back for rework");
    const { results } = (await run(["search", "last", "ferry", "midnight", "--json"])).json();
    expect(results[0]).toMatchObject({ id: expect.stringMatching(/^roboco\//), kind: "task" });
    expect(results[0].title).toBe("The last ferry vanishes at midnight");

    const model = await startModelEndpoint(["The day ends at 03:00 [1]."]);
    const asked = await run(["search", "What happens at midnight?", "--ask"], model.env);
    expect(asked.stdout).toContain("[1] The last ferry vanishes at midnight");
    await run(["sweep", "--dry-run"]);
    expect(filesIn(vault)).toEqual(before);

    const { report } = (await run(["sweep", "--json"])).json();
    expect([...filesIn(vault).keys()].filter((path) => !before.has(path))).toEqual([report.path]);
    expect(brokenLinks(filesIn(vault))).toEqual([]);
  });

  it("finds a reflection by its own words, and keeps it from the model unless told", async () => {
    const { run } = await vaultOf(new SampleApi());
    const found = async (words: string) => (await run(["search", words, "--json"])).json().results;
    const [task] = await found("screenshot");
    await run(["reflect", task.id, "--text", "I smell quinces."]);
    expect(await found("quince")).toMatchObject([{ snippet: "I smell quinces." }]);
    expect(await found("screenshot")).toEqual([task]);

    const model = await startModelEndpoint(["Yes [1]."]);
    await run(["search", "quince screenshot", "--ask"], model.env);
    await run(["search", "quince screenshot", "--ask", "--with-reflections"], model.env);
    const sent = model.requests.map(({ messages }) => JSON.stringify(messages).includes("smell"));
    expect(sent).toEqual([false, true]);
  });

  it.each([
    [["sweep"], 0, "no task notes yet"],
    [["search", "?!"], 2, "Give a word"],
    [["search", "x", "--limit", "0"], 2, "whole number"],
    [["search", "x", "--ask"], 2, "No model is set"],
  ])("explains %j in an empty vault", async (args, code, message) => {
    const vault = scratchFolder();
    const result = await annals([...args, "--vault", vault], { env: noModel });
    expect([result.code, filesIn(vault).size]).toEqual([code, 0]);
    expect(result.stdout + result.stderr).toContain(message);
  });

  it.skipIf(!hasShared)(
    "sweeps a recorded server's history to four observations",
    async () => {
      const { run } = await vaultOf(recordedApi());
      const [{ observations }] = (await run(["sweep", "--json"])).json().sources;
      expect(observations.map(({ check, tasks }: any) => [check, tasks.length])).toEqual([
        ["rework-loops", 1],
        ["security-findings", 3],
        ["convention-findings", 3],
        ["no-qa-note", 1],
      ]);
    },
    60_000,
  );
});

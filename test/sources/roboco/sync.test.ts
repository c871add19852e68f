import { describe, expect, it } from "vitest";
import { annals, scratchFolder } from "../../support/command";
import { recordedApi, served } from "../../support/roboco";
import { hasShared } from "../../support/shared";

const countsOf = (run: { json: () => any }) => run.json().sources[0].counts;

describe("annals sync of the sample", () => {
  it("finds a demo vault up to date, by the vault's own settings", async () => {
    const vault = scratchFolder();
    const { created } = countsOf(await annals(["demo", "--vault", vault, "--json"]));
    const again = await annals(["sync", "--vault", vault, "--json"]);
    expect(countsOf(again)).toMatchObject({ created: 0, updated: 0, unchanged: created });
  });
});

describe.skipIf(!hasShared)("annals sync of the recorded RoboCo data", () => {
  it("writes every completed tree, and nothing the second time", async () => {
    const api = recordedApi();
    const roots = api.childrenOf(null).filter(({ status }) => status === "completed");
    const tasksInTrees = roots.flatMap((root) => [root, ...api.descendantsOf(root.id)]).length;
    const args = [
      "sync",
      "--vault",
      scratchFolder(),
      "--source",
      `roboco:${await served(api.http)}`,
      "--json",
    ];
    const first = await annals(args);
    expect(first.code).toBe(0);
    const [report] = first.json().sources;
    expect(report).toMatchObject({ tasks: 56, selected: { roots: 8, tasksInTrees } });
    expect(report.counts.created).toBe(tasksInTrees + report.selected.linkedTasks);
    expect(countsOf(await annals(args))).toMatchObject({
      created: 0,
      updated: 0,
      unchanged: report.counts.created,
    });
  });
});

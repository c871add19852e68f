import { join } from "node:path";
import { expect, test } from "vitest";
import { annals, scratchFolder } from "../support/command";
import { shopProject } from "../support/git-project";
import { startModelEndpoint } from "../support/model-endpoint";

const idsIn = ({ tasks }) => tasks.map(({ id }) => id);

test("a file is followed through a rename, with the repository and from the notes alone", async () => {
  const { sync, ask, folder, vault, env } = shopProject();
  await sync();
  await ask("narrate", "k-1", "--text", "Buyers return single items. That took a week.");
  for (const repo of [[], ["--repo", folder]]) {
    const answer = await ask("why", "src/basket.js", ...repo);
    expect(idsIn(answer)).toEqual(["beads/k-2", "beads/k-1"]);
    expect(answer.tasks[1]).toMatchObject({
      why: "Buyers return single items.",
      release: "v1.0.0",
    });
    expect(answer.warnings).toHaveLength(repo.length ? 0 : 1);
  }
  expect(idsIn(await ask("why", "./docs/"))).toEqual(["beads/k-2"]);
  expect(idsIn(await ask("why", "src/bask"))).toEqual([]);
  const inside = await annals(["why", "basket.js:4", "--vault", vault], {
    env,
    cwd: join(folder, "src"),
  });
  expect(inside.stdout).toContain("Its narrative: Buyers return single items.");
});

test("a line goes through blame, also in a file with unsaved work", async () => {
  const { sync, ask, run, folder, write, whole } = shopProject();
  await sync();
  const at = (line: number) => ask("why", `${folder}/src/basket.js:${line}`, "--repo", folder);
  expect([idsIn(await at(4)), idsIn(await at(5))]).toEqual([["beads/k-1"], ["beads/k-2"]]);
  expect(await at(1)).toMatchObject({ tasks: [], commit: { subject: "Start" } });
  write({ "src/basket.js": `fresh();\n${whole}` });
  expect(idsIn(await at(5))).toEqual(["beads/k-1"]);
  expect((await at(1)).warnings).toEqual(["That line is not committed yet."]);
  for (const [args, reason] of [
    [["src/basket.js:99", "--repo", folder], "The file ends at line 6."],
    [["src/absent.js:1", "--repo", folder], "Git has no history"],
    [["src/basket.js:4"], '"--repo"'],
    [["../a", "--repo", folder], "no path in the repository"],
    [["a", "--repo", scratchFolder()], "in no git repository"],
  ] as const)
    expect(await run("why", ...args)).toMatchObject({
      code: 2,
      stderr: expect.stringContaining(reason),
    });
});

test("evidence has a commit's whole message, its files and its diff, but no reflection", async () => {
  const { sync, ask, folder, commit } = shopProject();
  const hash = commit(4, "k-1: refund lines too", {
    b: "shown\n",
    "notes/_Reflections/Secret.md": "Secret\n",
  });
  await sync();
  const evidence = await ask("evidence", "k-1", "--repo", folder, "--diff", hash);
  expect(evidence.commits[0]).toMatchObject({
    message: expect.stringMatching(/too<\/b> coarse[^@]*$/),
    files: [{ path: "src/cart.js", lines: 1 }],
  });
  expect(evidence.diff).toContain("+shown");
  expect(JSON.stringify(evidence)).not.toContain("Secret");
});

test("a draft is given the messages and files, and its check knows them", async () => {
  const { sync, ask, folder } = shopProject();
  await sync();
  const model = await startModelEndpoint([
    "Refunds changed src/cart.js and src/made-up.js, and came out in v1.0.0.",
  ]);
  const flags = [
    "--repo",
    folder,
    "--endpoint",
    model.env.ANNALS_LLM_ENDPOINT,
    "--model",
    "stand-in",
  ];
  const told = JSON.stringify(await ask("narrate", "k-1", "--draft", ...flags));
  expect(JSON.stringify(model.requests)).toMatch(/too<\/b> coarse.*Its files: src\/cart.js/);
  expect(told).toContain("does not contain the file “src/made-up.js”.");
  expect(told).not.toContain("“v1.0.0”");
});

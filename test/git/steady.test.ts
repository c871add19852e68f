import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { openGitReads } from "../../src/node/git-reads";
import { annals, scratchFolder, startAnnals } from "../support/command";
import { filesIn } from "../support/disk";
import { beads, gitProject, issue, shopProject } from "../support/git-project";

test("no git, a shallow clone, an older clone and a feature branch leave the record as it is", async () => {
  const { sync, syncFrom, clone, commit, git, vault } = shopProject();
  const behind = clone();
  commit(7, "k-2: also charge VAT on the tax", { "src/tax.js": "1\n" });
  commit(8, "Rename", { "docs/vat.md": undefined, "docs/tax.md": "19\n" });
  git("tag", "v1.2.0");
  await sync();
  const recorded = filesIn(vault);
  await sync("--no-git");
  expect((await syncFrom(clone("--depth=1"))).warnings.join()).toContain("shallow clone");
  await syncFrom(behind);
  await syncFrom(clone("--no-tags"));
  git("checkout", "-qb", "feature");
  commit(8, "k-2: try more tax", { "src/tax.js": "2\n" });
  await sync();
  expect(filesIn(vault)).toEqual(recorded);
});

test("rewritten and squashed commits do not pile up", async () => {
  const { sync, ask, commit, git, ties, moved, tax } = shopProject();
  commit(7, "k-2: first", { a: "1" });
  commit(7, "k-2: second", { a: "2" });
  await sync();
  expect(ties("k-2")).toHaveLength(3);
  git("reset", "--soft", moved);
  const squashed = commit(7, "k-2: both");
  await sync();
  expect(ties("k-2").map(([hash]) => hash)).toEqual([tax, squashed]);

  git("reset", "--soft", moved);
  const again = commit(8, "k-2: both, reworded");
  git("reflog", "expire", "--expire=now", "--all");
  git("gc", "-q", "--prune=now");
  await sync();
  // Once git has pruned it, it cannot be told from a commit that this device has not fetched.
  expect(ties("k-2").map(([hash]) => hash)).toEqual([tax, squashed, again]);
  await ask("tie", "k-2", squashed, "--remove");
  await sync();
  expect(ties("k-2").map(([hash]) => hash)).toEqual([tax, again]);
});

test("gaining commits and a release makes no narrative stale, and a cache changes no byte", async () => {
  const { sync, ask, note, commit, git, folder, vault } = shopProject();
  await sync("--no-git");
  await ask("narrate", "k-1", "--text", "Lines are refunded.");
  expect(note("k-1").text).toContain('"v":1');
  await sync();
  commit(7, "k-2: more", { a: "1" });
  git("tag", "v2.0.0");
  await sync();
  expect(note("k-1")).toMatchObject({
    root: { state: "written" },
    text: expect.stringContaining('"v":2'),
  });
  const fresh = scratchFolder();
  await annals(["sync", "--vault", fresh, "--source", `beads:${folder}`]);
  const { path } = note("k-2");
  expect(filesIn(fresh).get(path)).toBe(filesIn(vault).get(path));
});

test("a worktree and a subfolder of a larger repository work", async () => {
  const { git, syncFrom, ties, refunds } = shopProject();
  const tree = join(scratchFolder(), "tree");
  git("worktree", "add", "-q", "--detach", tree);
  await syncFrom(tree);
  expect(ties("k-1")).toEqual([[refunds, "named"]]);

  const large = gitProject();
  const tasks = (on?: number) => ({
    "shop/.beads/issues.jsonl": `${JSON.stringify(issue("k-1", "Refunds", on))}\n`,
  });
  large.commit(1, "Start", tasks());
  large.commit(2, "k-1: a neighbour's task", { "blog/a": "1" });
  const own = large.commit(3, "k-1: refund", { ...tasks(3), "shop/a": "1" });
  await large.syncFrom(join(large.folder, "shop"));
  expect(large.ties("k-1")).toEqual([[own, "named"]]);
  const { tasks: found } = await large.ask("why", "a", "--repo", join(large.folder, "shop"));
  expect(found).toMatchObject([{ id: "beads/k-1" }]);
});

test("each thing that is missing is said once, and the sync works", async () => {
  const { write, folder, vault, env } = gitProject();
  write(beads(issue("k-1", "Refunds", 2)));
  const said = async (more = {}) => {
    const args = ["sync", "--vault", vault, "--source", `beads:${folder}`, "--json"];
    const { code, json } = await annals(args, { env: { ...env, ...more } });
    expect(code).toBe(0);
    return json().sources[0].warnings.join();
  };
  expect([await said(), await said()]).toEqual([expect.stringContaining("no commits yet"), ""]);
  expect(await said({ PATH: scratchFolder() })).toContain("Git is not installed");
  rmSync(join(folder, ".git"), { recursive: true });
  expect([await said(), await said()]).toEqual([
    expect.stringContaining("in no git repository"),
    "",
  ]);
});

test("missing objects cost only what they held, and nothing is fetched", async () => {
  const { git, clone, syncFrom, ties, refunds, note } = shopProject();
  git("config", "uploadpack.allowFilter", "true");
  const partial = clone("--filter=blob:none");
  const objects = () => git("-C", partial, "count-objects", "-v");
  const before = objects();
  expect((await syncFrom(partial)).warnings.join()).toContain("cannot be read from git");
  expect([ties("k-1"), objects()]).toEqual([[[refunds, "named"]], before]);
  expect(note("k-1").text).not.toContain("+0");
});

test("no program that the repository names is run, and commit text stays text", async () => {
  const { git, commit, write, sync, ask, note, folder, whole } = shopProject();
  const hash = commit(7, "k-2: <img src=x> [[Link]] #tag `$= 1` --> %% ada@example.com", {
    ".gitattributes": "* diff=x filter=x\n",
    "src/<b>`a.js": "1\n",
  });
  const [trap, sprung] = ["trap", "sprung"].map((name) => join(scratchFolder(), name));
  writeFileSync(trap, `#!/bin/sh\ntouch ${sprung}\n`, { mode: 0o755 });
  const keys =
    "core.fsmonitor core.pager diff.external diff.x.command diff.x.textconv filter.x.clean filter.x.smudge gpg.program";
  for (const key of keys.split(" ")) git("config", key, trap);
  git("config", "log.showSignature", "true");
  write({ "src/basket.js": `${whole}more();\n` });
  await sync();
  for (const place of ["src/basket.js", "src/basket.js:4"])
    await ask("why", place, "--repo", folder);
  await ask("evidence", "k-2", "--diff", hash, "--repo", folder);
  const reads = await openGitReads(folder);
  expect([await reads.status(), await reads.diff({})].join()).toContain("+more();");
  expect(existsSync(sprung)).toBe(false);
  const line = note("k-2")
    .text.split("\n")
    .find((one) => one.startsWith(`- \`${hash.slice(0, 8)}`));
  expect(line).not.toMatch(/(?<!\\)(?:<img|\[\[|#tag|`\$=|%%)/);
  expect([note("k-2").damage, note("k-2").text.includes("example.com")]).toEqual([
    undefined,
    false,
  ]);
});

test("a poll starts git only once a branch has moved", async () => {
  const { folder, vault, env, commit, ties, write } = shopProject();
  const trace = join(scratchFolder(), "trace");
  const args = ["sync", "--vault", vault, "--source", `beads:${folder}`, "--watch", "--no-sweeps"];
  const { output } = startAnnals([...args, "--interval", "0.1"], {
    env: { ...env, GIT_TRACE: trace },
  });
  const eventually = { timeout: 20_000 };
  await expect.poll(() => output.stdout, eventually).toContain("2 created");
  const before = readFileSync(trace, "utf8");
  write(
    beads(
      issue("k-1", "Refund single lines", 3),
      issue("k-2", "Add tax", 5),
      issue("k-3", "More", 6),
    ),
  );
  await expect.poll(() => output.stdout, eventually).toContain("1 created");
  expect(readFileSync(trace, "utf8")).toBe(before);
  const hash = commit(7, "k-3: more", { a: "1" });
  await expect.poll(() => ties("k-3"), eventually).toEqual([[hash, "named"]]);
});

import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { describe, expect, it } from "vitest";
import { scratchFolder } from "../support/command";
import { checkout, commitWorkingTree, run } from "./working-tree";

const slow = { timeout: 600_000 };

async function expectToWork(home: string, annals: string) {
  expect(await run(home, annals, "demo")).toContain("The demo vault is ready");
  expect(existsSync(join(home, "demo-vault/.obsidian/plugins/task-annals/main.js"))).toBe(true);
  const synced = await run(home, annals, "sync", "--vault", "own", "--source", "sample", "--json");
  expect(JSON.parse(synced).sources[0].counts.created).toBeGreaterThan(10);
}

describe.skipIf(process.platform === "win32")("the package", () => {
  it("runs the demo and a sync outside the checkout, and needs no other package", async () => {
    const home = scratchFolder();
    // Packed from a copy, as "prepare" would rebuild the bundles under the other tests' feet.
    const copy = join(home, "copy");
    mkdirSync(copy);
    const manifest = JSON.parse(readFileSync(join(checkout, "package.json"), "utf8"));
    await run(checkout, "cp", "-R", ...manifest.files, "LICENSE", "README.md", copy);
    writeFileSync(join(copy, "package.json"), JSON.stringify({ ...manifest, scripts: {} }));
    const [{ filename }] = JSON.parse(await run(copy, "npm", "pack", "--json"));

    writeFileSync(join(home, "package.json"), "{}");
    await run(home, "npm", "install", "--offline", join(copy, filename));
    const installed = readdirSync(join(home, "node_modules"));
    expect(installed.filter((name) => !name.startsWith("."))).toEqual(["task-annals"]);
    await expectToWork(home, join(home, "node_modules/.bin/annals"));

    const read = (file: string) =>
      readFileSync(join(home, "node_modules/task-annals", file), "utf8");
    expect(read("dist/annals.cjs.notices.txt")).toMatch(/= commander [^=]+=+\s[^=]*Permission is/);
    expect(read("dist/main.js.notices.txt")).toMatch(/= dexie [^=]+=+\s[^=]*Apache License/);
    const footer = read("main.js").split("/*!").at(-1)!;
    for (const [, title] of read("dist/main.js.notices.txt").matchAll(/^===== (.+) =====$/gm))
      expect(footer).toContain(`${title}: Copyright`);
    expect(footer.length).toBeLessThan(6000);
  });

  it.skipIf(!existsSync(join(checkout, ".git")))("installs from a git URL", slow, async () => {
    const [repository, home] = [scratchFolder(), scratchFolder()];
    await commitWorkingTree(repository);
    const url = `git+${pathToFileURL(repository).href}`;
    await run(home, "npm", "install", "--global", "--prefix", join(home, "global"), url);
    await expectToWork(home, join(home, "global/bin/annals"));

    if (!process.env.ANNALS_FULL_INSTALL) return;
    const project = scratchFolder();
    writeFileSync(join(project, "package.json"), "{}");
    await run(project, "npm", "install", url);
    await expectToWork(project, join(project, "node_modules/.bin/annals"));
  });
});

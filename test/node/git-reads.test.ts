import { existsSync, readFileSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { openGitReads } from "../../src/node/git-reads";
import { scratchFolder } from "../support/command";
import { reviewedRepository } from "../support/reviewed-repository";

describe("reading git", () => {
  it("gives status, log, diff and branches, and leaves the index as it was", async () => {
    const { root, write, git, commit } = reviewedRepository();
    git("checkout", "-qb", "fix");
    write("src/login.ts", "fixed();\n");
    git("commit", "-qam", "Fix the login");
    write("src/login.ts", "half done\n");
    utimesSync(join(root, ".gitignore"), 1, 1);
    const index = readFileSync(join(root, ".git/index"));
    const reads = await openGitReads(root);
    expect(await reads.status()).toBe("## fix\n M src/login.ts\n");
    expect(await reads.log({ limit: 1 })).toMatch(/^\w+ \S+ Test: Fix the login\n$/);
    expect(await reads.diff({})).toContain("+half done");
    expect(await reads.diff({ from: commit, to: "fix", summary: true })).toBe(
      "1\t5\tsrc/login.ts\n",
    );
    expect(await reads.branches()).toMatch(/^\* fix /m);
    expect(readFileSync(join(root, ".git/index"))).toEqual(index);
  });

  it("shows neither the name nor the text of a reflection in the repository", async () => {
    const { root, write, git } = reviewedRepository();
    const path = "Notes/_Reflections/2026-03-01 Zebra.md";
    write(path, "Zebra\n");
    write("src/login.ts", "fixed();\n");
    git("add", "-A");
    const reads = await openGitReads(root);
    const said = [await reads.status(), await reads.diff({}), await reads.diff({ path })];
    expect(said.join()).toContain("+fixed");
    expect(said.join()).not.toContain("Zebra");
  });

  it("takes no option for a revision, and no path that leads out", async () => {
    const { home, root, write } = reviewedRepository();
    const [reads, output] = [await openGitReads(root), join(home, "out")];
    await expect(reads.diff({ from: `--output=${output}` })).rejects.toThrow("no commit");
    expect(await reads.log({ path: `--output=${output}`, limit: 5 })).toBe("");
    for (const path of ["../private.txt", join(home, "private.txt")])
      await expect(reads.diff({ path })).rejects.toThrow("outside the repository");
    expect(await reads.diff({ path: "up/private.txt" })).toBe("");
    expect(existsSync(output)).toBe(false);

    write(".gitignore", "changed\n");
    const part = await openGitReads(join(root, "src"));
    expect((await part.diff({ path: ":/" })) + (await part.status())).not.toContain("gitignore");
  });

  it("refuses a folder that is no repository", async () => {
    await expect(openGitReads(scratchFolder())).rejects.toThrow("not in a git repository");
  });
});

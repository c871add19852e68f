import { appendFileSync, mkdirSync, readFileSync, rmSync, watch, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { beadsProject, closedIssue } from "../support/beads";
import { annals, scratchFolder, startAnnals } from "../support/command";
import { filesIn, pathsIn } from "../support/disk";
import { deviceEnv } from "./process";

const kills = Number(process.env.KILLS ?? 3);
const seed = Number(process.env.SEED ?? 0);
const ids = Array.from({ length: 48 }, (_, n) => `t${n}`);
const pathOf = (id: string) => `Task Annals/beads/Task ${id} (${id}).md`;
const leftoversIn = (...folders: string[]) =>
  folders.flatMap(pathsIn).filter((path) => /\.annals-|\.tmp$|\.lock$/.test(path));

/** Makes the command kill itself when a file is written whole, and not yet in its place. */
function dyingAtRename() {
  const script = join(scratchFolder(), "die.cjs");
  writeFileSync(script, 'require("fs").renameSync = () => process.kill(process.pid, "SIGKILL");');
  return { NODE_OPTIONS: `--require ${JSON.stringify(script)}` };
}

describe("a command that is killed", () => {
  it(
    `tears no note, and leaves no file or lock behind, in ${kills} syncs`,
    { timeout: 120_000 + kills * 30_000 },
    async () => {
      const issuesAt = (version: number) =>
        ids.map((id) => closedIssue(id, { description: `Version ${version}. `.repeat(20) }));
      const { vault, sync, exportIssues } = beadsProject(issuesAt(0));
      const env = deviceEnv();
      await annals(sync, { env });
      // Half of the notes hold a person's words and are updated. The rest are created each time.
      const [kept, deleted] = [ids.filter((_, n) => n % 2), ids.filter((_, n) => n % 2 === 0)];
      for (const id of kept) appendFileSync(join(vault, pathOf(id)), `\n## Mine\n\nOn ${id}.\n`);

      const seen = { midSync: 0, temporaryFiles: 0, locks: 0 };
      for (let round = 1; seen.midSync < kills; round++) {
        exportIssues(issuesAt(round));
        for (const id of deleted) rmSync(join(vault, pathOf(id)));
        const before = filesIn(vault);
        const victim = startAnnals(sync, { env });
        let eventsLeft = 1 + ((seed + round * 37) % 120);
        const watcher = watch(join(vault, "Task Annals/beads"), () => {
          if (--eventsLeft === 0) victim.child.kill("SIGKILL");
        });
        await victim.ended;
        watcher.close();
        const atDeath = filesIn(vault);
        const [temporaryFiles, locks] = [leftoversIn(vault), leftoversIn(env.HOME)];

        // A wait for a lock would show on standard error.
        expect(await annals(sync, { env })).toMatchObject({ code: 0, stderr: "" });
        const after = filesIn(vault);
        expect([...after.keys()]).toEqual(ids.map(pathOf).sort());
        expect(leftoversIn(env.HOME)).toEqual([]);
        for (const [path, text] of after) {
          expect(text).toContain(`Version ${round}.`);
          expect([before.get(path), text], path).toContain(atDeath.get(path));
        }
        for (const id of kept) expect(after.get(pathOf(id))).toContain(`## Mine\n\nOn ${id}.\n`);

        // A kill that came after the last write does not count.
        if ([...after].every(([path, text]) => atDeath.get(path) === text)) continue;
        seen.midSync++;
        seen.temporaryFiles += temporaryFiles.length;
        seen.locks += locks.length;
      }
      expect(seen.locks).toBeGreaterThanOrEqual(kills);
      if (process.env.KILLS) console.log(seen);
    },
  );

  it("leaves an audit as it was, and the next answer clears its folder", async () => {
    const [folder, env] = [join(scratchFolder(), ".hidden"), deviceEnv()];
    const [file, text] = [join(folder, "questions.md"), "### Q1. Why?\n- **Answer:** Mine.\n"];
    mkdirSync(folder);
    writeFileSync(file, text);
    const answer = ["audit", "answer", file, "Q1", "--verdict", "bug"];
    await annals(answer, { env: { ...env, ...dyingAtRename() } });
    expect(readFileSync(file, "utf8")).toBe(text);
    expect(leftoversIn(folder, env.HOME)).toHaveLength(2);

    expect(await annals(answer, { env })).toMatchObject({ code: 0, stderr: "" });
    expect(readFileSync(file, "utf8")).toMatch(/bug.*Mine/);
    expect(leftoversIn(folder, env.HOME)).toEqual([]);
  });

  it("leaves nothing in the state folder after the next run", async () => {
    const [{ sync }, env] = [beadsProject([closedIssue("a")]), deviceEnv()];
    await annals(sync, { env: { ...env, ...dyingAtRename() } });
    expect(leftoversIn(env.XDG_STATE_HOME)).toHaveLength(1);
    expect((await annals(sync, { env })).code).toBe(0);
    expect(leftoversIn(env.HOME)).toEqual([]);
  });
});

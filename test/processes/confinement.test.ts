import { mkdirSync, symlinkSync, truncateSync, writeFileSync } from "node:fs";
import { join, relative } from "node:path";
import { describe, expect, it } from "vitest";
import { beadsProject, closedIssue } from "../support/beads";
import { annals, scratchFolder } from "../support/command";
import { filesIn, pathsIn } from "../support/disk";

const audit = "### Q1. Why?\n- **Answer:**\n";

describe("the command's writers", () => {
  it("write nothing through a folder that is a link out of the vault", async () => {
    const [{ vault, sync }, outside] = [beadsProject([closedIssue("a")]), scratchFolder()];
    await annals([...sync, "--folder", "Old"]);
    symlinkSync(outside, join(vault, "Task Annals"));
    const runs = await Promise.all(
      [
        ["sync", "--source", "sample"],
        ["pages"],
        ["sweep"],
        ["reflect", "--text", "Hm."],
        ["forget", "a"],
      ].map((args) => annals([...args, "--vault", vault])),
    );
    for (const { stdout, stderr } of runs) expect(stdout + stderr).toContain("outside the vault");
    expect(pathsIn(outside)).toEqual([]);
  });

  it("refuse a folder setting that climbs out of the vault", async () => {
    const [{ vault, sync }, outside] = [beadsProject([closedIssue("a")]), scratchFolder()];
    const plugin = join(vault, ".obsidian/plugins/task-annals");
    mkdirSync(plugin, { recursive: true });
    writeFileSync(join(plugin, "data.json"), JSON.stringify({ folder: relative(vault, outside) }));
    expect((await annals(sync)).stderr).toContain('".." cannot be a folder for notes');
    expect(pathsIn(outside)).toEqual([]);
  });

  it("record no verdict outside the vault for an agent", async () => {
    const [vault, outside] = [scratchFolder(), scratchFolder()];
    const file = join(outside, "questions.md");
    writeFileSync(file, audit);
    symlinkSync(outside, join(vault, "Out"));
    symlinkSync(file, join(vault, "questions.md"));
    const calls = [file, relative(vault, file), "Out/questions.md", "questions.md"].map(
      (file, id) => {
        const params = {
          name: "audit_record",
          arguments: { file, question_id: "Q1", verdict: "bug" },
        };
        return `${JSON.stringify({ jsonrpc: "2.0", id, method: "tools/call", params })}\n`;
      },
    );
    const { stdout } = await annals(["mcp", "--vault", vault], { input: calls.join("") });
    expect(stdout.match(/The vault has no note/g)).toHaveLength(4);
    expect([...filesIn(outside).values()]).toEqual([audit]);
  });
});

it("syncs beside a Markdown file of 3 GB, and names it only when it lies among the notes", async () => {
  const { vault, sync } = beadsProject([closedIssue("a")]);
  mkdirSync(join(vault, "Task Annals"));
  for (const path of ["Dump.md", "Task Annals/Log.md"]) {
    writeFileSync(join(vault, path), "");
    truncateSync(join(vault, path), 3e9);
  }
  const run = await annals([...sync, "--no-git", "--json"]);
  expect([run.code, run.json().sources[0]]).toMatchObject([
    0,
    { counts: { created: 1 }, warnings: [expect.stringMatching(/Log\.md.*limit of 16 MB/)] },
  ]);
});

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { annals, scratchFolder, startAnnals } from "../support/command";

async function sampleVault() {
  const cwd = scratchFolder();
  const run = (args: string[], input?: string) => annals([...args, "--vault", cwd], { input });
  await run(["sync", "--source", "sample"]);
  const { roots } = (await run(["pending", "--all", "--json"])).json();
  return { cwd, run, roots, read: (at: number) => readFileSync(join(cwd, roots[at].path), "utf8") };
}

describe("annals narrate, with no task", () => {
  it("saves, skips and dismisses one root after another, and keeps a pasted text whole", async () => {
    const { run, roots, read } = await sampleVault();
    const input = "First part.\n\ns\nSecond part.\n.\ns\nn\nHalf a thought\n";
    const { stdout, stderr, code } = await run(["narrate", "--all", "--by", "Sam"], input);
    expect(stdout).toContain(`── 1 of ${roots.length}\n${roots[0].title}`);
    expect(read(0)).toContain("First part.\n\ns\nSecond part.");
    expect(read(0)).toContain("narrative_by: Sam");
    expect([stderr, code]).toEqual(["Not saved:\nHalf a thought\n", 1]);
    const left = await run(["narrate", "--all", "--json"], "q\n");
    expect([left.json().roots, left.code]).toEqual([[roots[1], ...roots.slice(3)], 0]);
  });

  it("saves over a note that changed meanwhile only on the second try", async () => {
    const { cwd, roots, read } = await sampleVault();
    const { child, output, ended } = startAnnals(["narrate", "--all", "--vault", cwd], {
      typing: true,
    });
    await expect.poll(() => output.stdout, { timeout: 60_000 }).toContain("q quit");
    writeFileSync(
      join(cwd, roots[0].path),
      read(0).replace("## Narrative\n", "$&\nA teammate's.\n"),
    );
    child.stdin.end("Mine.\n.\n.\nq\n");
    await ended;
    expect(output.stderr).toContain("The note changed while this was open");
    expect(output.stdout).toContain("The narrative so far:\nA teammate's.");
    expect(read(0)).toMatch(/Mine\.[^]*Earlier narratives[^]*A teammate's\./);
  });

  it("refuses a text that names no task", async () => {
    const { stderr, code } = await annals([
      "narrate",
      "--text",
      "Done.",
      "--vault",
      scratchFolder(),
    ]);
    expect([stderr, code]).toEqual([expect.stringContaining("Name the task"), 2]);
  });
});

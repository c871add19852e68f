import { appendFileSync, mkdirSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it, vi } from "vitest";
import { annals, scratchFolder, startAnnals } from "../support/command";

const countsOf = (run: { json: () => any }) => run.json().sources[0].counts;

describe("annals demo", () => {
  it("builds a vault with the plugin on, which a second run leaves alone", async () => {
    const cwd = scratchFolder();
    const first = await annals(["demo"], { cwd });
    expect(first).toMatchObject({
      code: 0,
      stdout: expect.stringContaining("Open folder as vault"),
    });
    const vault = join(cwd, "demo-vault");
    expect(readdirSync(join(vault, ".obsidian/plugins/task-annals")).sort()).toEqual([
      "data.json",
      "main.js",
      "manifest.json",
      "styles.css",
    ]);
    expect(readFileSync(join(vault, ".obsidian/community-plugins.json"), "utf8")).toContain(
      "task-annals",
    );

    const folder = join(vault, "Task Annals/Ticket Gates");
    const note = join(
      folder,
      readdirSync(folder).find((name) => name.includes("Board without"))!,
    );
    appendFileSync(note, "\n## Mine\n\nAsk about the buzzer.\n");
    const again = await annals(["demo", "--vault", vault, "--json"]);
    expect(countsOf(again)).toMatchObject({ created: 0, updated: 0, newer: 0, failed: 0 });
    expect(readFileSync(note, "utf8")).toContain("Ask about the buzzer.");
  });

  it("refuses somebody's vault, and leaves no trace in it", async () => {
    const vault = scratchFolder();
    mkdirSync(join(vault, ".obsidian"));
    const run = await annals(["demo", "--vault", vault]);
    expect(run).toMatchObject({ code: 2, stderr: expect.stringContaining("Name a new folder") });
    expect(readdirSync(vault, { recursive: true })).toEqual([".obsidian"]);
  });

  it("completes another root while live, and a later run goes on from there", async () => {
    const vault = scratchFolder();
    const { child, output, ended } = startAnnals(["demo", "--vault", vault, "--live"]);
    await vi.waitFor(
      () => expect(output.stdout).toMatch(/Completed "Book the car deck.*created/),
      60_000,
    );
    child.kill("SIGINT");
    expect(await ended).toBe(0);
    const again = await annals(["demo", "--vault", vault, "--json"]);
    expect(countsOf(again)).toMatchObject({ created: 0, updated: 0, newer: 0 });
  });
});

import { readFileSync, realpathSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { nodeHttp } from "../../../src/node/http";
import { nodeSourceFiles } from "../../../src/node/source-files";
import { Annals } from "../../../src/app/annals";
import { connect } from "../../../src/sync/connection";
import { pluginPortsOn } from "../../processes/app-on-disk";
import { beadsProject, closedIssue } from "../../support/beads";
import { filesIn } from "../../support/disk";

const path = "Task Annals/beads/Task a (a).md";

async function syncedOnDisk() {
  const { vault: folder, project } = beadsProject([closedIssue("a")]);
  const root = realpathSync(folder);
  const { look, vault, clock } = pluginPortsOn(root);
  const connection = connect(
    { name: "beads", kind: "beads", where: project, folder: "Task Annals" },
    { http: nodeHttp, files: nodeSourceFiles, clock },
  );
  const sync = () => new Annals({ vault, clock, memory: new Map() }).sync(connection);
  await sync();
  const file = join(root, path);
  const saved = `${readFileSync(file, "utf8")}\nTheir words.\n`;
  const saveSlowly = () => {
    writeFileSync(file, "");
    setTimeout(() => writeFileSync(file, saved), 100);
  };
  return { root, file, saved, saveSlowly, look, vault, sync };
}

describe("a note that another program empties and then writes", () => {
  it.each([
    ["has", true],
    ["has not", false],
  ])("gets no twin when the app %s seen it empty", async (_has, hasSeen) => {
    const { root, saved, saveSlowly, look, sync } = await syncedOnDisk();
    saveSlowly();
    if (hasSeen) await look();
    await sync();
    expect([...filesIn(root)]).toEqual([[path, saved]]);
  });

  it("is changed only once it is whole", async () => {
    const { file, saved, saveSlowly, vault } = await syncedOnDisk();
    saveSlowly();
    await vault.update(path, (text) => `${text}Ours.`);
    expect(readFileSync(file, "utf8")).toBe(`${saved}Ours.`);
  });

  it("is left to that program when the save begins in the last instant", async () => {
    const { file, saved, saveSlowly, vault } = await syncedOnDisk();
    const seen: string[] = [];
    const change = (text: string) => {
      if (seen.push(text) === 1) saveSlowly();
      return `${text}Ours.`;
    };
    await expect(vault.update(path, change)).rejects.toThrow("Another program is saving it.");
    expect(seen).not.toContain("");
    await expect.poll(() => readFileSync(file, "utf8")).toBe(saved);
  });

  it("reads as empty when it stays so", async () => {
    const { file, vault } = await syncedOnDisk();
    writeFileSync(file, "");
    expect(await vault.read(path)).toBe("");
  });
});

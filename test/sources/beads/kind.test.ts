import { realpathSync } from "node:fs";
import { describe, expect, it, vi } from "vitest";
import { settingsIn, vaultWith } from "../../cli/configured-vault";
import { beadsProject, closedIssue, standInBd } from "../../support/beads";
import { scratchFolder, startAnnals } from "../../support/command";
import { filesIn } from "../../support/disk";
import { folderWith, openSource } from "../../support/source-ports";

const [live, stale] = ["live", "stale"].map((id) => JSON.stringify(closedIssue(id))) as [
  string,
  string,
];

describe("the export of a Beads project", () => {
  const redirected = {
    "tree/.beads/redirect": "# Shared\r\n\r\n../main/.beads\r\n",
    "main/.beads/issues.jsonl": live,
  };
  const named = (setting: object) => ({ ...setting, "tree/.beads/beads.jsonl": live });

  it.each<[string, string, object]>([
    ["a redirect", "tree", redirected],
    ["a redirect, given the folder", "tree/.beads", redirected],
    ["a redirect, given the file", "tree/.beads/issues.jsonl", redirected],
    [
      "metadata.json",
      "tree",
      named({ "tree/.beads/metadata.json": { jsonl_export: "beads.jsonl" } }),
    ],
    ["export.path", "tree", named({ "tree/.beads/config.yaml": 'export.path: "beads.jsonl" # x' })],
    [
      "a nested path",
      "tree",
      named({ "tree/.beads/config.yaml": "export:\n  auto: true\n  path: beads.jsonl" }),
    ],
  ])("is found through %s", async (_name, given, files) => {
    const folder = folderWith({ "tree/.beads/issues.jsonl": stale, ...files });
    const { facts, poll, seen } = openSource("beads", `${folder}/${given}`);
    expect(Object.keys(await facts())).toEqual(["live"]);
    seen.filesRead.length = 0;
    await poll();
    expect(seen.filesRead).toEqual([]);
  });

  it.each([
    ["redirect", "../gone/.beads"],
    ["metadata.json", '{"jsonl_export": "interactions.jsonl"}'],
    ["metadata.json", '{"backend": "dolt", "jsonl_export": "beads.jsonl"}'],
    [
      "config.yaml",
      "# export.path: beads.jsonl\nexport:\n  auto: true\nbackup:\n  path: beads.jsonl",
    ],
  ])("is the usual one when bd would not go by its %s", async (name, setting) => {
    const folder = folderWith({
      ".beads/issues.jsonl": live,
      ".beads/beads.jsonl": stale,
      ".beads/interactions.jsonl": stale,
      [`.beads/${name}`]: setting,
    });
    expect(Object.keys(await openSource("beads", folder).facts())).toEqual(["live"]);
  });

  it.each(["redirect", "metadata.json"])("is called in doubt by a broken %s", async (name) => {
    const folder = folderWith({ ".beads/issues.jsonl": live, [`.beads/${name}`]: "{gone," });
    expect((await openSource("beads", folder).full()).warnings).toEqual([
      expect.stringMatching(`${name}" .*may not be the live one`),
    ]);
  });
});

describe.skipIf(process.platform === "win32")("asking bd itself", () => {
  function shop() {
    const { project } = beadsProject([closedIssue("a"), closedIssue("epic", { status: "open" })]);
    const bd = standInBd([closedIssue("a"), closedIssue("epic")]);
    const source = {
      name: "beads",
      kind: "beads",
      where: project,
      run: true,
      runBd: true,
      runs: true,
    };
    const vault = vaultWith({ [settingsIn(".obsidian")]: { sources: [source] } });
    Object.assign(vault.env, { PATH: bd.PATH, BEADS_DIR: "/elsewhere" });
    return { project, bd, source, vault };
  }

  it("is offered, and happens only in a project that this device has allowed", async () => {
    const { project, bd, source, vault } = shop();
    const before = filesIn(project);
    expect((await vault.run("sync")).stdout).toContain("--run-bd");
    expect([bd.calls(), vault.find("Task epic")]).toEqual([[], undefined]);

    expect((await vault.run("sync", "--run-bd")).stdout).toContain("1 created");
    expect(bd.calls()).toEqual([
      {
        args: ["--readonly", "--sandbox", "export"],
        cwd: realpathSync(project),
        BD_EXPORT_AUTO: "false",
        BD_BACKUP_ENABLED: "false",
      },
    ]);
    await vault.run("sync");
    expect([bd.calls().length, filesIn(project)]).toEqual([2, before]);

    const moved = { ...source, where: beadsProject([closedIssue("a")]).project };
    vault.put(settingsIn(".obsidian"), { sources: [moved] });
    await vault.run("sync");
    vault.put(settingsIn(".obsidian"), { sources: [source] });
    await vault.run("sync", "--no-run-bd");
    await vault.run("sync");
    expect(bd.calls()).toHaveLength(2);
  });

  it("shows a listener what never reached the file", async () => {
    const { bd, vault } = shop();
    const args = ["sync", "--run-bd", "--watch", "--interval", "0.2"];
    startAnnals(args, { cwd: vault.root, env: vault.env });
    await vi.waitFor(() => expect(vault.find("Task epic")).toBeDefined(), 30_000);
    bd.answerWith([closedIssue("a"), closedIssue("epic"), closedIssue("later")]);
    await vi.waitFor(() => expect(vault.find("Task later")).toBeDefined(), 30_000);
  });

  it("says why it failed, and how to go back to the file", async () => {
    const { bd, vault } = shop();
    const failure = async (...args: string[]) =>
      (await vault.run("sync", "--run-bd", ...args)).stderr;
    expect(await failure("--source", `beads:${scratchFolder()}`)).toContain("has no .beads folder");
    expect(bd.calls()).toEqual([]);
    bd.answerWith("Error: no beads database found");
    expect(await failure()).toMatch(/no beads database found\..*--no-run-bd/);
    vault.env.PATH = scratchFolder();
    expect(await failure()).toMatch(/not installed.*--no-run-bd/);
  });
});

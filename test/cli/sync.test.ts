import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, rmSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { readNote } from "../../src/notes/read";
import { beadsProject, closedIssue } from "../support/beads";
import { annals, scratchFolder, startAnnals } from "../support/command";
import { filesIn, modificationTimes, pathsIn } from "../support/disk";

const tree = [
  closedIssue("x", { close_reason: "Refunds work." }),
  closedIssue("x.1"),
  closedIssue("x.10"),
];
const eventually = { timeout: 60_000 };

describe("annals sync", () => {
  it("ends with counts per outcome, and touches no file the second time", async () => {
    const { vault, sync } = beadsProject(tree);
    expect(await annals(sync)).toMatchObject({
      code: 0,
      stderr: "",
      stdout: expect.stringMatching(
        /^warning: .* is in no git repository.*\nbeads: 1 root with 3 tasks in all\nbeads: 3 created\nThe notes are in ".*Task Annals"\. .*\n.*--run-bd.*\n$/,
      ),
    });
    const times = modificationTimes(vault);
    expect((await annals([...sync, "--json"])).json().sources).toMatchObject([
      { source: "beads", counts: { unchanged: 3 } },
    ]);
    expect(modificationTimes(vault)).toEqual(times);
  });

  it("gives copies in other zones and locales the same bytes, which git merges", async () => {
    const { vault, sync } = beadsProject(tree);
    const git = (...args: string[]) =>
      execFileSync("git", ["-c", "user.name=Test", "-c", "user.email=test@example.com", ...args], {
        cwd: vault,
        encoding: "utf8",
      });
    git("init", "-q");
    git("commit", "-qm", "Start", "--allow-empty");
    git("tag", "start");
    const days = [];
    for (const [branch, TZ, LC_ALL] of [
      ["west", "Etc/GMT+8", "tr_TR.UTF-8"],
      ["east", "Etc/GMT-13", "ar_EG.UTF-8"],
    ] as const) {
      git("checkout", "-qb", branch, "start");
      await annals(sync, { env: { TZ, LC_ALL } });
      git("add", "-A");
      git("commit", "-qm", branch);
      days.push(
        /\d{4}-\d\d-\d\d/.exec(
          (await annals(["pending", "--vault", vault], { env: { TZ, LC_ALL } })).stdout,
        )?.[0],
      );
    }
    expect(git("diff", "west", "east")).toBe("");
    git("merge", "-q", "--no-edit", "west");
    expect(readFileSync(join(vault, "Task Annals/beads/Task x (x).md"), "utf8")).toContain(
      "completed_at: 2026-12-31T23:30:00Z",
    );
    expect(days).toEqual(["2026-12-31", "2026-12-31"]);
  });

  it("lands 499 tasks beside a malformed one, and finishes after being killed half way", async () => {
    const issues = Array.from({ length: 500 }, (_, n) =>
      closedIssue(`t${n}`, n === 250 ? { title: [] } : {}),
    );
    const { vault, sync } = beadsProject(issues);
    const killed = startAnnals(sync);
    await expect
      .poll(() => existsSync(join(vault, "Task Annals")), { ...eventually, interval: 2 })
      .toBe(true);
    killed.child.kill("SIGKILL");
    await killed.ended;

    const { code, stdout } = await annals(sync);
    expect([code, stdout]).toEqual([1, expect.stringContaining('issues.jsonl:251: its "title"')]);
    expect([...filesIn(vault).values()].map((text) => readNote(text).kind)).toEqual(
      Array(499).fill("intact"),
    );
  });

  it("writes nothing in a dry run, not even the vault's folder", async () => {
    const { project } = beadsProject(tree);
    const vault = join(scratchFolder(), "new");
    const { stdout } = await annals([
      "sync",
      "--vault",
      vault,
      "--source",
      `beads:${project}`,
      "--dry-run",
    ]);
    expect(stdout).toContain("3 created (dry run");
    expect(existsSync(vault)).toBe(false);
  });

  it("follows the export while watching, and rides out its absence", async () => {
    const { vault, file, sync, exportIssues } = beadsProject(tree);
    const { child, output, ended } = startAnnals([
      ...sync,
      "--watch",
      "--no-sweeps",
      "--interval",
      "0.1",
    ]);
    await expect.poll(() => output.stdout, eventually).toContain("3 created");
    rmSync(file);
    await expect.poll(() => output.stderr, eventually).toContain("no Beads export");
    exportIssues([...tree, closedIssue("y")]);
    await expect.poll(() => output.stdout, eventually).toContain("1 created, 3 unchanged");
    child.kill("SIGINT");
    expect([await ended, pathsIn(vault).length]).toEqual([0, 4]);
  });

  it("gives the export commands when the file is missing or old", async () => {
    const { file, sync } = beadsProject(tree);
    const advice = /bd export -o \.beads\/issues\.jsonl.*bd config set export\.auto true/;
    const threeDaysAgo = new Date(Date.now() - 3 * 86_400_000);
    utimesSync(file, threeDaysAgo, threeDaysAgo);
    const old = await annals(sync);
    expect(old).toMatchObject({ code: 0, stdout: expect.stringMatching(advice) });
    expect(old.stdout).toContain("3 days old");
    rmSync(file);
    expect(await annals(sync)).toMatchObject({ code: 2, stderr: expect.stringMatching(advice) });
  });

  it("syncs several sources, goes on when one fails, and asks for a name for a stranger", async () => {
    const { vault, sync } = beadsProject(tree);
    const other = `beads:${beadsProject([closedIssue("lab-1")]).file}`;
    expect(
      (await annals([...sync, "--source", "beads:nowhere", "--name", "beads", "--name", "gone"]))
        .code,
    ).toBe(1);
    expect(await annals(["sync", "--vault", vault, "--source", other])).toMatchObject({
      code: 2,
      stderr: expect.stringContaining("--name"),
    });
    expect(
      (await annals(["sync", "--vault", vault, "--source", other, "--name", "lab"])).code,
    ).toBe(0);
    expect(pathsIn(vault)).toContain("Task Annals/lab/Task lab-1 (lab-1).md");
  });

  it.each(["New/Notes", "."])("starts a vault in %s that the next command finds", async (name) => {
    const { vault, project } = beadsProject(tree);
    await annals(["sync", "--vault", join(vault, name), "--source", `beads:${project}`]);
    const cwd = join(vault, name, "Task Annals");
    expect((await annals(["pending", "--json"], { cwd })).json().roots).toHaveLength(1);
    expect(await annals(["doctor", "--offline"], { cwd })).toMatchObject({
      code: 0,
      stdout: expect.stringContaining("never opened"),
    });
  });

  it("starts no vault inside another, among other files or on a dry run", async () => {
    const { vault, project } = beadsProject(tree);
    mkdirSync(join(vault, "Outer", ".obsidian"), { recursive: true });
    mkdirSync(join(vault, "Dry"));
    for (const [name, ...more] of [["Outer/Inner"], ["."], ["Dry", "--dry-run"]]) {
      const folder = join(vault, name!);
      const run = await annals([
        "sync",
        "--vault",
        folder,
        "--source",
        `beads:${project}`,
        ...more,
      ]);
      expect([run.code, existsSync(join(folder, ".obsidian"))]).toEqual([0, false]);
    }
  });

  it("sends the writer of a 20 MB description to the tracker, and syncs the rest", async () => {
    const huge = closedIssue("huge", { description: "word ".repeat(4_000_000) });
    const { code, stdout } = await annals(beadsProject([huge, ...tree]).sync);
    expect(code).toBe(1);
    expect(stdout).toMatch(/huge.*16 MB, so it was not written.*in the tracker[^]*3 created/);
  });

  it("needs no flags inside a vault that has settings", async () => {
    const { vault, project } = beadsProject(tree);
    const folder = join(vault, ".config", "plugins", "task-annals");
    mkdirSync(folder, { recursive: true });
    writeFileSync(
      join(folder, "data.json"),
      JSON.stringify({
        folder: "Work",
        sources: [{ name: "shop", kind: "beads", where: project }],
      }),
    );
    expect((await annals(["sync"], { cwd: folder })).code).toBe(0);
    expect(pathsIn(vault)).toContain("Work/shop/Task x (x).md");
  });

  it.each([
    [["--source", "abacus:x"], "The kinds are"],
    [["--since", "March"], "2026-03-01"],
    [["--folder", "../up"], "inside the vault"],
    [["--name", "a/b"], "letters"],
    [["--wach"], "--watch"],
  ])("refuses %j with exit code 2 and one JSON value", async (flags, advice) => {
    const { vault, sync } = beadsProject(tree);
    const run = await annals([...sync, ...flags, "--json"]);
    expect([run.code, run.json().error, pathsIn(vault)]).toEqual([
      2,
      expect.stringContaining(advice),
      [],
    ]);
  });
});

describe("the commands that need no source", () => {
  it("list a root, take its narrative once, and notice that it went stale", async () => {
    const { vault, sync, exportIssues } = beadsProject(tree);
    const pending = async () =>
      (await annals(["pending", "--vault", vault, "--json"])).json().roots;
    const narrate = ["narrate", "x", "--vault", vault, "--json"];
    await annals(sync);
    expect(await pending()).toMatchObject([{ id: "beads/x", state: "pending" }]);

    const write = () =>
      annals([...narrate, "--file", "-"], { input: "See [[Plan]]. <% tp.run() %>" });
    expect([
      (await write()).json().changed,
      (await write()).json().changed,
      await pending(),
    ]).toEqual([true, false, []]);
    expect([...filesIn(vault).values()].join()).not.toContain("<%");

    exportIssues([...tree, closedIssue("x.2")]);
    await annals(sync);
    expect(await pending()).toMatchObject([{ state: "stale" }]);
    expect((await annals([...narrate, "--still-accurate"])).json()).toMatchObject({
      state: "written",
    });
  });

  it("materialize a tree first when narrate is given a source", async () => {
    const { vault, project } = beadsProject([...tree, closedIssue("y")]);
    const run = await annals([
      "narrate",
      "y",
      "--vault",
      vault,
      "--source",
      `beads:${project}`,
      "--text",
      "Done.",
    ]);
    expect([run.code, pathsIn(vault)]).toEqual([0, ["Task Annals/beads/Task y (y).md"]]);
  });

  it("prefer a whole id to a longer one, and refuse a start that fits several", async () => {
    const { vault, sync } = beadsProject(tree);
    await annals(sync);
    expect((await annals(["forget", "x.1", "--vault", vault, "--json"])).json()).toEqual({
      id: "beads/x.1",
      forgotten: true,
    });
    expect(await annals(["forget", "x.", "--vault", vault])).toMatchObject({
      code: 2,
      stderr: expect.stringContaining("beads/x.10"),
    });
  });

  it("repair what a sync reports", async () => {
    const { vault, sync } = beadsProject(tree);
    await annals(sync);
    const file = join(vault, "Task Annals/beads/Task x (x).md");
    const whole = readFileSync(file, "utf8");
    writeFileSync(file, whole.replace("<!-- annals:end subtasks -->\n\n", ""));
    expect(await annals(sync)).toMatchObject({
      code: 1,
      stdout: expect.stringContaining("has no end marker"),
    });
    await annals(["repair", "--vault", vault]);
    expect((await annals(sync)).code).toBe(0);
    expect(readFileSync(file, "utf8")).toBe(whole);
  });
});

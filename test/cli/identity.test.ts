import { chmodSync, mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it, onTestFinished } from "vitest";
import { beadsProject, closedIssue } from "../support/beads";
import { annals, scratchFolder } from "../support/command";
import { filesIn, pathsIn } from "../support/disk";

/** Commands on one device, which remembers where it has read a source. */
function device() {
  const env = { XDG_STATE_HOME: scratchFolder() };
  return (...args: string[]) => annals(args, { env });
}

function taskMasterFile(...titles: string[]) {
  const file = join(scratchFolder(), "tasks.json");
  const write = (...now: string[]) => {
    const tasks = now.map((title, at) => ({
      id: at + 1,
      title,
      description: `About: ${title}`,
      status: "done",
    }));
    writeFileSync(file, JSON.stringify({ master: { tasks } }));
  };
  write(...titles);
  return { source: `taskmaster:${file}`, write };
}

describe("the command", () => {
  it("keeps both holders of a Task Master id, and narrates the earlier one by its path", async () => {
    const [run, vault, { source, write }] = [
      device(),
      scratchFolder(),
      taskMasterFile("Fence", "Shed"),
    ];
    await run("sync", "--vault", vault, "--source", source);
    write("Fence", "Pond");
    expect(await run("sync", "--vault", vault, "--source", source)).toMatchObject({
      code: 0,
      stdout: expect.stringMatching(/^warning: master\/2 is now "Pond".*\n.*\n.*1 created/),
    });
    const shed = "Task Annals/taskmaster/Shed (master 2).md";
    await run("narrate", shed, "--vault", vault, "--text", "It stands.");
    expect(readFileSync(join(vault, shed), "utf8")).toMatch(/It stands\.[^]*About: Shed/);
    const { checks } = (await run("doctor", "--vault", vault, "--offline", "--json")).json();
    expect(checks).toContainEqual(expect.objectContaining({ topic: "notes", status: "ok" }));
  });

  it("refuses a second project under the first one's name", async () => {
    const [run, vault, first] = [device(), scratchFolder(), "Set up the repository"];
    await run("sync", "--vault", vault, "--source", taskMasterFile(first, "Shed").source);
    const before = filesIn(vault);
    expect(
      await run("sync", "--vault", vault, "--source", taskMasterFile(first, "Pond").source),
    ).toMatchObject({
      code: 2,
      stderr: expect.stringContaining("--name NAME"),
    });
    expect(filesIn(vault)).toEqual(before);
  });

  it("warns of a tracker under a second name, and renames the source", async () => {
    const [run, { vault, sync }] = [device(), beadsProject([closedIssue("x"), closedIssue("x.1")])];
    await run(...sync);
    const paths = pathsIn(vault);
    expect(await run(...sync, "--name", "shop")).toMatchObject({
      code: 2,
      stderr: expect.stringMatching(/"beads" already.*annals rename-source/),
    });
    expect((await run("rename-source", "baeds", "shop", "--vault", vault)).stderr).toContain(
      'Did you mean "beads"?',
    );
    expect(
      (await run("rename-source", "beads", "shop", "--vault", vault, "--json")).json(),
    ).toEqual({ from: "beads", to: "shop", notes: 2 });
    expect((await run(...sync, "--name", "shop")).stdout).toContain("shop: 2 unchanged");
    expect(pathsIn(vault)).toEqual(paths);
  });

  it("repairs a deleted heading, which no sync would have reported", async () => {
    const [run, { vault, sync }] = [device(), beadsProject([closedIssue("x"), closedIssue("x.1")])];
    await run(...sync);
    const file = join(vault, "Task Annals/beads/Task x (x).md");
    const text = readFileSync(file, "utf8");
    writeFileSync(file, text.replace("## Subtasks\n\n", ""));
    expect((await run("repair", "--vault", vault)).stdout).toContain('"## Subtasks" is missing');
    expect(readFileSync(file, "utf8")).toBe(text);
  });

  // Nothing is closed to root, and Windows has no such modes.
  it.skipIf(!process.getuid?.())("gives no second note for one in a closed folder", async () => {
    const [run, { vault, sync }] = [device(), beadsProject([closedIssue("x")])];
    await run(...sync);
    const closed = join(vault, "Private");
    mkdirSync(closed);
    renameSync(join(vault, "Task Annals/beads/Task x (x).md"), join(closed, "Mine.md"));
    chmodSync(closed, 0);
    onTestFinished(() => chmodSync(closed, 0o700));
    expect((await run(...sync)).stdout).toMatch(
      /^waiting: .*\nwarning: "Private\/" could not be read/,
    );
  });
});

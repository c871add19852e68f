import { describe, expect, it } from "vitest";
import { sweepIfDue, sweepNow } from "../../../src/app/sweep";
import { recognizeReview } from "../../../src/reviews/read/read-review";
import { brokenLinks } from "../../support/links";
import { finding, finished } from "../../support/planted-history";
import { World } from "../../support/world";

const hour = 3_600_000;
const reportPath = "Annals/_Sweeps/Sweep 2026-03-03.md";

async function desk() {
  const time = { now: Date.UTC(2026, 2, 3) };
  const world = new World(undefined, undefined, {
    clock: { now: () => time.now, sleep: async () => {} },
  });
  let tasks = 0;
  /** Completes a task that a sweep will remark on. */
  const work = async (title = `Task ${tasks}`) => {
    const id = `t${tasks++}`;
    world.tracker.set(id, finished(id, tasks, { title, findings: [finding({ status: "open" })] }));
    await world.sync();
  };
  while (tasks < 8) await work();
  const after = async (hours: number, trigger: "schedule" | "alert" = "schedule") => {
    time.now += hours * hour;
    const outcome = await sweepIfDue(world.restart().annals, trigger);
    return outcome.kind === "skipped" ? outcome.reason : outcome.kind;
  };
  return { world, files: world.vault.files, sweep: () => sweepNow(world.annals), work, after };
}

describe("a sweep's report", () => {
  it("reads well, links to every task, and is taken for neither a task nor a review", async () => {
    const { world, files, sweep, work } = await desk();
    await work("<% evil %> ![[embed]]");
    await sweep();
    const report = files.get(reportPath)!;
    await expect(report).toMatchFileSnapshot("golden/report.md");
    expect(brokenLinks(files)).toEqual([]);
    expect(await world.annals.notes()).toHaveLength(9);
    expect(recognizeReview(report).kind).toBe("other");
  });

  it("is one note a day, rewritten only for news", async () => {
    const { files, sweep, work, after } = await desk();
    const outcome = async () => (await sweep()).report?.outcome;
    expect([await outcome(), await outcome()]).toEqual(["created", "unchanged"]);
    await work();
    expect(await outcome()).toBe("updated");
    expect(files.get(reportPath)).toContain("9 tasks were completed with");
    await after(24);
    expect((await sweep()).report?.path).toBe("Annals/_Sweeps/Sweep 2026-03-04.md");
  });

  it.each<[string, (text: string) => string]>([
    ["a paragraph", (text) => `${text}\nAsk about this.\n`],
    ["a mark within a line", (text) => text.replace("still open.", "still open?!")],
    ["a property", (text) => text.replace("date:", "tags: [read]\ndate:")],
    ["a YAML comment", (text) => text.replace("2026-03-03", "2026-03-03 # seen")],
    ["a note of their own", () => "Mine."],
  ])("is left alone once a person has put in %s", async (_name, edit) => {
    const { files, sweep, work } = await desk();
    await sweep();
    const edited = edit(files.get(reportPath)!);
    files.set(reportPath, edited);
    const second = reportPath.replace(".md", " 2.md");
    for (const outcome of ["created", "updated"]) {
      await work();
      expect((await sweep()).report).toEqual({ path: second, outcome });
    }
    expect(files.get(reportPath)).toBe(edited);
  });
});

it("a sweep reads the notes only while it holds the vault's lock", async () => {
  const events: string[] = [];
  const world = new World(undefined, undefined, {
    exclusively: (work) => (events.push("lock"), work().finally(() => events.push("unlock"))),
  });
  world.vault.list = async () => (events.push("read"), []);
  await sweepNow(world.annals);
  expect(events).toEqual(["lock", "read", "unlock"]);
});

describe("the schedule", () => {
  it("sweeps every six hours, across restarts, and only after a change", async () => {
    const { work, after } = await desk();
    expect([await after(0), await after(7)]).toEqual(["swept", "no-activity"]);
    await work();
    expect(await after(0)).toBe("swept");
    await work();
    expect([await after(5.9), await after(0.2)]).toEqual(["too-soon", "swept"]);
  });

  it("leaves an old history alone, and never runs at 0, unless a person asks", async () => {
    const { world, sweep, after } = await desk();
    world.settings.sweepHours = 0;
    expect([await after(0), await after(0, "alert")]).toEqual(["off", "off"]);
    world.settings.sweepHours = 6;
    expect(await after(24 * 8)).toBe("no-activity");
    expect((await sweep()).report?.outcome).toBe("created");
  });

  it("lets an alert bring a sweep forward, under the same throttle", async () => {
    const { work, after } = await desk();
    await after(0);
    await work();
    expect([await after(0.4, "alert"), await after(2, "alert")]).toEqual(["too-soon", "swept"]);
    await work();
    expect([await after(4), await after(2.1)]).toEqual(["too-soon", "swept"]);
  });

  it("is not held up by a clock that was set back", async () => {
    const { work, after } = await desk();
    await after(48);
    await work();
    expect(await after(-24)).toBe("swept");
  });

  it("never runs two at once", async () => {
    const { world, sweep } = await desk();
    expect(await Promise.all([sweep(), sweepIfDue(world.annals, "alert"), sweep()])).toMatchObject([
      { report: { outcome: "created" } },
      { reason: "too-soon" },
      { report: { outcome: "unchanged" } },
    ]);
  });

  it("reports a failure, and tries again at the next turn", async () => {
    const { world, after } = await desk();
    world.vault.beforeWrite = () => {
      throw new Error("The disk is full.");
    };
    expect([await after(0), await after(1)]).toEqual(["failed", "too-soon"]);
    world.vault.beforeWrite = undefined;
    expect(await after(6)).toBe("swept");
  });
});

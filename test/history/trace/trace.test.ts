import { describe, expect, it } from "vitest";
import { tracerOf, wholeTrace } from "../../../src/app/trace";
import { stepsAt } from "../../../src/history/trace/caret";
import { World, type TaskSketch } from "../../support/world";
import { auditAndPlan } from "./planned";

const finding = { id: "1a2b3c4d-9", severity: "major", status: "open", actual: "It hangs" };

async function traced(tasks: Record<string, TaskSketch>, files = auditAndPlan("Gates")) {
  const world = new World();
  for (const [id, sketch] of Object.entries(tasks)) world.tracker.set(id, sketch);
  for (const file of Object.entries(files)) world.vault.files.set(...file);
  await world.sync();
  const tracer = tracerOf(world.annals);
  const load = async () => {
    const trace = await wholeTrace(world.annals);
    const step = (id: string, path = "") =>
      trace.find(path, Infinity).find((candidate) => candidate.id === id);
    const chain = (id: string, path = "") => {
      const { before, after, doubts } = trace.chainOf(step(id, path));
      const ids = (side: typeof before) => side.map((one) => one.step.id).join(" ");
      return { before: ids(before), after: ids(after), doubts: doubts.map((doubt) => doubt.id) };
    };
    return { trace, step, chain };
  };
  const narrate = (id: string, text: string) =>
    world.vault.update(world.pathOf(id), (note) =>
      note.replace("## Narrative\n", `## Narrative\n\n${text}\n`),
    );
  return { world, tracer, load, narrate, ...(await load()) };
}

const tree = {
  "t-1": {},
  "t-2": { parentId: "t-1", description: "Carries out WP-1.", findings: [finding] },
  "t-3": { parentId: "t-1" },
};

describe("a chain", () => {
  it("runs from question to narrative, and back, from each of its steps", async () => {
    const { load, narrate } = await traced(tree);
    await narrate("t-1", "It shipped.");
    const { chain } = await load();
    const ids = ["Q1", "WP01", "t-2", "F-1a2b3c4d", "narrative"];
    expect(ids.map((id) => [chain(id).before, chain(id).after])).toEqual([
      ["", "WP01 t-2 F-1a2b3c4d narrative"],
      ["Q1", "t-2 F-1a2b3c4d narrative"],
      ["Q1 WP01 t-1", "F-1a2b3c4d narrative"],
      ["Q1 WP01 t-1 t-2", "narrative"],
      ["Q1 WP01 t-1 t-2 t-3 F-1a2b3c4d", ""],
    ]);
    expect(chain("t-1").before).toBe("Q1 WP01");
    expect(chain("t-3").before).toBe("t-1");
    expect(chain("Q2").after).toBe("");
  });

  it("takes a task's id in a plan, a link in a note, and an id in a title or a narrative", async () => {
    const files = auditAndPlan("Gates");
    files["Gates/plan.md"] = files["Gates/plan.md"].replace("Bug, from", "See t-1, not 12. From");
    const tasks = { "t-1": {}, "12": {}, "t-2": {}, "t-3": { title: "WP02: trim" }, "t-4": {} };
    const { world, load, narrate } = await traced(tasks, files);
    await world.vault.update(world.pathOf("t-2"), (text) => `${text}\n[[questions#Q2. Is one]]\n`);
    await narrate("t-4", "This settles question Q2.");
    const { chain } = await load();
    expect(["Q1", "Q2", "Q3"].map((id) => chain(id).after)).toEqual([
      "WP01 t-1",
      "t-2 narrative",
      "WP02 t-3",
    ]);
  });

  it("does not take a quarter for a question", async () => {
    const { chain } = await traced({
      "t-1": { description: "Due in Q3." },
      "t-2": { description: "From the audit, Q3." },
    });
    expect([chain("t-1").before, chain("t-2").before]).toEqual(["", "Q3"]);
  });

  it("goes on to a task that cites a finding or came up on the way, and ends at a loop", async () => {
    const from = (id: string) => ({ links: [{ kind: "discovered-from" as const, id }] });
    const { chain } = await traced({
      "t-1": { findings: [finding], description: "Has F-1a2b3c4d.", ...from("t-3") },
      "t-2": { description: "Fixes F-1a2b3c4d." },
      "t-3": from("t-2"),
    });
    expect(chain("t-1").after).toBe("t-2 t-3 F-1a2b3c4d");
  });

  it("includes the findings of a plan's review", async () => {
    const review = `# Review\n\n## Issues Found\n\n### 1. No limit\n- **Severity:** HIGH\n- **Location:** plan.md, WP02\n\n## Verdict\nFAIL\n`;
    const { trace, step } = await traced(
      {},
      { ...auditAndPlan("Gates"), "Gates/review.md": review },
    );
    expect(trace.chainOf(step("Q3")).after.map((one) => [one.step.stage, one.step.path])).toEqual([
      ["package", "Gates/plan.md"],
      ["finding", "Gates/review.md"],
    ]);
  });

  it.each(["\r\n", "\r"])("is the same with a byte-order mark and %j", async (lineEnd) => {
    const saved = Object.entries(auditAndPlan("Gates")).map(([path, text]) => [
      path,
      `\uFEFF${text.replaceAll("\n", lineEnd)}`,
    ]);
    const { chain } = await traced(tree, Object.fromEntries(saved));
    expect(chain("Q1").after).toBe("WP01 t-2 F-1a2b3c4d");
  });
});

describe("with two plans", () => {
  const files = { ...auditAndPlan("Gates"), ...auditAndPlan("Mail", "Mail is sent twice") };

  it("tells them apart by a path, a slug or a title, and otherwise asks", async () => {
    const { chain, step, tracer, load } = await traced(
      {
        "t-1": { description: "WP01 of Mail/plan.md" },
        "t-2": { description: "001-gates, WP01" },
        "t-3": { title: "WP01 Mail is sent twice" },
        "t-4": { description: "WP01" },
      },
      files,
    );
    expect(chain("Q1", "Mail/").after).toBe("WP01 t-1 t-3");
    expect(chain("t-4")).toEqual({ before: "", after: "", doubts: ["WP01"] });
    await tracer.addLink(step("WP01", "Gates/"), step("t-4"), "Annals");
    const later = await load();
    expect(later.chain("t-4").doubts).toEqual([]);
    expect(later.chain("WP01", "Gates/").after).toBe("t-4 t-2");
  });
});

describe("added links", () => {
  it("go once into the note of links, wherever it is, and change nothing else", async () => {
    const mine = "---\r\nannals_trace: true\r\n---\r\nMy words";
    const { world, tracer, step, load } = await traced(
      { ...tree, "t-3": { title: "A → B ]] <% x %>" } },
      { ...auditAndPlan("Gates"), "Mine.md": mine },
    );
    world.vault.writes.length = 0;
    await tracer.addLink(step("F-1a2b3c4d"), step("t-3"), "Annals");
    await tracer.addLink(step("F-1a2b3c4d"), step("t-3"), "Annals");
    expect(world.vault.writes).toEqual(["Mine.md"]);
    expect(world.vault.files.get("Mine.md").slice(mine.length)).toMatch(/^\r\n- .*\r\n$/);
    expect(world.vault.files.get("Mine.md")).not.toContain("<%");
    expect((await load()).chain("t-3").before).toBe("Q1 WP01 t-1 t-2 F-1a2b3c4d");
  });

  it("can be typed, and are reported when an end is not there", async () => {
    const typed = `---\nannals_trace: true\n---\n* [[questions]] q2 -> t-3\n- [[plan]] WP09 → t-3\n- t-3 F-ffffffff → t-1\n- A remark\n`;
    const { chain, trace } = await traced(tree, { ...auditAndPlan("Gates"), "Links.md": typed });
    expect(chain("Q2").after).toBe("t-3");
    expect(trace.broken.map(({ line }) => line)).toEqual([5, 6]);
  });

  it("leave another note of the same name alone", async () => {
    const { tracer, step } = await traced(tree, { "Annals/Trace links.md": "Mine" });
    await expect(tracer.addLink(step("t-2"), step("t-3"), "Annals")).rejects.toThrow(/not a note/);
  });
});

it("starts from what the caret is in", async () => {
  const { world, load, narrate } = await traced(tree);
  await narrate("t-1", "It shipped.");
  const { trace } = await load();
  const at = (path: string, words: string) => {
    const text = world.vault.files.get(path);
    const line = text.slice(0, text.indexOf(words)).split("\n").length;
    return stepsAt(trace, path, { text, line }).map(({ id }) => id);
  };
  const root = world.pathOf("t-1");
  expect(["It shipped", "Actual: It hangs", "## Subtasks"].flatMap((w) => at(root, w))).toEqual([
    "narrative",
    "F-1a2b3c4d",
    "t-1",
  ]);
  expect(at("Gates/questions.md", "Until the gates")).toEqual(["Q2"]);
  expect(at("Gates/plan.md", "## Summary")).toEqual(["WP01", "WP02"]);
});

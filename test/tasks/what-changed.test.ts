import { describe, expect, it } from "vitest";
import { World, type TaskSketch } from "../support/world";

const digestOf = async (root: TaskSketch, ...subtasks: TaskSketch[]) => {
  const world = new World();
  world.tracker.set("k-1", root);
  subtasks.forEach((task, n) => world.tracker.set(`k-1.${n}`, { parentId: "k-1", ...task }));
  await world.sync();
  return /Digest\n([^]*?)\n>\n/.exec(world.visible("k-1"))[1].replace(/^> /gm, "");
};
const under = (label: string) => (text: string) => ({ summary: text, notes: [{ label, text }] });
const [notes, reason] = [under("Notes"), under("Close reason")];
const commit = (subject: string, lines = 1, more = {}) => ({
  hash: `${lines}`.padEnd(12, "a"),
  subject,
  size: [1, lines, 0] as any,
  ...more,
});
const nothing = "Nothing on record says what changed.";

describe("a digest", () => {
  it.each([
    "Starting work in the morning - fixing the deadlock",
    "Claimed by agent seven",
    "Will update the schema once the form is merged.",
    "Implementing the refund form with added checks",
    "Depends on k-9 being implemented first.",
    "The form needs a second field. It should be added below.",
    "Resetting to open",
  ])("never presents a plan as an outcome: %s", async (text) => {
    expect(await digestOf(notes(text))).toBe(nothing);
  });

  it.each([
    [
      reason("Sorting keeps its place after a reload"),
      "Sorting keeps its place after a reload _(from its close reason)_",
    ],
    [reason("修复登录错误"), "修复登录错误 _(from its close reason)_"],
    [
      notes("Starting on it. Added a refund form."),
      "Added a refund form. _(from its final notes)_",
    ],
    [{ pullTitle: "Refund *one* line" }, "Refund \\*one\\* line _(from its pull request)_"],
    [
      { ...reason("Fixed in 3f2a9c1"), commits: [commit("Round the totals (k-1, k-2)")] },
      "Round the totals _(from its commit)_",
    ],
    [
      reason("All 4 subtasks complete"),
      `${nothing} The tracker only says: “All 4 subtasks complete”`,
    ],
    [{ commits: [commit("Round the totals", 1, { revertedBy: "b".repeat(12) })] }, nothing],
  ])("leads with the best evidence, and says where it is from: %#", async (task, lead) => {
    expect(await digestOf(task)).toBe(lead);
  });

  it("quotes a tree's largest commits, or its subtasks' own words, and never their titles alone", async () => {
    expect(
      await digestOf(
        {},
        { commits: [commit("k-1.0 - Rename a field", 2), commit("Charge each line apart", 90)] },
      ),
    ).toBe("From its commits, the largest first:\n- Charge each line apart\n- Rename a field");
    expect(await digestOf({}, reason("Wrote the refund form. It has tests."), {})).toMatch(
      /^From what its subtasks say:\n- \[\[.*\]\]: Wrote the refund form\.$/,
    );
    expect(await digestOf({}, {}, {})).toBe(nothing);
  });
});

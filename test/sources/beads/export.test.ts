import { describe, expect, it } from "vitest";
import { parseExport } from "../../../src/sources/beads/export";

const issue = (id: string, more = {}) =>
  JSON.stringify({ id, title: id, status: "closed", ...more });
const linked = (...links: [string, string][]) => ({
  dependencies: links.map(([type, depends_on_id]) => ({ type, depends_on_id })),
});
const read = (...lines: string[]) => parseExport(lines.join("\n"), "issues.jsonl");
const factsOf = (...lines: string[]) => read(...lines).tasks.map(({ facts }) => facts);

describe("a Beads export", () => {
  it("lists a dependency on another project as a note, not as a missing task", () => {
    const dependencies = [{ depends_on_id: "external:billing:refunds", type: "blocks" }];
    expect(read(issue("a", { dependencies })).tasks).toMatchObject([
      {
        facts: { links: [] },
        text: { notes: [{ label: "Other projects", text: "- billing:refunds" }] },
      },
    ]);
  });

  it("takes a parent from a link before the dotted id", () => {
    const parents = factsOf(
      issue("x"),
      issue("y"),
      issue("x.1"),
      issue("x.2", linked(["parent_child", "y"])),
      issue("y.1", linked(["parent-child", "x"], ["parent-child", "y"])),
      issue("z", linked(["parent-child", "y"], ["parent-child", "a"], ["parent-child", "x"])),
      issue("gone.1"),
    ).map(({ parentId }) => parentId);
    expect(parents).toEqual([undefined, undefined, "x", "y", "y", "x", undefined]);
  });

  it("maps each kind of link", () => {
    const types = [
      "blocks",
      "conditional-blocks",
      "discovered-from",
      "supersedes",
      "relates-to",
      "constructor",
    ];
    const [facts] = factsOf(
      issue("x", linked(...types.map((type): [string, string] => [type, "y"]))),
    );
    expect(facts?.links?.map(({ kind }) => kind)).toEqual([
      "waits-for",
      "waits-for",
      "discovered-from",
      "replaced-by",
      "related",
      "related",
    ]);
  });

  it("leaves out what is not work, without complaint", () => {
    const notWork = [
      { status: "tombstone" },
      { ephemeral: true },
      { wisp: 1 },
      { is_template: true },
      { issue_type: "gate" },
    ];
    const lines = [
      ...notWork.map((more, n) => issue(`x${n}`, more)),
      '{"_type":"memory","key":"k","value":"private"}',
    ];
    expect(read(...lines)).toMatchObject({ tasks: [], unreadable: [] });
  });

  it("knows a record's kind in any case", () => {
    const lines = [issue("x", { _type: " Issue " }), issue("y", { status: "Tombstone" })];
    expect(factsOf(...lines)).toMatchObject([{ id: "x" }]);
  });

  it("takes missing, null and empty fields alike, and an unknown status as open", () => {
    const [a, b] = read(
      issue("x", { status: "review", novel: 1 }),
      issue("x2", { status: "review", assignee: "", notes: null, labels: null }),
    ).tasks;
    expect(b).toEqual({ ...a, facts: { ...a?.facts, id: "x2", title: "x2", state: "open" } });
  });

  it("sums a task up by its close reason, or by its notes when the reason says nothing", () => {
    const summaries = factsOf(
      issue("x", { close_reason: "Shipped.", notes: "N" }),
      issue("y", { close_reason: "Closed", notes: "N" }),
    );
    expect(summaries.map(({ summary }) => summary)).toEqual(["Shipped.", "N"]);
  });

  it("turns a typed \\n into a line break only where one was meant", () => {
    const texts = read(
      issue("x", { description: "A\\n\\nB" }),
      issue("y", { description: "C:\\new" }),
    ).tasks;
    expect(texts.map(({ text }) => text?.description)).toEqual(["A\n\nB", "C:\\new"]);
  });

  it("names each bad line and reads the rest", () => {
    const { tasks, unreadable } = read(
      issue("x"),
      issue("y", { title: 5 }),
      "=======",
      issue("z").slice(0, -5),
    );
    expect(tasks).toHaveLength(1);
    expect(unreadable).toEqual([
      { id: "y", message: expect.stringMatching(/^issues.jsonl:2: its "title"/) },
      { message: expect.stringMatching(/^issues.jsonl:3: .*merge conflict/) },
      { id: "z", message: expect.stringMatching(/^issues.jsonl:4: it is not whole JSON/) },
    ]);
  });

  it("skips the line that heads an export", () => {
    const head = '{"_schema":"beads-jsonl/1","_sort":"stable-v1"}';
    expect(read(head, issue("x"))).toMatchObject({ tasks: [{}], unreadable: [] });
  });

  it("takes the line of an id that was updated last, wherever it stands, and names the id", () => {
    const on = (day: number) => ({ updated_at: `2026-03-0${day}T10:00:00Z` });
    const lines = [
      issue("x", on(5)),
      issue("x", { status: "open", ...on(1) }),
      issue("gone", { status: "tombstone", ...on(5) }),
      issue("gone", on(1)),
    ];
    for (const order of [lines, [...lines].reverse()]) {
      expect(read(...order)).toMatchObject({
        tasks: [{ facts: { id: "x", state: "completed" } }],
        warnings: [expect.stringContaining("repeats x.")],
      });
    }
  });

  it("lets the last record of an id win when times do not tell", () => {
    expect(
      factsOf(
        issue("x"),
        issue("x", { title: "Later" }),
        issue("y"),
        issue("y", { status: "tombstone" }),
      ),
    ).toMatchObject([{ title: "Later" }]);
  });
});

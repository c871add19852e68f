import { expect, test } from "vitest";
import { completionsFor, typedIn } from "../../../src/history/query/completions";
import { periodOf } from "../../../src/history/query/periods";
import { parseQuery } from "../../../src/history/query/query";
import { DateTime } from "luxon";

const projects = ["Shop", "Tills, Inc", "not ours", "[Old]", 'The "new", fast one', "Two\nlines"];
const tasks = projects.map((project): any => ({ facts: { project }, path: "", source: "b" }));
const rows = { tasks: () => tasks, findings: () => [] };
const complete = (line: string, source = "show: tasks") =>
  completionsFor(source, line, rows).map(
    ({ insert }) => line.slice(0, line.length - typedIn(line).typed.length) + insert,
  );

test("names depend on what the block shows, and those that begin alike come first", () => {
  expect(complete("fi")).toEqual(["finished: ", "findings: "]);
  expect(complete("fi", "")).toEqual(["file: "]);
  expect(complete("te").slice(0, 2)).toEqual(["text: ", "team: "]);
});

test("a value follows a colon, a comma or a not, and a whole one ends the list", () => {
  expect(complete("kind:")).toEqual(["kind: root", "kind: subtask"]);
  expect(complete('Project: not "a, b",sh')).toEqual(['Project: not "a, b",Shop']);
  expect(complete('project: "Tills, I')).toEqual(['project: "Tills, Inc"']);
  expect(complete("project: shop")).toEqual([]);
  expect(complete("constructor: ")).toEqual([]);
});

test.each(["show: tasks", "show: findings"])("all that is offered can be used (%s)", (show) => {
  const lines = complete("", show).flatMap((name) =>
    name === "show: " ? [] : complete(name, show),
  );
  expect(lines.length).toBeGreaterThan(20);
  for (const line of lines)
    expect(parseQuery(`${show}\n${line}`, 0, "UTC", "2026-03-14").kind, line).not.toBe("mistyped");
});

test("each offered project finds its own task", () => {
  const found = complete("project: ").map((line) => {
    const { query } = parseQuery(`show: tasks\n${line}`, 0, "UTC") as any;
    return tasks.filter(query.conditions[0].values[0].test).length;
  });
  expect(found).toEqual([1, 1, 1, 1, 1]);
});

test("a note's period follows the ISO year and the zone's clocks", () => {
  const now = DateTime.fromISO("2026-03-14T12:00", { zone: "Europe/Berlin" });
  expect(periodOf("Week of this note", now, "2027-01-01").name).toBe("2026-W53");
  expect(periodOf("month of this note", now, "2027-01-01").name).toBe("2027-01");
  expect(periodOf("this week", now).name).toBe("2026-W11");
  const { from, to } = periodOf("day of this note", now, "2026-03-29");
  expect([new Date(from).toISOString(), (to - from) / 3_600_000]).toEqual([
    "2026-03-28T23:00:00.000Z",
    23,
  ]);
  expect(() => periodOf("day of this note", now, "2026-W11")).toThrow('"week of this note"');
  expect(() => periodOf("day of this note", now, "2026-02-30")).toThrow("has no date");
  expect(() => periodOf("day of the note", now)).toThrow('Did you mean "day of this note"?');
});

import { describe, expect, it } from "vitest";
import { accountOf } from "../../../src/history/timeline/account";
import { Completions } from "../../../src/history/timeline/completions";
import { filterEntries, filterSchema, monthsOf } from "../../../src/history/timeline/filter";
import { forestAround, timelineOf } from "../../../src/history/timeline/timeline";
import { firstSentence } from "../../../src/markdown/prose";
import { VaultModel } from "../../../src/vault/model";
import { shippedAmong } from "../../support/model";
import { waitsFor } from "../../support/world";
import { noted, type Sketch } from "../noted";

const zone = "America/New_York";
const timelineWith = (tasks: Sketch[]) =>
  timelineOf(new VaultModel(noted(tasks), zone), { now: () => 0, sleep: async () => {} });

describe("filters", async () => {
  const { entries } = await timelineWith([
    { id: "feb", completedAt: "2026-03-01T04:59:59.999Z", title: "Café menu" },
    { id: "first", completedAt: "2026-03-01T05:00:00.000Z", root: { state: "written" } },
    { id: "last", completedAt: "2026-04-01T03:59:59.999Z", team: "web" },
    { id: "sub", parentId: "last", team: "api", authors: ["Builder"], title: "Cafe tables" },
    { id: "april", completedAt: "2026-04-01T04:00:00.000Z" },
    { id: "undated" },
  ]);
  const found = (filter: object) =>
    filterEntries(entries, filterSchema.parse(filter), zone).map(({ note }) => note.id);

  it("take a month by the local calendar, though the clocks change in it", () => {
    const months = monthsOf(entries, zone);
    expect(months.map(({ name }) => name)).toEqual(["April 2026", "March 2026", "February 2026"]);
    expect(found(months[1])).toEqual(["last", "first"]);
    expect(found({ from: "2026-02-30" })).toEqual(["april", "last", "first", "feb", "undated"]);
  });

  it("look at the whole tree, and search without case or accents", () => {
    expect(found({ team: "api", assignee: "Builder" })).toEqual(["last"]);
    expect(found({ narrative: "written" })).toEqual(["first"]);
    expect(found({ search: " CAFÉ " })).toEqual(["last", "feb"]);
    expect(found({ search: "menu cafe" })).toEqual(["feb"]);
  });
});

it.each([
  ["We shipped v1.2, e.g. `a_b.ts`. Then more.", "We shipped v1.2, e.g. a_b.ts."],
  [
    "### Why\r\n\r\n**See** [[a/b|the plan]] and\r\n[this](https://a.example)! So.",
    "See the plan and this!",
  ],
  ["<!-- x -->\n```\ncode\n```\n- snake_case_name stays\n- two", "snake_case_name stays"],
  ["%% private %%完成了。然后", "完成了。"],
  ["", ""],
])("takes the first sentence of %j as plain text", (markdown, sentence) => {
  expect(firstSentence(markdown)).toBe(sentence);
});

it("blames only a dependency that ended while the root was open", async () => {
  const on = (day: number) => `2026-03-0${day}T00:00:00.000Z`;
  const timeline = await timelineWith([
    { id: "root", createdAt: on(3), startedAt: on(4), completedAt: on(7), ...waitsFor("before") },
    {
      id: "sub",
      parentId: "root",
      completedAt: on(6),
      ...waitsFor("during", "after", "gone", "root"),
    },
    { id: "later", ...waitsFor("sub") },
    { id: "before", createdAt: on(1), completedAt: on(2) },
    { id: "during", createdAt: on(1), completedAt: on(5) },
    { id: "after", createdAt: on(1), completedAt: on(9) },
  ]);
  const root = timeline.entries.find(({ key }) => key === "s/root");
  const account = accountOf(root, forestAround(root, timeline.model));
  const day = 86_400_000;
  expect(account).toMatchObject({
    waited: day,
    worked: 3 * day,
    heldUpBy: { task: { id: "during" }, millis: 2 * day },
    lastSubtask: { task: { id: "sub" }, millis: 3 * day },
    bars: [
      { from: 0, started: 0.25, to: 1 },
      { from: 0, to: 0.5, outside: true },
    ],
  });
  expect(account.dependencies.map(({ id, task }) => task?.id ?? `no ${id}`).sort()).toEqual([
    "after",
    "before",
    "during",
    "later",
    "no gone",
  ]);
});

it("tells of each completion once, dated or not, and of none at first sight", () => {
  const memory = new Map<string, string>();
  const now = Date.parse("2026-03-01");
  const tasks: Sketch[] = [];
  const take = (...more: Sketch[]) => {
    tasks.push(...more);
    const fresh = new Completions(memory).take("s", shippedAmong(noted(tasks)), now);
    return fresh.map(({ note }) => note.id);
  };
  expect(take({ id: "undated" }, { id: "ahead", completedAt: "2027-01-01" })).toEqual([]);
  expect(take({ id: "old", completedAt: "2026-01-01" }, { id: "open", state: "open" })).toEqual([]);
  expect(take({ id: "b", completedAt: "2026-03-03" }, { id: "a" })).toEqual(["a", "b"]);
  expect(take()).toEqual([]);
  memory.set("completions:s", "{");
  expect(take()).toEqual([]);
});

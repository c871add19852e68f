import { readFileSync } from "node:fs";
import { format, resolveConfig } from "prettier";
import { describe, expect, it } from "vitest";
import * as z from "zod/mini";
import { documentSchema, taskSchema } from "../../../src/sources/json/form";
import { folderWith, jsonReply, openSource } from "../../support/source-ports";
import { World } from "../../support/world";

const docs = `${import.meta.dirname}/../../../docs`;
const json = (content: string | object) =>
  openSource("json", `${folderWith({ "t.json": content })}/t.json`);
const withTasks = (...tasks: object[]) =>
  json({
    version: 1,
    tasks: tasks.map((task, id) => ({ id, title: "A", state: "open", ...task })),
  });

describe("the JSON form", () => {
  it("is published as the schema that the reader uses", async () => {
    const path = `${docs}/reference/tasks.schema.json`;
    const whole = z
      .extend(documentSchema, { tasks: z.array(taskSchema) })
      .check(z.meta({ title: "Tasks for Task Annals" }));
    const schema = JSON.stringify(z.toJSONSchema(whole, { io: "input" }));
    await expect(
      await format(schema, { ...(await resolveConfig(path)), parser: "json" }),
    ).toMatchFileSnapshot(path);
  });

  it("turns the manual's example into a root with its finding", async () => {
    const example = /```json\n([^]*?)```/.exec(
      readFileSync(`${docs}/sources/json.md`, "utf8"),
    )![1]!;
    const world = new World();
    world.connection.source = json(example).source;
    expect(await world.sync()).toMatchObject({
      counts: { created: 3, unreadable: 0 },
      warnings: [],
    });
    expect(world.visible("SHOP-1")).toContain("A double click refunds twice");
  });

  it("has every key in the manual", () => {
    const manual = readFileSync(`${docs}/sources/json.md`, "utf8");
    const keys = readFileSync(`${docs}/reference/tasks.schema.json`, "utf8").matchAll(
      /"(\w+)": \{\s*"(?:type|anyOf|\$ref)"/g,
    );
    const names = [...keys].map(([, key]) => key!).filter((key) => !/^__|^items$/.test(key));
    expect(names.length).toBeGreaterThan(50);
    expect(names.filter((key) => !manual.includes(`\`${key}\``))).toEqual([]);
  });

  it("takes null as absent, a number as an id, and a time in any zone", async () => {
    const facts = await withTasks({
      team: null,
      parentId: 7,
      createdAt: "2026-12-31T23:30:00-02:00",
      completedAt: "2027-01-02",
    }).facts();
    expect(facts).toEqual({
      0: {
        id: "0",
        title: "A",
        status: "open",
        state: "open",
        parentId: "7",
        createdAt: "2027-01-01T01:30:00.000Z",
      },
    });
  });

  it("names each bad task's field, and reads the rest", async () => {
    const { tasks, unreadable } = await withTasks(
      { state: "done" },
      { createdAt: "01/02/2026" },
      { createdAt: "2026-02-30" },
      { findings: [{ id: 1 }] },
      {},
    ).full();
    expect(tasks).toHaveLength(1);
    expect(unreadable.map(({ message }) => message)).toEqual([
      expect.stringContaining('task 0: its "state" must be one of open, completed, cancelled'),
      expect.stringContaining('task 1: its "createdAt" is not a time'),
      expect.stringContaining('task 2: its "createdAt" is not a time'),
      expect.stringContaining('task 3: its "findings.0.severity"'),
    ]);
  });

  it("warns of repeated ids and unknown keys, and lets no file set what only a note may", async () => {
    const findings = [{ id: 1, severity: "high", status: "open", waiver: { note: "Fine" } }];
    const { tasks, warnings } = await withTasks({}, { id: 0, parent_id: 1, findings }).full();
    expect(tasks[0]?.facts.findings).toEqual([{ id: "1", severity: "high", status: "open" }]);
    expect(warnings).toEqual([
      expect.stringContaining("repeats the id 0"),
      expect.stringContaining('"findings.waiver" and "parent_id"'),
    ]);
  });

  it.each([
    [[], "is not a list of tasks"],
    [{ tasks: [] }, '"version" must be 1'],
    [{ version: 2 }, "Update Task Annals"],
  ])("refuses %j with its cause", async (content, cause) => {
    await expect(json(content).full()).rejects.toThrow(cause);
  });

  it("sends its token and ETag to a web address, and keeps the query out of messages", async () => {
    const replies = [
      jsonReply({ version: 1, tasks: [] }, 200, { etag: '"a"' }),
      jsonReply({}, 404),
    ];
    const { full, poll, seen } = openSource("json", "http://127.0.0.1/t?key=k3y", "t0k", async () =>
      replies.shift()!,
    );
    await full();
    await expect(poll()).rejects.toThrow(/^(?!.*k3y).*HTTP 404/);
    expect(seen.requests[1]).toMatchObject({
      url: "http://127.0.0.1/t?key=k3y",
      headers: { Authorization: "Bearer t0k", "If-None-Match": '"a"' },
    });
  });
});

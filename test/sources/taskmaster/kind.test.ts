import { describe, expect, it } from "vitest";
import { folderWith, openSource } from "../../support/source-ports";
import { World } from "../../support/world";

const taskmaster = (content: string | object) =>
  openSource("taskmaster", folderWith({ "tasks/tasks.json": content }));

describe("a Task Master file", () => {
  it("tells ids apart by tag and parent, and finds what each dependency means", async () => {
    const subtasks = [{ id: 1, parentId: "undefined", dependencies: [2, "5.3"] }];
    const tasks = [{ id: "1", title: "A", status: "done", dependencies: [2, "5.3"], subtasks }];
    const facts = await taskmaster({ master: { tasks }, web: { tasks } }).facts();
    expect(Object.keys(facts)).toEqual(["master/1", "master/1.1", "web/1", "web/1.1"]);
    expect(facts["web/1"]).toMatchObject({
      project: "web",
      links: [{ id: "web/2" }, { id: "web/5.3" }],
    });
    expect(facts["web/1.1"]).toMatchObject({
      title: "Untitled",
      parentId: "web/1",
      links: [{ id: "web/1.2" }, { id: "web/5.3" }],
    });
  });

  it("reads criteria as a list, tags as labels, and a subtask's 100 as a task", async () => {
    const subtasks = [{ id: 1, dependencies: [99, 100] }];
    const tasks = [{ id: 1, acceptanceCriteria: ["Fast", "Right"], tags: ["pay"], subtasks }];
    expect((await taskmaster({ tasks }).full()).tasks).toMatchObject([
      { facts: { labels: ["pay"] }, text: { criteria: "- Fast\n- Right" } },
      { facts: { links: [{ id: "master/1.99" }, { id: "master/100" }] } },
    ]);
  });

  it("reads the form before tags as the tag master, with no dates", async () => {
    const statuses = ["done", "Completed", "cancelled", "review", "constructor"];
    const facts = await taskmaster({
      tasks: statuses.map((status, id) => ({ id, title: "A", status })),
    }).facts();
    expect(Object.values(facts).map(({ state }) => state)).toEqual([
      "completed",
      "completed",
      "cancelled",
      "open",
      "open",
    ]);
    expect(facts["master/0"]).toEqual({
      id: "master/0",
      title: "A",
      status: "done",
      state: "completed",
    });
  });

  it("warns of a status that Task Master does not have", async () => {
    const { warnings } = await taskmaster({
      tasks: [{ id: 1, status: "finished" }, { id: 2 }],
    }).full();
    expect(warnings).toEqual([expect.stringContaining('no status "finished", so')]);
  });

  it("says where a third level of tasks is not read", async () => {
    const subtasks = [
      { id: 1, subtasks: [{ id: 1, title: "Dig holes" }] },
      { id: 2, subtasks: [] },
    ];
    const { warnings } = await taskmaster({ tasks: [{ id: 1, subtasks }] }).full();
    expect(warnings).toEqual([expect.stringContaining("third level of tasks under master/1.1, ")]);
  });

  it("never takes another project's task 1 for the one that has a note", async () => {
    const world = new World();
    const syncFrom = (addressKey: string, title: string) => {
      const { source } = taskmaster({ tasks: [{ id: 1, title, status: "done" }] });
      world.connection = { ...world.connection, addressKey, source };
      return world.sync();
    };
    await syncFrom("shop", "Refunds");
    await expect(syncFrom("blog", "Comments")).rejects.toThrow("another name");
    expect((await syncFrom("shop, moved", "Refunds")).counts.unchanged).toBe(1);
  });

  it("turns the progress log in the details into dated comments", async () => {
    const at = "2026-03-01T09:00:00.000Z";
    const details = `Plan\n<info added on ${at}>\nDid it\n</info added on ${at}>\nRest`;
    const { tasks } = await taskmaster({ tasks: [{ id: 1, details }] }).full();
    expect(tasks[0]?.text).toEqual({
      notes: [{ label: "Details", text: "Plan\n\nRest" }],
      comments: [{ at, text: "Did it" }],
    });
  });

  it("names a bad task, a bad tag and a repeated id, and reads the rest", async () => {
    const tasks = [
      { id: 1, title: [], subtasks: [{ id: 1 }] },
      { id: 2 },
      { id: "2", title: "Later" },
      null,
    ];
    expect(await taskmaster({ master: { tasks }, web: { tasks: {} } }).full()).toMatchObject({
      tasks: [{ facts: { id: "master/1.1" } }, { facts: { title: "Later" } }],
      unreadable: [
        { id: "master/1", message: expect.stringContaining('its "title"') },
        { message: expect.stringContaining("entry 4") },
        { message: expect.stringContaining('"web"') },
      ],
      warnings: [expect.stringContaining("repeats master/2")],
    });
  });

  it.each([
    ["", "is empty"],
    ['{\n"tasks": [\n{"id": 1,}]}', "tasks.json:3: it is not whole JSON"],
    ['```json\n{"tasks": []}\n```', "tasks.json is a Markdown code block"],
    ["{\n<<<<<<< HEAD\n}", "tasks.json:2: it holds a merge conflict"],
    ['{"name": "shop"}', "is not Task Master's"],
  ])("refuses %j with its cause", async (content, cause) => {
    await expect(taskmaster(content).full()).rejects.toThrow(cause);
  });
});

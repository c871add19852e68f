import { renameSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { folderWith, openSource } from "../../support/source-ports";
import { World } from "../../support/world";

const task = (id: string, more = "", body = "") =>
  `---\nid: ${id}\ntitle: Task ${id}\nstatus: Done\n${more}\n---\n${body}`;
const backlog = (files: Record<string, string>, inside = "") =>
  openSource("backlog", folderWith(files) + inside);
const only = async (file: string) =>
  (await backlog({ "tasks/task-1 - a.md": file }).full()).tasks[0]!;

describe("a Backlog.md folder", () => {
  it("reads a checklist that was pasted with no-break spaces", async () => {
    const body = `## Acceptance Criteria\n${"- [x] #1 Done".replaceAll(" ", "\u00A0")}`;
    expect((await only(task("task-1", "", body))).text?.criteria).toBe("- [x] Done");
  });

  it("reads the older forms of dates and settings, and the documentation", async () => {
    const { tasks } = await backlog({
      "backlog.config.yml": "projectName: Shop\nbacklogDirectory: work",
      "work/tasks/task-1.md": task("task-1", "created_date: 31/12/25\ndocumentation: [pay.md]"),
    }).full();
    expect(tasks).toMatchObject([
      {
        facts: { project: "Shop", createdAt: expect.stringMatching(/^2025-12-31/) },
        text: { notes: [{ label: "Documentation", text: "- pay.md" }] },
      },
    ]);
  });

  it("holds the tasks in tasks and completed, and no draft, archived task or readme", async () => {
    const { tasks, unreadable } = await backlog({
      ".backlog/tasks/task-1 - a.md": task("task-1"),
      ".backlog/tasks/readme.md": "# Tasks",
      ".backlog/completed/task-2 - b.md": task("TASK-2"),
      ".backlog/drafts/draft-1 - c.md": task("draft-1"),
      ".backlog/archive/tasks/task-3 - d.md": task("task-3"),
    }).full();
    expect([tasks.map(({ facts }) => facts.id), unreadable]).toEqual([["TASK-2", "TASK-1"], []]);
  });

  it.each(["", "/work/"])(
    "takes its place, name and columns from the config, given %j",
    async (inside) => {
      const config =
        'project_name: "Shop"\nbacklog_directory: work\non_status_change: "a" b\nstatuses:\n  - Done\n  - Shipped\n';
      const files = {
        "backlog.config.yml": config,
        "work/tasks/task-1 - a.md": task("task-1"),
        "work/tasks/task-2 - b.md": task("task-2").replace("Done", "shipped"),
      };
      expect(await backlog(files, inside).facts()).toMatchObject({
        "TASK-1": { state: "completed", project: "Shop" },
        "TASK-2": { state: "completed" },
      });
    },
  );

  it("matches ids without their prefix, case or leading zeros", async () => {
    const facts = await backlog({
      "tasks/a.md": task("BACK-4"),
      "tasks/b.md": task(
        "BACK-4.01",
        "parent_task_id: task-04\ndependencies: [4.10, task-9, draft-4]",
      ),
      "tasks/c.md": task("BACK-4.10"),
    }).facts();
    expect(facts["BACK-4.01"]?.links?.map(({ id }) => id)).toEqual([
      "BACK-4.10",
      "BACK-9",
      "DRAFT-4",
    ]);
    expect([facts["BACK-4.01"]?.parentId, facts["BACK-4.10"]?.parentId]).toEqual([
      "BACK-4",
      "BACK-4",
    ]);
  });

  it("reads properties as people type them, and gives no time of completion", async () => {
    const typed =
      "assignee: [@ann, @bo]\nreporter: @cy\nlabels: ui\ncreated_date: 2026-03-01\nupdated_date: '2026-03-02 23:30'\npriority:\ntype: null";
    const file = task("task-1", typed).replace("Task task-1", "Web: refunds");
    const { facts } = await only(`\uFEFF\n${file}`.replaceAll("\n", "\r\n"));
    expect(facts).toEqual({
      id: "TASK-1",
      title: "Web: refunds",
      status: "Done",
      state: "completed",
      assignee: "ann",
      authors: ["ann", "bo"],
      createdBy: "cy",
      labels: ["ui"],
      createdAt: "2026-03-01T00:00:00.000Z",
      updatedAt: "2026-03-02T23:30:00.000Z",
      links: [],
    });
  });

  it("reads marked sections, whatever headings and open fences they hold", async () => {
    const marked = (heading: string, family: string, said: string) =>
      `## ${heading}\n\n<!-- ${family}:BEGIN -->\n${said}\n<!-- ${family}:END -->\n\n`;
    const comment = (said: string) => `author: @ann\ncreated: 2026-03-01 10:00\n---\n${said}\n---`;
    const body =
      marked("Description", "SECTION:DESCRIPTION", "Why\n## Comments\n```\ncode") +
      marked("Acceptance Criteria", "AC", "- [x] #1 Adds up") +
      marked("Comments", "COMMENTS", `${comment("One")}\n\n${comment("Two")}`) +
      marked("Final Summary", "SECTION:FINAL_SUMMARY", "Shipped.") +
      "## Later\nMore";
    const { facts, text } = await only(task("task-1", "", body));
    expect(facts.summary).toBe("Shipped.");
    expect(text).toEqual({
      description: "Why\n## Comments\n```\ncode",
      criteria: "- [x] Adds up",
      comments: ["One", "Two"].map((said) => ({
        author: "ann",
        at: "2026-03-01T10:00:00.000Z",
        text: said,
      })),
      notes: [
        { label: "Final summary", text: "Shipped." },
        { label: "Later", text: "More" },
      ],
    });
  });

  it("reads the headings of an older file, and loses none of its text", async () => {
    const body =
      "Intro\n## Description\nWhy\n## Scope\nWeb\n## Acceptance Criteria (Optional)\n- [ ] A\n## Risks\nFew\n## Implementation Notes\nDid it";
    const { facts, text } = await only(task("task-1", "", body));
    expect(facts.summary).toBe("Did it");
    expect(text).toMatchObject({
      description: "Intro\n\nWhy\n## Scope\nWeb",
      criteria: "- [ ] A",
      notes: [{ label: "Risks", text: "Few" }, { label: "Implementation notes" }],
    });
  });

  it("names a damaged file and a repeated id, and reads the rest", async () => {
    const reading = await backlog({
      "tasks/task-1 - cut.md": "---\nid: task-1",
      "tasks/task-2 - conflict.md": task("task-2", "<<<<<<< HEAD"),
      "completed/task-3 - new.md": task("task-3", "updated_date: 2026-03-02\nparent_task_id: 1"),
      "tasks/task-3 - old.md": task("task-3", "updated_date: 2026-03-01"),
    }).full();
    expect(reading).toMatchObject({
      tasks: [{ facts: { id: "TASK-3", parentId: "TASK-1" } }],
      unreadable: [
        {
          id: "TASK-1",
          message: expect.stringContaining("tasks/task-1 - cut.md: it has no properties"),
        },
        { id: "TASK-2", message: expect.stringContaining("cannot be read as YAML") },
      ],
      warnings: [expect.stringMatching(/new\.md" and .*old\.md" are both TASK-3/)],
    });
  });

  it.each([
    ["To Do, Done, Cancelled", "open completed cancelled", 0],
    ["To Do, Won't Do, ✅ Done, Blocked", "open cancelled completed open", 0],
    ["Merged, Done, QA, Released, Shipped", "open completed open completed completed", 0],
    ["To Do, In Progress, Cancelled", "open open cancelled", 0],
    ["Offen, Fertig", "open completed", 0],
    ["Offen, Fertig, Cancelled", "open completed cancelled", 1],
    ["To Do, Done, Verified", "open completed completed", 1],
  ])("takes the columns %s for %s", async (columns, states, guesses) => {
    const files = columns
      .split(", ")
      .map((name, at) => [`tasks/task-${at}.md`, task(`task-${at}`).replace("Done", name)]);
    const { tasks, warnings } = await backlog({
      "config.yml": `statuses: [${columns}]`,
      ...Object.fromEntries(files),
    }).full();
    expect(tasks.map(({ facts }) => facts.state).join(" ")).toBe(states);
    expect(warnings).toEqual(Array(guesses).fill(expect.stringContaining("--map-status")));
  });

  it("reads a task's own project, and its milestone's title", async () => {
    const milestone = (id: string, title: string) => `---\nid: ${id}\ntitle: "${title}"\n---\n`;
    const world = new World();
    const { source, facts } = backlog({
      "config.yml": "project_name: Yard",
      "milestones/m-0 - spring.md": milestone("m-0", "Spring opening"),
      "milestones/m-2 - cut.md": "---",
      "archive/milestones/m-1 - winter.md": milestone("m-1", "Winter"),
      "tasks/task-1.md": task("task-1", "project: Garden\nmilestone: m-0"),
      "tasks/task-2.md": task("task-2", "milestone: M-01"),
      "tasks/task-3.md": task("task-3", "milestone: Q-1"),
    });
    expect(Object.values(await facts())).toMatchObject([
      { project: "Garden", milestone: "Spring opening" },
      { project: "Yard", milestone: "Winter" },
      { project: "Yard", milestone: "Q-1" },
    ]);
    world.connection.source = source;
    expect((await world.sync()).counts).toMatchObject({ created: 3, unreadable: 0 });
    expect(world.properties("TASK-1")).toMatchObject({ milestone: "Spring opening" });
  });

  it("reads a file whose first heading is glued to its closing dashes", async () => {
    const { text } = await only(
      "---\nid: task-1\n---## Description\n\nGreen.\n\n- Note: two\n\n---\n",
    );
    expect(text?.description).toBe("Green.\n\n- Note: two\n\n---");
  });

  it.each([
    ["a", "Oil", "Done"],
    ["z", "Oil", "Done"],
    ["a", "Task task-4", "To Do"],
  ])(
    "beside a Done task, of a later open %s.md titled %j with its id, keeps the %s one",
    async (name, title, kept) => {
      const later = task("task-4", "updated_date: 2026-03-03").replace("Done", "To Do");
      const reading = await backlog({
        "tasks/m.md": task("task-4", "updated_date: 2026-03-02"),
        [`tasks/${name}.md`]: later.replace("Task task-4", title),
      }).full();
      expect(reading).toMatchObject({
        tasks: [{ facts: { status: kept } }],
        warnings: [expect.stringContaining("are both TASK-4")],
      });
    },
  );

  it("says that task files in subfolders are skipped", async () => {
    const { tasks, warnings } = await backlog({
      "tasks/task-1.md": task("task-1"),
      "tasks/old/task-2.md": task("task-2"),
      "tasks/assets/readme.md": "",
      "completed/2025/03/task-3.md": task("task-3"),
    }).full();
    expect([tasks.length, warnings]).toEqual([
      1,
      [
        expect.stringMatching(
          /^2 task files in subfolders.*03\/task-3.md" and "tasks\/old\/task-2/,
        ),
      ],
    ]);
  });

  it("takes a task that moves between folders as the same task", async () => {
    const folder = folderWith({ "tasks/a.md": task("task-1"), "completed/readme.md": "" });
    const { full, poll } = openSource("backlog", folder);
    const first = await full();
    renameSync(`${folder}/tasks/a.md`, `${folder}/completed/a.md`);
    expect(await poll()).toBe(first);
  });
});

it("takes a no-break space after a name for a space", async () => {
  const folder = folderWith({
    "config.yml": 'project_name:\u00A0"Shop"\nstatuses: [Open, Shipped]\n',
    "tasks/task-1.md": "---\nid: task-1\ntitle:\u00A0Refunds\nstatus: Shipped\n---\n",
  });
  expect(Object.values(await openSource("backlog", folder).facts())).toMatchObject([
    { project: "Shop", title: "Refunds", state: "completed" },
  ]);
});

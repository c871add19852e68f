import { expect, it } from "vitest";
import { stringify } from "yaml";
import { OwnNotes } from "../../support/own-notes";

const note = (properties: object, body = "") =>
  `---\n${stringify({ tags: ["task"], ...properties })}---\n${body}`;
const world = (files: Record<string, string>, settings?: unknown) =>
  new OwnNotes("tasknotes", files, { settings });
const byTitle = async (...given: Parameters<typeof world>) =>
  Object.fromEntries((await world(...given).facts()).map((facts) => [facts.title, facts]));

it("reads a task by the default settings, links to it, and copies none of its text", async () => {
  const vault = world({
    "Archive/Paint.md": note(
      {
        tags: ["task/home", "archived"],
        status: ["done"],
        priority: "high",
        contexts: ["house"],
        dateCreated: "2026-03-01T10:00:00.000+02:00",
        completedDate: "2026-03-04",
        timeEntries: [{ startTime: "2026-03-02T09:00:00Z" }],
      },
      "Private thoughts.",
    ),
    "Diary.md": "---\ntags: [tasks]\nstatus: done\n---\n#task",
  });
  expect(await vault.facts()).toMatchObject([
    {
      title: "Paint",
      state: "completed",
      priority: "high",
      labels: ["task/home", "archived", "@house"],
      createdAt: "2026-03-01T08:00:00.000Z",
      startedAt: "2026-03-02T09:00:00.000Z",
    },
  ]);
  await vault.sync();
  const text = vault.vault.files.get(vault.vault.writes[0]);
  expect(text).toMatch(
    /Done on 2026-03-04, 3 days after it was created[^]*\[\[Archive\/Paint\|Paint\]\]/,
  );
  expect(text).not.toMatch(/Private|^tags:/m);
});

it("follows its own fields, statuses, property and excluded folders", async () => {
  const settings = {
    taskIdentificationMethod: "property",
    taskPropertyName: "isTask",
    taskPropertyValue: "True",
    excludedFolders: "Templates, /Old/",
    fieldMapping: { status: "phase", completedDate: "ended" },
    customStatuses: [
      { value: "done", isCompleted: false },
      { value: "live", isCompleted: true },
      { value: "cancelled", isCompleted: true },
    ],
  };
  const task = (phase: string) => note({ isTask: true, phase, ended: "2026-03-04" });
  const files = {
    "A.md": task("live"),
    "B.md": task("done"),
    "C.md": task("cancelled"),
    "D.md": task("odd"),
  };
  const { tasks, warnings } = await world(
    { ...files, "Old/E.md": task("live"), "F.md": note({}) },
    settings,
  ).reading();
  expect(tasks.map(({ facts }) => [facts.state, facts.completedAt?.slice(0, 10)])).toEqual([
    ["completed", "2026-03-04"],
    ["open", undefined],
    ["cancelled", "2026-03-04"],
    ["open", undefined],
  ]);
  expect(warnings).toEqual([expect.stringContaining('Taken as open: "odd"')]);
});

it("takes a project that is a task for the parent, and follows blockers in every form", async () => {
  const { Paint, Kitchen, House, Buy, Tape } = await byTitle({
    "T/Paint.md": note({
      projects: ["[[Projects/Home|my home]]", "[[Kitchen]]", "[House](../House.md)"],
      blockedBy: [{ uid: "[[Buy]]", reltype: "FINISHTOSTART" }, "T/Tape.md", "[[Gone]]"],
    }),
    "Kitchen.md": note({ title: "Namesake" }),
    "T/Kitchen.md": note({}),
    "House.md": note({}),
    "T/Buy.md": "---\ntags: task\nprojects: [[Kitchen]]\n---\n",
    "T/Tape.md": note({ projects: ["Kitchen"] }),
  });
  expect(Paint).toMatchObject({
    project: "Home",
    parentId: Kitchen.id,
    links: [
      { kind: "related", id: House.id },
      { kind: "waits-for", id: Buy.id },
      { kind: "waits-for", id: Tape.id },
    ],
  });
  expect([Buy.parentId, Tape.parentId, Tape.project]).toEqual([Kitchen.id, undefined, "Kitchen"]);
});

it("counts each day of a recurring task once, though it has a note of its own", async () => {
  const facts = await world({
    "Review.md": note({
      complete_instances: ["2026-03-02", "2026-03-09"],
      skipped_instances: ["2026-03-16"],
    }),
    "Second.md": note({
      status: "done",
      recurrence_parent: "[[Review]]",
      occurrence_date: "2026-03-09",
    }),
  }).facts();
  expect(facts.map(({ title, state, place }) => [title, state, place.occurrence])).toEqual([
    ["Review", "open", undefined],
    ["Review", "cancelled", "2026-03-16"],
    ["Review", "completed", "2026-03-02"],
    ["Second", "completed", "2026-03-09"],
  ]);
});

it.each([
  ["its time of creation", note({ status: "done", dateCreated: "2026-03-01T10:00:00Z" })],
  ["its text", note({ status: "done" }, "Two coats.")],
])("keeps the note of a task that is retitled and archived, by %s", async (_by, text) => {
  const vault = world({ "Paint.md": text });
  await vault.sync();
  const { counts } = await vault.write({ "Paint.md": null, "Archive/Decorate.md": text }).sync();
  expect(counts).toMatchObject({ created: 0, updated: 1 });
});

it("gives a new task under an old one's name a note of its own", async () => {
  const vault = world({
    "Paint.md": note({ status: "done", dateCreated: "2026-03-01T10:00:00Z" }),
  });
  await vault.sync();
  await vault
    .write({ "Paint.md": note({ status: "done", dateCreated: "2026-05-01T10:00:00Z" }) })
    .sync();
  expect(await vault.titled("Paint")).toHaveLength(2);
});

it.each([{ dateCreated: "2026-03-01" }, { dateCreated: "2026-03-01T10:00:00Z" }, {}])(
  "gives a deleted task's note to no open one from the same template: %o",
  async (shared) => {
    const task = (status: string) => note({ status, ...shared }, "## Notes");
    const vault = world({ "Tax.md": task("done"), "Dentist.md": task("open") });
    await vault.sync();
    await vault.write({ "Tax.md": null }).sync();
    expect(await vault.titled("Tax")).toMatchObject([{ facts: { state: "completed" } }]);
  },
);

it("takes no note of ours for a task, and warns when TaskNotes would", async () => {
  const settings = {
    taskIdentificationMethod: "property",
    taskPropertyName: "priority",
    taskPropertyValue: "high",
  };
  const vault = world({ "Paint.md": note({ status: "done", priority: "high" }) }, settings);
  await vault.sync();
  const { tasks, warnings } = await vault.sync();
  expect([tasks, vault.vault.writes]).toEqual([1, []]);
  expect(warnings).toEqual([expect.stringMatching(/1 note of Task Annals.*Excluded folders/)]);
});

it("names a task whose properties are broken, and leaves its note as it is", async () => {
  const text = note({ status: "done", dateCreated: "2026-03-01T10:00:00Z" });
  const vault = world({ "Paint.md": text });
  await vault.sync();
  const { items } = await vault.write({ "Paint.md": text.replace("done", '"done') }).sync();
  expect(items).toMatchObject([
    { outcome: "unreadable", message: expect.stringContaining('"Paint.md"') },
  ]);
  expect(vault.vault.writes).toEqual([]);
});

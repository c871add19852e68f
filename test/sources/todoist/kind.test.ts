import { expect, it } from "vitest";
import { sourcesFromFlags } from "../../../src/cli/options/connections";
import { todoistKind } from "../../../src/sources/todoist/kind";
import { annals, scratchFolder } from "../../support/command";
import { served } from "../../support/roboco";
import { jsonReply, openSource, watchedPorts } from "../../support/source-ports";
import { TodoistStandIn, unchecked } from "../../support/todoist";
import { World } from "../../support/world";

const where = "http://127.0.0.1";
const opened = (api: TodoistStandIn) => openSource("todoist", where, "a-token", api.http);

it("gives a completed task its subtasks, section, people and comments", async () => {
  const api = new TodoistStandIn()
    .set("a", {
      content: "* Fit the [sink](https://a.example/s)",
      description: "By May.",
      section_id: "kitchen",
      priority: 4,
      responsible_uid: "8",
    })
    .set("b", { parent_id: "a", project_id: "attic", section_id: "gone" })
    .comment("a", "It leaks.")
    .comment("a", "Never mind.", { is_deleted: true })
    .comment("a", "", { file_attachment: { file_name: "bill.pdf" } });
  const [a, b] = (await opened(api).full()).tasks;
  expect(a.facts).toMatchObject({
    title: "Fit the sink",
    state: "completed",
    project: "Home",
    milestone: "Kitchen",
    priority: "P1",
    authors: ["Ben Okoro"],
  });
  expect(a.text).toMatchObject({
    description: "[sink](https://a.example/s)\n\nBy May.",
    comments: [{ author: "Ada Lind", text: "It leaks." }, { text: "(attached: `bill.pdf`)" }],
  });
  expect(b.facts).toMatchObject({
    parentId: "a",
    project: "Attic",
    milestone: undefined,
    priority: undefined,
  });
});

it("walks back through every stretch and page, to before the account began", async () => {
  const api = new TodoistStandIn();
  api.pageSize = 2;
  for (let days = 0; days < 600; days += 7)
    api.set(`t${days}`, { completed_at: api.daysAgo(days) });
  for (const word of ["One", "Two", "Three"]) api.comment("t0", word);
  const { tasks } = await opened(api).full();
  expect([tasks.length, tasks[0].text.comments.length]).toEqual([86, 3]);
});

it("sees in a poll what is completed, reopened, deleted and commented on", async () => {
  const api = new TodoistStandIn()
    .set("a", unchecked)
    .set("b", { ...unchecked, parent_id: "a" })
    .set("c")
    .set("d");
  const { full, poll, seen } = opened(api);
  await full();
  const checked = { checked: true, completed_at: api.daysAgo(0) };
  // The subtask is completed along with its parent, and is not among the changes.
  api
    .set("a", checked)
    .set("b", { ...checked, revision: 0 })
    .set("c", unchecked)
    .set("d", { is_deleted: true })
    .comment("c", "Again.");
  seen.requests.length = 0;
  const { tasks } = await poll();
  expect(tasks.map(({ facts, text }) => [facts.id, facts.state, text.comments.length])).toEqual([
    ["a", "completed", 0],
    ["b", "completed", 0],
    ["c", "open", 1],
  ]);
  await poll();
  expect(seen.requests).toHaveLength(4);
});

it("loses no change when a poll fails halfway", async () => {
  const api = new TodoistStandIn().set("a");
  let isDown = false;
  const { full, poll } = openSource("todoist", where, undefined, async (request) =>
    isDown && request.url.includes("comments") ? jsonReply({}, 500) : api.http(request),
  );
  await full();
  api.comment("a", "Late.");
  isDown = true;
  await expect(poll()).rejects.toThrow("HTTP 500");
  isDown = false;
  expect((await poll()).tasks[0].text.comments).toHaveLength(1);
});

it("writes notes at a rate limit, keeps the comments that notes have, and adds the rest later", async () => {
  const api = new TodoistStandIn().set("a").comment("a", "Old words.");
  const world = new World();
  world.connection.source = opened(api).source;
  await world.sync();
  api.set("b").comment("b", "New words.").allowance = 0;
  world.connection.source = opened(api).source;
  const { warnings, counts } = await world.restart().sync();
  expect([warnings, counts.created]).toEqual([
    [expect.stringContaining("comments of 2 tasks are not read")],
    1,
  ]);
  expect(world.note("a")).toContain("Old words.");
  api.allowance = Infinity;
  expect((await world.sync()).warnings).toEqual([]);
  expect(world.note("b")).toContain("New words.");
});

it("takes the wait from a refusal's body, but only at a rate limit", async () => {
  const refusing = (status: number) =>
    openSource("todoist", where, "a-token", async () =>
      jsonReply({ error: "No", error_extra: { retry_after: 300 } }, status),
    ).full();
  await expect(refusing(429)).rejects.toMatchObject({ retryAfterMs: 300_000 });
  await expect(refusing(401)).rejects.toMatchObject({
    retryAfterMs: undefined,
    message: expect.stringContaining("refused the token"),
  });
});

it("says how far back the plan shows completed tasks", async () => {
  const api = new TodoistStandIn().set("a");
  api.shownSince = api.now - 100 * 86_400_000;
  expect(await opened(api).full()).toMatchObject({
    tasks: [{ facts: { id: "a" } }],
    isExcerpt: true,
    warnings: [expect.stringMatching(/completed before \d{4}-/)],
  });
});

it("needs no address, and asks for a token before it sends anything there", async () => {
  const [{ where: usual }] = sourcesFromFlags({ source: ["todoist"] });
  const { ports, seen } = watchedPorts(() => Promise.reject(new Error("No request may be made.")));
  await expect(todoistKind.open({ where: usual }, ports).check()).rejects.toThrow("needs a token");
  expect([usual, seen.requests]).toEqual(["https://api.todoist.com", []]);
});

it("asks in a later run of the command only for the comments that have changed", async () => {
  const api = new TodoistStandIn().set("a").set("b").comment("a", "First.");
  const asked: string[] = [];
  const address = await served((request) => {
    asked.push(...new URL(request.url).searchParams.getAll("task_id"));
    return api.http(request);
  });
  const args = ["sync", "--vault", scratchFolder(), "--source", `todoist:${address}`, "--json"];
  const env = { XDG_STATE_HOME: scratchFolder(), TODOIST_API_TOKEN: "a-token-of-the-test" };
  const sync = async () => (await annals(args, { env })).json().sources[0].counts;
  expect(await sync()).toMatchObject({ created: 2 });
  expect(await sync()).toMatchObject({ unchanged: 2 });
  api.comment("b", "Second.");
  expect(await sync()).toMatchObject({ updated: 1, unchanged: 1 });
  expect(asked.sort()).toEqual(["a", "b", "b"]);
});

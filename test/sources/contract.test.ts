import { describe, expect, it } from "vitest";
import { sourceKind, sourceKinds } from "../../src/sources/kinds";
import { SourceError } from "../../src/sources/source";
import { taskFactsSchema, taskTextSchema } from "../../src/tasks/task";
import { brokenLinks } from "../support/links";
import { served } from "../support/roboco";
import { jsonReply, openSource } from "../support/source-ports";
import { stages, token } from "../support/trackers";
import { World } from "../support/world";

const kindOf = (name: string) => name.split(" ")[0]!;

async function staged(name: string) {
  const stage = await stages[name]!();
  return { ...stage, ...openSource(kindOf(name), stage.where, token) };
}

it("has a tracker to try for every kind of source", () => {
  expect(new Set(Object.keys(stages).map(kindOf))).toEqual(
    new Set(sourceKinds.map(({ id }) => id)),
  );
});

describe.each(Object.keys(stages))("the source %s", (name) => {
  it("gives each task once, with its tree, its links, and times that sort", async () => {
    const { poll, source, lacksLinks } = await staged(name);
    const { tasks, unreadable, incomplete } = await poll();
    expect([unreadable, incomplete]).toEqual([[], undefined]);
    const all = tasks.map(({ facts }) => facts);
    const ids = all.map(({ id }) => id);
    expect(new Set(ids).size).toBe(ids.length);
    const parents = all.flatMap(({ parentId }) => parentId ?? []);
    const targets = all.flatMap(({ links = [] }) => links.map(({ id }) => id));
    expect([parents.length > 0, targets.length > 0]).toEqual([true, !lacksLinks]);
    expect(ids).toEqual(expect.arrayContaining([...parents, ...targets]));
    expect(all.map(({ state }) => state)).toEqual(expect.arrayContaining(["open", "completed"]));
    for (const { facts, text } of tasks) {
      expect(taskFactsSchema.parse(facts)).toEqual(facts);
      expect(taskTextSchema.parse(text)).toEqual(text);
      expect(
        facts.brief ?? facts.hasCriteria ?? facts.noteLabels ?? facts.linksMayBeMissing,
      ).toBeUndefined();
      for (const [key, time] of Object.entries(facts))
        if (key.endsWith("At") && time) expect(time).toBe(new Date(time as string).toISOString());
    }
    expect(await source.check()).toMatch(/\w.*\.$/);
  });

  it("answers an idle poll with the same reading, for no file read and at most three requests", async () => {
    const { full, poll, seen } = await staged(name);
    const first = await full();
    seen.requests.length = seen.filesRead.length = 0;
    expect(await poll()).toBe(first);
    expect(seen.filesRead).toEqual([]);
    expect(seen.requests.length).toBeLessThanOrEqual(3);
    expect(await full()).toBe(first);
  });

  it("syncs to notes whose links resolve, and which another device leaves as they are", async () => {
    const { source, where } = await staged(name);
    const world = new World();
    world.connection.source = source;
    expect((await world.sync()).counts.created).toBeGreaterThan(2);
    expect(brokenLinks(world.vault.files)).toEqual([]);
    world.connection.source = openSource(kindOf(name), where).source;
    expect(await world.writesOfFreshSync()).toEqual([]);
  });

  if (sourceKind(kindOf(name)).address.type === "none") return;

  it("sees a change in a poll, keeps the other tasks as they were, and only reads", async () => {
    const { full, poll, retitle, seen } = await staged(name);
    const before = new Set((await full()).tasks);
    retitle!("Refunds by the line");
    const { tasks } = await poll();
    expect(tasks).toHaveLength(before.size);
    expect(tasks.filter((task) => !before.has(task)).map(({ facts }) => facts.title)).toEqual([
      "Refunds by the line",
    ]);
    // Todoist's sync is a POST, which writes only when it is given commands.
    const isRead = ({ method = "GET", body = "{}" }) =>
      method === "GET" || Object.keys(JSON.parse(body)).join() === "sync_token,resource_types";
    expect(seen.requests.filter((request) => !isRead(request))).toEqual([]);
  });

  it("refuses an empty address, and names a wrong one", async () => {
    const { nowhere } = await staged(name);
    expect(() => openSource(kindOf(name), " ")).toThrow(SourceError);
    const { source, full } = openSource(kindOf(name), nowhere!);
    for (const attempt of [full, () => source.check()]) {
      const error = await attempt().catch((thrown) => thrown);
      expect(error).toBeInstanceOf(SourceError);
      expect(error.message).toContain(/^http/.test(nowhere!) ? new URL(nowhere!).origin : nowhere);
    }
  });
});

const onServers = sourceKinds.flatMap(({ id, tokenVariable }) => (tokenVariable ? [id] : []));

describe.each(onServers)("the source %s on a server", (kind) => {
  const path = kind === "github" ? "/acme/shop" : "";
  const failureOf = async (reply: Parameters<typeof served>[0]) => {
    const { full } = openSource(kind, (await served(reply)) + path, token);
    const error = await full().catch((thrown) => thrown);
    expect(error).toBeInstanceOf(SourceError);
    return error;
  };

  it("keeps the token out of a refusal that echoes it", async () => {
    const { message } = await failureOf(async () => jsonReply({ detail: `Bad ${token}` }, 401));
    expect(message).toMatch(/refused the token.*Bad \[token\]/);
  });

  it("passes on how long the server asks it to stay away", async () => {
    const error = await failureOf(async () => jsonReply({}, 429, { "retry-after": "600" }));
    expect(error).toMatchObject({
      retryAfterMs: 600_000,
      message: expect.stringContaining("10 minutes"),
    });
  });

  it("follows no redirect to another origin", async () => {
    let visits = 0;
    const location = await served(async () => jsonReply([visits++]));
    const { message } = await failureOf(async () => jsonReply({}, 302, { location }));
    expect([visits, message]).toEqual([0, expect.stringContaining("not followed")]);
  });

  it("says when the connection is cut, and sends nothing once stopped", async () => {
    const cut = () => Promise.reject(new Error("cut"));
    expect((await failureOf(cut)).message).toContain("the connection was cut");
    const { source, seen } = openSource(kind, (await served(cut)) + path);
    await expect(source.read({ depth: "full", signal: AbortSignal.abort() })).rejects.toThrow(
      "stopped",
    );
    expect(seen.requests).toEqual([]);
  });

  it("refuses a password in the address without repeating it", () => {
    expect(() => openSource(kind, `http://me:hunter2@127.0.0.1${path}`)).toThrow(
      /^(?!.*hunter2).*password/,
    );
  });
});

import { describe, expect, it } from "vitest";
import type { Http, HttpReply } from "../../../src/sources/http/http";
import { robocoKind } from "../../../src/sources/roboco/kind";
import { SampleApi } from "../../../src/sources/sample/api";
import type { Reading } from "../../../src/sources/source";
import { largeHistory } from "../../support/large-history";

type Meddle = (url: string) => Partial<HttpReply> | undefined | void;

function open(
  api = new SampleApi(),
  { token = "", cache = undefined as any, where = "http://127.0.0.1:8000" } = {},
) {
  if (token) api.auth = { mode: "token", token };
  const rig = {
    api,
    now: Date.UTC(2026, 0, 1),
    meddle: (() => undefined) as Meddle,
    read(depth: "poll" | "full" = "full") {
      api.requests.length = 0;
      return source.read({ depth });
    },
  };
  const http: Http = async (request) => {
    const reply = rig.meddle(request.url);
    return reply ? { status: 200, headers: {}, text: "", ...reply } : api.http(request);
  };
  const clock = { now: () => rig.now, sleep: async (millis: number) => void (rig.now += millis) };
  const source = robocoKind.open({ where, token }, { http, clock, cache, files: {} as any });
  return rig;
}

const large = (size: number) => new SampleApi(largeHistory(size));
const factsOf = (reading: Reading, title: string) =>
  reading.tasks.find(({ facts }) => facts.title === title)!.facts;
const [lanes, plan, gate] = [
  "Fit bookings into the lanes",
  "Print a loading plan for the crew",
  "Check tickets at the gate",
];

describe("reading RoboCo", () => {
  it("names projects and agents, and tells of rework", async () => {
    expect(factsOf(await open().read(), gate)).toMatchObject({
      project: "Ticket Gates",
      authors: ["Backend Developer"],
      bounces: 2,
      summary: expect.stringMatching(/^Gates decide/),
      findings: [{ author: "Backend QA" }, {}, { author: "Backend PM" }],
    });
  });

  it("gets every task past the caps, in far fewer requests than tasks", async () => {
    const { api, read } = open(large(2500));
    const reading = await read();
    expect([reading.tasks.length, reading.incomplete]).toEqual([2500, undefined]);
    expect(api.requests.filter((line) => !line.endsWith("findings")).length).toBeLessThan(300);
  });

  it("splits a full shard, and gets a tree that the server cuts", async () => {
    const data = largeHistory(1);
    const api = new SampleApi(data);
    for (let n = 0; n < 1100; n++) {
      const id = `a${(n % 16).toString(16)}${String(n).padStart(6, "0")}-0000-4000-8000-000000000000`;
      api.add({ id, parent_task_id: data.tasks[0]!.id });
    }
    expect((await open(api).read()).tasks).toHaveLength(1101);
    expect(api.requests.join()).not.toContain("a2a/tasks");
  });

  it("lists only open work on a poll, even where one status has more than a list holds", async () => {
    const rig = open(large(20));
    const ids = Array.from({ length: 1100 }, () => rig.api.add({ status: "pending" }).id);
    await rig.read();
    const finish = async (id: string) => {
      rig.api.update(id, { status: "completed" });
      const { tasks } = await rig.read("poll");
      expect(tasks.find(({ facts }) => facts.id === id).facts.state).toBe("completed");
      return rig.api.requests.filter((line) => line.includes("q=") && !line.includes("status="));
    };
    expect(await finish(ids[0])).toEqual([]);
    // A server that cannot narrow a status gets the whole listing.
    rig.meddle = (url) => (/status=.*q=/.test(url) ? { text: "[]" } : undefined);
    expect(await finish(ids[1])).not.toEqual([]);
  });

  it("falls back on pages, and says so when they fail too", async () => {
    const rig = open(large(1050));
    rig.meddle = (url) => (url.includes("q=") ? { text: "[]" } : undefined);
    expect((await rig.read()).tasks).toHaveLength(1050);
    rig.meddle = (url) => (/q=|a2a\/tasks/.test(url) ? { text: "[]" } : undefined);
    expect((await rig.read()).incomplete).toContain("counts 1,050 tasks");
  });

  it("never asks for the descendants of a parent cycle", async () => {
    const { api, read } = open(large(1500));
    for (const root of api.childrenOf(null)) {
      const [child] = api.childrenOf(root.id);
      if (child) root.parent_task_id = child.id;
    }
    api.add();
    expect((await read()).tasks).toHaveLength(1501);
    expect(api.requests.join()).not.toContain("descendants");
  });

  it("downloads only changed bodies after a restart, and distrusts a corrupt cache", async () => {
    const kept = new Map<string, any>();
    const cache = {
      load: async () => new Map(kept),
      save: async (changes: Map<string, unknown>) =>
        changes.forEach((value, key) => kept.set(key, value)),
    };
    const api = large(600);
    for (const task of api.tasks.values()) task.dependency_ids = [];
    await open(api, { cache }).read();
    const [edited, corrupt] = [...api.tasks.keys()] as [string, string];
    api.retitle(edited, "Changed");
    kept.set(corrupt, kept.get(corrupt).replace('"description":"', '"description":"x'));
    const reading = await open(api, { cache }).read();
    expect(
      api.requests.filter((line) => /tasks\?|descendants|tasks\/[\da-f-]{36}$/.test(line)),
    ).toHaveLength(2);
    expect(reading).toEqual(await open(api).read());
  });
});

describe.each([
  [60, ""],
  [1100, ""],
  [1100, "secret"],
])("listening to %i tasks with token '%s'", (size, token) => {
  it("idles in three requests, and follows each change as a fresh read would", async () => {
    const { api, read } = open(large(size), { token });
    const first = await read();
    expect(await read("poll")).toBe(first);
    expect(api.requests.length).toBeLessThanOrEqual(3);
    expect(await read("full")).toBe(first);

    const [a, b, c] = api.childrenOf(null).map(({ id }) => id) as [string, string, string];
    const waiting = api.add({ dependency_ids: [api.add({ title: "Target" }).id] });
    const changes = [
      () => 0,
      () => api.complete("Target"),
      () => api.reopen(a),
      () => api.cancel(waiting.id),
      () => api.delete(b),
    ];
    for (const change of changes) {
      change();
      expect(await read("poll")).toEqual(await open(api, { token }).read());
    }
    api.retitle(c, "Retitled");
    for (let poll = 0; poll < 15; poll++) await read("poll");
    expect(factsOf(await read("poll"), "Retitled").id).toBe(c);
  });
});

describe("changes that move no timestamp", () => {
  it("sees a verified finding and a renamed project in a full read", async () => {
    const { api, read } = open();
    const before = factsOf(await read(), lanes);
    api.verifyFinding(before.findings![0]!.id);
    api.renameProject("Timetable", "Sailings");
    const after = factsOf(await read(), lanes);
    expect(after).toMatchObject({ project: "Sailings", findings: [{ status: "verified" }] });
    expect(after.touchedAt! > before.touchedAt!).toBe(true);
  });

  it("never shows a dependency gone while its target is open, whenever the target finishes", async () => {
    for (let moment = 1; moment < 14; moment++) {
      const rig = open();
      await rig.read();
      let requests = 0;
      rig.meddle = () => void (++requests === moment && rig.api.complete(lanes));
      const reading = await rig.read();
      expect(
        factsOf(reading, plan).links !== undefined || factsOf(reading, lanes).state === "completed",
      ).toBe(true);
    }
  });
});

describe("bad input", () => {
  it.each<[Partial<HttpReply>, RegExp]>([
    [{ status: 401, text: '{"detail":"bad secret"}' }, /refused the token.*bad \[token\]/],
    [{ status: 429 }, /limiting requests/],
    [{ status: 500 }, /HTTP 500.*log/],
    [{ text: "<!doctype html>" }, /HTML.*port 8000/],
    [{ text: '{"counts": {"comp' }, /cut off/],
    [{ text: "{}" }, /not RoboCo's/],
    [{ status: 302, headers: { location: "/login" } }, /redirects to \/login/],
  ])("explains %j, and heals", async (reply, message) => {
    const rig = open(undefined, { token: "secret" });
    rig.meddle = () => reply;
    await expect(rig.read()).rejects.toThrow(message);
    rig.meddle = () => undefined;
    expect((await rig.read("poll")).tasks).toHaveLength(rig.api.tasks.size);
  });

  it("explains a server that is down", async () => {
    const rig = open();
    rig.meddle = () => {
      throw new Error("nothing is listening there");
    };
    await expect(rig.read()).rejects.toThrow(
      /nothing is listening there\. Check that it is running/,
    );
  });

  it.each([{ "retry-after": "60" }, {}])(
    "finishes a first read under a rate limit with %j",
    async (headers) => {
      const rig = open(large(1200));
      const used = new Map<number, number>();
      rig.meddle = () => {
        const minute = Math.floor(rig.now / 60_000);
        used.set(minute, (used.get(minute) ?? 0) + 1);
        return used.get(minute)! > 120 ? { status: 429, headers: headers as any } : undefined;
      };
      expect((await rig.read()).tasks).toHaveLength(1200);
      expect(used.size).toBeGreaterThan(1);
    },
  );

  it("hands on a long Retry-After date, and keeps what it had downloaded", async () => {
    const rig = open(large(300));
    const headers = { "retry-after": "Thu, 01 Jan 2026 00:10:00 GMT" };
    rig.meddle = (url) => (url.endsWith("findings") ? { status: 503, headers } : undefined);
    await expect(rig.read()).rejects.toMatchObject({ retryAfterMs: 600_000 });
    for (const task of rig.api.tasks.values()) task.description = "Downloaded again";
    rig.meddle = () => undefined;
    const { tasks } = await rig.read();
    const again = tasks.filter(
      ({ facts, text }) => !facts.links && text!.description === "Downloaded again",
    );
    expect([tasks.length, again.length]).toEqual([300, 0]);
  });

  it("sets one malformed task or finding aside, and takes unknown statuses and fields", async () => {
    const { api, read } = open();
    Object.assign(api.task(plan), { title: 7 });
    Object.assign(api.task(lanes), { status: "snoozed", mood: "calm" });
    api.findings[0]!.severity = null;
    const reading = await read();
    expect(reading.tasks).toHaveLength(api.tasks.size - 1);
    expect(reading.unreadable.map(({ message }) => /"\w+"/.exec(message)![0]).sort()).toEqual([
      '"severity"',
      '"title"',
    ]);
    expect(factsOf(reading, lanes)).toMatchObject({ status: "snoozed", state: "open" });
    expect(await read("poll")).toBe(reading);
  });

  it("goes on when the server fails on one task, and asks for it again", async () => {
    const rig = open();
    const { id } = rig.api.task(gate);
    rig.meddle = (url) =>
      url.includes("/tasks?") || url.endsWith("descendants") || url.endsWith(id)
        ? { status: 500 }
        : undefined;
    expect((await rig.read()).unreadable).toMatchObject([{ id }]);
    rig.meddle = () => undefined;
    expect(await rig.read("poll")).toEqual(await open().read());
  });

  it.each(["127.0.0.1:8000", " http://127.0.0.1:8000/api/ "])(
    "takes the address '%s'",
    async (where) => {
      expect((await open(undefined, { where }).read()).tasks).not.toHaveLength(0);
    },
  );

  it.each(["", "./tasks", "ftp://127.0.0.1", "http://me:pw@127.0.0.1"])(
    "refuses the address '%s'",
    (where) => {
      expect(() => open(undefined, { where })).toThrow(/address/);
    },
  );
});

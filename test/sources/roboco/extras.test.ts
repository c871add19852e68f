import { expect, it } from "vitest";
import { nodeClock } from "../../../src/node/clock";
import { nodeSourceFiles } from "../../../src/node/source-files";
import { robocoKind } from "../../../src/sources/roboco/kind";
import { SampleApi } from "../../../src/sources/sample/api";
import { idFor } from "../../../src/sources/sample/data";
import type { SourceAddress } from "../../../src/sources/source";
import { recordedApi, recording } from "../../support/roboco";
import { hasShared } from "../../support/shared";
import { World } from "../../support/world";

const gate = idFor("Check tickets at the gate");

function connect(world: World, { http }: Pick<SampleApi, "http">, address: Partial<SourceAddress>) {
  const ports = { http, files: nodeSourceFiles, clock: nodeClock };
  const source = robocoKind.open({ where: "http://sample.invalid", ...address }, ports);
  world.connection = { ...world.connection, source };
  return world;
}

const extraRequests = (api: SampleApi) =>
  api.requests.filter((path) => /journals|metrics/.test(path));
const costOf = async (world: World, id: string) => (await world.annals.find(id)).facts?.costUsd;

it("asks for neither cost nor journals unless they are switched on", async () => {
  const api = new SampleApi();
  await connect(new World(), api, {}).sync();
  expect(extraRequests(api)).toEqual([]);
});

it("shows all of a task's journal entries, but no private one and none of the auditor's", async () => {
  const api = new SampleApi();
  const { slug } = api.agents.find(({ name }) => name === "Backend Developer")!.metadata;
  const entry = (id: string, more = {}) => ({
    ...{ id, agent: slug, task_id: gate, title: id, content: `Said ${id}.`, is_private: false },
    ...more,
  });
  api.desk.agentJournals!.push(
    ...Array.from({ length: 230 }, (_, n) => entry(`e${n}`)),
    entry("secret", { is_private: true }),
    entry("secret too", { agent: "auditor" }),
  );
  const world = connect(new World(), api, { journals: true });
  await world.sync();
  expect(world.note(gate).match(/^Said e\d+\.$/gm)).toHaveLength(230);
  expect(world.note(gate)).not.toContain("secret");
});

it("asks nothing more on an idle poll, and keeps what it read once switched off", async () => {
  const api = new SampleApi();
  const world = connect(new World(), api, { cost: true, journals: true });
  await world.sync();
  expect(await costOf(world, gate)).toBeGreaterThan(0);
  expect(world.note(gate)).toContain("## Journals");
  api.requests.length = 0;
  await world.sync({ depth: "poll" });
  expect(extraRequests(api)).toEqual([]);
  expect(await connect(world, api, {}).writesOfFreshSync()).toEqual([]);
});

it("warns that the auditor's token cannot read costs, and syncs the rest", async () => {
  const api = new SampleApi();
  api.auth = { mode: "token", token: "t" };
  const world = connect(new World(), api, { cost: true, token: "t" });
  expect((await world.sync()).warnings).toEqual([expect.stringContaining("costs")]);
  expect(await costOf(world, gate)).toBeUndefined();
});

it.skipIf(!hasShared)("reads the cost and the journal that a real server sent", async () => {
  const api = recordedApi();
  const { task_id: id, cost_usd: cost } = recording("replies/metrics-task.json").body;
  const replies: Record<string, string> = {
    [`/api/dashboard/metrics/task/${id}`]: "metrics-task",
    "/api/journals/be-dev-1/entries": "journal-entries",
  };
  const http: SampleApi["http"] = async (request) => {
    const name = replies[new URL(request.url).pathname];
    if (!name) return api.http(request);
    return {
      status: 200,
      headers: {},
      text: JSON.stringify(recording(`replies/${name}.json`).body),
    };
  };
  const world = connect(new World(), { http }, { cost: true, journals: true });
  await world.sync();
  expect(await costOf(world, id)).toBe(cost);
  expect(world.note(id)).toContain(recording("replies/journal-entries.json").body[0].title);
});

import { mkdirSync, writeFileSync } from "node:fs";
import type { IncomingMessage } from "node:http";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { masking, shownAddress } from "../../src/sources/http/secrets";
import { sourceKinds } from "../../src/sources/kinds";
import { annals, scratchFolder } from "../support/command";
import { filesIn } from "../support/disk";
import { serve } from "../support/http-contract";
import { startModelEndpoint } from "../support/model-endpoint";

const token = "Zq7hidden/Xk4+secret=Vb9";
/** Any part of it, however it is spelled. */
const leak = /Zq7|Xk4|Vb9/;
const tokenVariables = sourceKinds.flatMap(({ tokenVariable }) => tokenVariable ?? []);
const noTokens = Object.fromEntries(tokenVariables.map((name) => [name, ""]));
const tokens = Object.fromEntries(tokenVariables.map((name) => [name, token]));
const paths = {
  roboco: "",
  paperclip: "",
  jira: "",
  todoist: "",
  github: "/repos/acme/shop",
  json: "/tasks.json",
};
const tasks = (title = "Refunds") => ({
  version: 1,
  tasks: [{ id: "1", title, description: title, state: "completed" }],
});

type Answer = [status: number, body: unknown, headers?: Record<string, string>];

/** `heard` holds each request's address and headers. */
async function server(answer: (request: IncomingMessage) => Answer = () => [200, tasks()]) {
  const heard: string[] = [];
  const url = await serve((request, reply) => {
    heard.push(JSON.stringify([request.url, request.headers]));
    const [status, body, headers] = answer(request);
    // Some servers escape every slash in JSON.
    reply.writeHead(status, headers).end(JSON.stringify(body).replaceAll("/", "\\/"));
  });
  return { url, heard };
}

function device() {
  const [vault, state] = [scratchFolder(), scratchFolder()];
  const plugin = join(vault, ".obsidian/plugins/task-annals");
  mkdirSync(plugin, { recursive: true });
  return {
    share: (settings: object) => writeFileSync(join(plugin, "data.json"), JSON.stringify(settings)),
    /** Gives all that the command printed or wrote. */
    async run(args: string[], env: object = tokens) {
      const { stdout, stderr } = await annals([...args, "--vault", vault], {
        env: { ...noTokens, ...env, XDG_STATE_HOME: state },
      });
      const notes = [...filesIn(vault)].filter(([path]) => path.endsWith(".md"));
      return [stdout, stderr, ...notes.flat(), ...filesIn(state).values()].join("\n");
    },
  };
}

describe("a tracker's token", () => {
  it("is tested for every tracker that takes one", () => {
    const kinds = sourceKinds.filter(({ tokenVariable }) => tokenVariable).map(({ id }) => id);
    expect(Object.keys(paths).sort()).toEqual(kinds.sort());
  });

  it.each(Object.entries(paths))(
    "follows no redirect from %s, whose echo of it is hidden",
    async (kind, path) => {
      const other = await server();
      // The token lies across the point at which a message cuts the address short.
      const location = `${other.url}/${"x".repeat(85)}${encodeURIComponent(token)}`;
      const own = await server(() => [307, { message: `Moved, ${token}` }, { location }]);
      const output = await device().run(["sync", "--source", `${kind}:${own.url}${path}`]);
      expect(own.heard[0]).toContain(token);
      expect(other.heard).toEqual([]);
      expect(output).toContain("Moved, [token]");
      expect(output).not.toMatch(leak);
    },
  );

  it("follows no link to a next page at another origin", async () => {
    const other = await server();
    const own = await server(() => [200, [], { link: `<${other.url}/2>; rel="next"` }]);
    const output = await device().run(["sync", "--source", `github:${own.url}${paths.github}`]);
    expect(output).toContain("which was not followed");
    expect(other.heard).toEqual([]);
  });

  it("reaches no note or file name when a task repeats it, or a secret of the address", async () => {
    const own = await server(({ url, headers }) => [200, tasks(`${headers.authorization} ${url}`)]);
    const where = `${own.url}/tasks?api_key=Xk4-in-the-query&team=checkout-and-refunds`;
    const output = await device().run(["sync", "--source", `json:${where}`]);
    expect(output).toMatch(/1 created[^]*checkout-and-refunds/);
    expect(output).not.toMatch(leak);
  });

  it("leaves a task's words alone when it is a common word", async () => {
    const own = await server(() => [200, tasks("Add a test")]);
    const sync = ["sync", "--source", `json:${own.url}`];
    expect(await device().run(sync, { ANNALS_JSON_TOKEN: "test" })).toContain("Add a test");
  });
});

describe("a shared vault's settings", () => {
  const settingsFor = (where: string) => ({ sources: [{ name: "json", kind: "json", where }] });

  it("send a token only to an address that was typed beside it on this device", async () => {
    const [own, other, { share, run }] = [await server(), await server(), device()];
    await run(["sync", "--source", `json:${own.url}`]);
    share(settingsFor(own.url));
    await run(["sync"]);
    expect(own.heard).toEqual(Array(2).fill(expect.stringContaining(token)));

    // A sync that had no token to send is no consent.
    share(settingsFor(other.url));
    await run(["sync"], {});
    for (const command of ["sync", "mcp"])
      expect(await run([command])).toContain(`would send ANNALS_JSON_TOKEN to ${other.url}`);
    expect(other.heard).toEqual([expect.not.stringMatching(leak)]);
  });

  it("put neither a password nor a shell command into the advice", async () => {
    const { share, run } = device();
    share(settingsFor("http://me:Zq7@127.0.0.1:1/a';b$(c)?key=Xk4"));
    const output = await run(["sync"]);
    expect(output).toContain(`--source 'json:http://127.0.0.1:1/a%27;b$(c)?…' --name json`);
    expect(output).not.toMatch(leak);
  });

  it("cannot name a model", async () => {
    const [{ endpoint, requests }, { share, run }] = [await startModelEndpoint(["Hi"]), device()];
    await run(["sync", "--source", "sample"]);
    share({ endpoint, model: "m", llm: { endpoint, model: "m" } });
    const env = { ANNALS_LLM_KEY: token, ANNALS_LLM_ENDPOINT: "", ANNALS_LLM_MODEL: "" };
    expect(await run(["search", "--ask", "tides"], env)).toContain("No model is set");
    expect(requests).toEqual([]);
  });
});

describe("a model's key", () => {
  it("follows no redirect, and is hidden in what the model says", async () => {
    const other = await server();
    const moved = { status: 307, body: {}, headers: { location: other.url } };
    const { env, requests } = await startModelEndpoint([moved, `You sent ${token} [1].`]);
    const { run } = device();
    await run(["sync", "--source", "sample"]);
    const ask = () => run(["search", "--ask", "tides"], { ...env, ANNALS_LLM_KEY: token });
    expect(await ask()).toContain("answered 307");
    const output = await ask();
    expect(output).toContain("You sent [token]");
    expect(output).not.toMatch(leak);
    expect([requests[0]?.authorization, other.heard]).toEqual([`Bearer ${token}`, []]);
  });
});

it.each([token, encodeURIComponent(token), token.replace("+", "\\u002B").replace("/", "\\/")])(
  "hides a secret spelled %s",
  (spelling) => expect(masking([token])(`a ${spelling} b`)).toBe("a [token] b"),
);

it.each([
  ["https://me:pass@host/a@b?key=1", "https://host/a@b?…"],
  ["me:pass@host:8000", "host:8000"],
  ["//me:p@ss@host/a", "//host/a"],
  ["acme/shop", "acme/shop"],
])("shows the address %s as %s", (where, shown) => expect(shownAddress(where)).toBe(shown));

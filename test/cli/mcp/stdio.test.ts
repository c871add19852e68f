import { readFileSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { describe, expect, it, onTestFinished } from "vitest";
import { annals, scratchFolder } from "../../support/command";

describe("annals mcp", () => {
  it("lets a client list the queue, read the evidence and curate a root twice with one write", async () => {
    const vault = scratchFolder();
    const flags = ["--vault", vault, "--source", "sample"];
    await annals(["sync", ...flags]);
    const client = new Client({ name: "scribe", version: "1" });
    onTestFinished(() => client.close());
    await client.connect(
      new StdioClientTransport({
        command: process.execPath,
        args: [resolve(import.meta.dirname, "../../../dist/annals.cjs"), "mcp", ...flags],
        env: { XDG_STATE_HOME: scratchFolder() },
      }),
    );
    const call = async (name: string, input = {}) =>
      JSON.parse(((await client.callTool({ name, arguments: input })) as any).content[0].text);

    const { roots, total } = await call("pending", { order: "oldest" });
    const task_id = roots[0].id;
    const evidence = await call("evidence", { task_id });
    expect(evidence).toMatchObject({
      findings: [{ severity: "blocker" }],
      rework: [{ bounces: 1 }],
    });

    const curation = { task_id, narrative: "Sailings now keep clear of the lowest tides." };
    const file = join(vault, evidence.path);
    expect((await call("curate_vault", curation)).changed).toBe(true);
    const { ino, mtimeMs } = statSync(file);
    expect((await call("curate_vault", curation)).changed).toBe(false);
    expect(statSync(file)).toMatchObject({ ino, mtimeMs });
    expect(readFileSync(file, "utf8").split(curation.narrative)).toHaveLength(2);
    expect((await call("pending")).total).toBe(total - 1);
  });

  it("ends when its client does, with nothing but the protocol on standard output", async () => {
    const ping = JSON.stringify({ jsonrpc: "2.0", id: 1, method: "ping" });
    const run = await annals(["mcp", "--vault", scratchFolder()], { input: `not JSON\n${ping}\n` });
    expect([run.code, run.json()]).toEqual([0, { jsonrpc: "2.0", id: 1, result: {} }]);
    expect(run.stderr).toContain("A message was not handled.");
  });
});

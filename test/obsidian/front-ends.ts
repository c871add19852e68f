import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { resolve } from "node:path";
import { expect, onTestFinished } from "vitest";
import { SampleApi } from "../../src/sources/sample/api";
import { vaultWith } from "../cli/configured-vault";
import { openVault, settingsPath, type VaultOptions } from "../host/driver";
import { served } from "../support/roboco";
import { approved, settingsFor, statusIs } from "./synced-vault";

/** The built plugin, command and MCP server, with the same settings and files on one tracker. */
export async function frontEnds(
  { settings: own = {}, files = {}, ...options }: VaultOptions = {},
  api = new SampleApi(),
) {
  const tracker = { isDown: false };
  const where = await served(async (request) =>
    tracker.isDown ? { status: 404, headers: {}, text: "{}" } : api.http(request),
  );
  const settings = { ...settingsFor({ where }), ...(own as object) };
  const disk = vaultWith({ ...files, [settingsPath]: settings });
  const command = async (...args: string[]) => {
    const { code, stderr, json } = await disk.run(...args, "--json");
    expect(code, stderr).toBe(0);
    return json();
  };
  const localStorage = { ...approved, ...options.localStorage };
  const [plugin] = await Promise.all([
    openVault({ ...options, settings, files, localStorage }),
    command("sync"),
  ]);
  await statusIs(plugin, /synced/);

  const client = new Client({ name: "scribe", version: "1" });
  onTestFinished(() => client.close());
  let connected: Promise<void> | undefined;
  const mcp = async (name: string, input = {}) => {
    const args = [
      resolve(import.meta.dirname, "../../dist/annals.cjs"),
      "mcp",
      "--vault",
      disk.root,
    ];
    await (connected ??= client.connect(
      new StdioClientTransport({ command: process.execPath, args, env: disk.env }),
    ));
    const { content, isError }: any = await client.callTool({ name, arguments: input });
    expect(isError, content[0].text).toBeFalsy();
    return JSON.parse(content[0].text);
  };
  return { api, tracker, plugin, disk, command, mcp };
}

import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { InMemoryTransport } from "@modelcontextprotocol/sdk/inMemory.js";
import { resolve } from "node:path";
import { format, resolveConfig } from "prettier";
import { expect, it, onTestFinished } from "vitest";
import { deskServer } from "../../src/cli/mcp/server";
import { createProgram } from "../../src/cli/program";
import { SampleApi } from "../../src/sources/sample/api";
import { commandsIn } from "../support/command-tree";
import { sampleWorld } from "../support/sample-world";
import { codeSpansIn, codeUnder, pages, read } from "./manual";

const commands = commandsIn(createProgram()).slice(1);
const code = (words: string[]) => words.map((word) => `\`${word}\``).join(" ");

/** With "vitest -u", writes the table between the page's two comments. */
async function expectTable(page: string, head: string[], rows: string[][]) {
  const table = [head, head.map(() => "-"), ...rows].map((cells) => `| ${cells.join(" | ")} |`);
  const [before, , after] = read(page).split(/<!-- \/?generated -->/);
  const text = [`${before}<!-- generated -->`, table.join("\n"), `<!-- /generated -->${after}`];
  const options = { ...(await resolveConfig(page)), parser: "markdown" };
  await expect(await format(text.join("\n\n"), options)).toMatchFileSnapshot(resolve(page));
}

it("lists each command with its flags", async () => {
  const rows = commands
    .filter(({ command }) => command.commands.length === 0)
    .map(({ command, words }) => {
      const given = command.registeredArguments.map((one) =>
        one.required ? one.name().toUpperCase() : `[${one.name().toUpperCase()}]`,
      );
      const flags = command.options.map(({ long }) => long);
      return [
        code([[...words, ...given].join(" ")]),
        command.summary(),
        code(flags.filter((flag) => flag !== "--json" && flag !== "--vault")),
      ];
    });
  await expectTable("docs/reference/command-line.md", ["Command", "Use it to", "Flags"], rows);
});

it("lists each MCP tool with its inputs", async () => {
  const world = sampleWorld(new SampleApi());
  const [ours, theirs] = InMemoryTransport.createLinkedPair();
  await deskServer({ annals: world.annals, git: {} as any }).connect(theirs);
  const client = new Client({ name: "manual", version: "1" });
  await client.connect(ours);
  onTestFinished(() => client.close());

  const { tools } = await client.listTools();
  const rows = tools.map(({ name, description, inputSchema, annotations }) => {
    const { properties = {}, required = [] } = inputSchema;
    const paging = "offset" in properties ? ["limit", "offset"] : [];
    const inputs = Object.keys(properties).filter((key) => ![...paging, "source"].includes(key));
    return [
      code([name]),
      code(inputs.map((key) => (required.includes(key) ? key : `${key}?`))),
      description.split(/\.(?: |$)/)[0],
      annotations.readOnlyHint ? "" : annotations.destructiveHint ? "decides" : "adds",
    ];
  });
  await expectTable("docs/reference/mcp.md", ["Tool", "Inputs", "What it does", "Writes"], rows);
});

it("lists the plugin's commands under their own names and ids", () => {
  const plugin = codeUnder("src/obsidian");
  const rows = [...read("docs/reference/plugin-commands.md").matchAll(/\*\*(.+)\*\*.*?`(.+?)`/g)];
  expect(rows.length).toBeGreaterThan(25);
  const quoted = rows.flatMap(([, name, id]) => [`"${name}"`, `"${id}"`]);
  expect(quoted.filter((text) => !plugin.includes(text))).toEqual([]);
});

it.each(pages)("%s mentions only commands and flags that exist", (page) => {
  const unknown = codeSpansIn(page).filter((span) => {
    if (!/^annals [a-z]/.test(span)) return false;
    const named = commands.findLast(({ words }) =>
      `${span} `.startsWith(`annals ${words.join(" ")} `),
    );
    const flags = named?.command.options.map(({ long }) => long);
    return !flags || span.match(/--[\w-]+/g)?.some((flag) => !flags.includes(flag));
  });
  expect(unknown).toEqual([]);
});

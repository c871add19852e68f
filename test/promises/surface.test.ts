import { describe, expect, it } from "vitest";
import { version as present } from "../../manifest.json";
import { createProgram } from "../../src/cli/program";
import { commandsIn } from "../support/command-tree";
import { releases } from "./releases";
import { flagSurface } from "./surface/flags";
import { mcpSurface } from "./surface/mcp";
import { outputSurface } from "./surface/outputs";
import { brokenPromises, shapeOf, type Surface } from "./surface/surface";

/** The records are no snapshots of Vitest's, so `-u` cannot change them. */
const brokenIn = (name: string, surface: Surface) =>
  releases().flatMap(({ version, release }) =>
    brokenPromises(release.read(`surface/${name}.yaml`), surface).map(
      (how) => `${version}: ${how}`,
    ),
  );

describe("a program written against a release", () => {
  it("has a record to go by, which `node scripts/record-release.mjs` makes", () => {
    expect(releases().map(({ version }) => version)).toContain(present);
  });

  it("finds every command, argument, flag, variable and query line", () => {
    expect(brokenIn("flags", flagSurface())).toEqual([]);
  });

  it("gets the same exit codes and JSON from every command", async () => {
    const surface = await outputSurface();
    expect(brokenIn("outputs", surface)).toEqual([]);
    const untried = commandsIn(createProgram())
      .filter(({ command }) => command.commands.length === 0)
      .map(({ words }) => `annals ${words.join(" ")} `)
      .filter((start) => !Object.keys(surface).some((line) => line.startsWith(start)));
    expect(untried, "commands that need a case in surface/outputs.ts").toEqual([]);
  });

  it("can call every MCP tool, and gets the same keys", async () => {
    expect(brokenIn("mcp", await mcpSurface())).toEqual([]);
  });
});

describe("the comparison with a record", () => {
  const after = (change: (waive: any) => unknown) => {
    const program = createProgram();
    change(program.commands.find((command) => command.name() === "waive"));
    return brokenIn("flags", flagSurface(program)).filter((how) => how.startsWith("0.1.0"));
  };
  const local = (waive: any) => waive.options.find(({ long }) => long === "--local");

  it("allows a new flag, and a need that is dropped", () => {
    expect(after((waive) => waive.option("--unheard-of"))).toEqual([]);
    expect(after((waive) => waive.options.forEach((one) => (one.mandatory = false)))).toEqual([]);
  });

  it("refuses a renamed command or flag, a switch that wants a value, and a new need", () => {
    expect(after((waive) => waive.name("excuse"))).toEqual(["0.1.0: annals waive is gone"]);
    expect(after((waive) => (local(waive).long = "--here"))).toEqual([
      "0.1.0: annals waive: --local is gone",
    ]);
    expect(after((waive) => (local(waive).required = true))).toEqual([
      '0.1.0: annals waive: --local was "switch" and is "value"',
    ]);
    expect(after((waive) => waive.requiredOption("--unheard-of <text>"))).toEqual([
      expect.stringMatching(/needs was .* and is .*--unheard-of/),
    ]);
  });

  it("allows a new key, and refuses one that is gone, changes its type or may now be null", () => {
    const broken = (roots: object[]) =>
      brokenPromises({ x: shapeOf({ roots: [{ id: "a" }] }) }, { x: shapeOf({ roots }) });
    expect(broken([{ id: "b", more: 1 }])).toEqual([]);
    expect(broken([{ name: "a" }])).toEqual(["x: .roots[].id is gone"]);
    expect(broken([{ id: 1 }])).toEqual(['x: .roots[].id was "string" and is "number"']);
    expect(broken([{ id: "a" }, { id: null }])).toHaveLength(1);
  });

  it("refuses another word for a state", () => {
    const [was, is] = ["pending", "waiting"].map((state) => ({ x: shapeOf({ state }) }));
    expect(brokenPromises(was, is)).toEqual(["x: .state pending is gone"]);
  });

  it("lets a limit on input loosen, and never tighten or appear", () => {
    const holds = (was: string, is: string) =>
      brokenPromises({ x: { n: was } }, { x: { n: is } }).length === 0;
    expect([holds("at most 50", "at most 100"), holds("at least 1", "")]).toEqual([true, true]);
    expect([holds("at most 50", "at most 9"), holds("at least 1", "at least 2")]).toEqual([
      false,
      false,
    ]);
    expect(holds("at least 1", "at least 1 | at most 9")).toBe(false);
  });
});

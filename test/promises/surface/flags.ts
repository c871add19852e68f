import type { Command, Option } from "commander";
import { optionalModel } from "../../../src/cli/options/model";
import { createProgram } from "../../../src/cli/program";
import { findings, tasks } from "../../../src/history/query/filters";
import { stateFile } from "../../../src/node/state-file";
import { settingsFilesIn } from "../../../src/node/vault-settings";
import { sourceKinds } from "../../../src/sources/kinds";
import { commandsIn } from "../../support/command-tree";
import { anyOf, offered, type Surface } from "./surface";

/** What can be typed: arguments, flags, kinds of source, variables and the lines of a query. */
export function flagSurface(program = createProgram()): Surface {
  const commands = commandsIn(program).map(({ command, words }) => [
    ["annals", ...words].join(" "),
    usageOf(command),
  ]);
  const queries = Object.entries({ findings, tasks }).map(([name, { filters, orders }]) => [
    `a query for ${name}`,
    offered([...Object.keys(filters), ...Object.keys(orders).map((order) => `sort by ${order}`)]),
  ]);
  return {
    ...Object.fromEntries([...commands, ...queries]),
    "kinds of source": Object.fromEntries(sourceKinds.map(({ id, address }) => [id, address.type])),
    "variables for tokens": Object.fromEntries(
      sourceKinds.flatMap(({ id, tokenVariable }) => (tokenVariable ? [[id, tokenVariable]] : [])),
    ),
    "other variables": offered(variablesRead()),
  };
}

function usageOf({ registeredArguments, options }: Command) {
  const needed = [
    ...registeredArguments.flatMap(({ required }, at) => (required ? `argument ${at + 1}` : [])),
    ...options.flatMap(({ mandatory, long }) => (mandatory ? long : [])),
  ];
  return {
    needs: anyOf(needed),
    ...Object.fromEntries([
      ...registeredArguments.map((one, at) => [
        `argument ${at + 1}`,
        one.variadic ? "many" : "one",
      ]),
      ...options.flatMap(spellingsOf),
    ]),
  };
}

function spellingsOf(option: Option) {
  const { long, short, required, optional, defaultValue, argChoices = [] } = option;
  const rules = anyOf([
    required ? "value" : optional ? "optional value" : "switch",
    ...(defaultValue === undefined ? [] : [`default ${defaultValue}`]),
    ...(argChoices.length > 0 ? ["a choice"] : []),
    ...(option as any).conflictsWith.map((other: string) => `not with ${other}`),
  ]);
  return [
    ...[long, short].flatMap((flag) => (flag ? [[flag, rules]] : [])),
    ...argChoices.map((choice) => [`${long} ${choice}`, "offered"]),
  ];
}

/** Those that the code really asks for. */
function variablesRead() {
  const { env } = process;
  const read = new Set<string>();
  const set = { ANNALS_LLM_ENDPOINT: "https://model.invalid/v1", ANNALS_LLM_MODEL: "stand-in" };
  process.env = new Proxy(set, { get: (_, name: string) => (read.add(name), set[name]) });
  try {
    optionalModel({});
    stateFile(import.meta.dirname, "index");
    settingsFilesIn(import.meta.dirname);
  } finally {
    process.env = env;
  }
  return [...read].filter((name) => /^(ANNALS_|XDG_|LOCALAPPDATA)/.test(name));
}

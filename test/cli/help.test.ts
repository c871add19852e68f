import { describe, expect, it } from "vitest";
import { checkCommandWords } from "../../src/cli/command-words";
import { sourcesFromFlags } from "../../src/cli/options/connections";
import { createProgram } from "../../src/cli/program";
import { annals } from "../support/command";
import { argumentsOf, commandsIn, helpOf } from "../support/command-tree";

/** Parses as the command does, and gives the words of the command that would have run. */
async function parse(args: string[]) {
  const program = createProgram();
  let ran: string[] | undefined;
  for (const { command, words } of commandsIn(program)) {
    command.configureOutput({ writeErr: () => undefined, outputError: () => undefined });
    if (command.commands.length > 0) continue;
    command.action(() => {
      sourcesFromFlags(command.opts());
      ran = words;
    });
  }
  await program.parseAsync(checkCommandWords(program, args), { from: "user" });
  return ran;
}

const swapped = (word: string) => word.replace(/(.)(.)$/, "$2$1");
const slipIn = (word: string) => (swapped(word) === word ? word.slice(0, -1) : swapped(word));
const all = commandsIn(createProgram()).map((one) => ({ ...one, name: one.words.join(" ") }));

describe.each(all)("annals $name", ({ command, words }) => {
  const examples = helpOf(command).split("\nExamples:\n")[1]?.trim().split("\n") ?? [];

  it("has examples of itself that parse", async () => {
    expect(examples.length).toBeGreaterThan(0);
    for (const example of examples) {
      expect(example.trim()).toMatch(/^annals /);
      expect((await parse(argumentsOf(example)))?.slice(0, words.length)).toEqual(words);
    }
  });

  it("explains each argument and flag, and each command in one line", () => {
    for (const part of [...command.registeredArguments, ...command.options])
      expect(part.description, part.name()).not.toBe("");
    for (const one of command.commands) expect(one.summary()).toMatch(/^.{10,68}$/);
  });

  it("suggests each of its commands and flags after a typo", async () => {
    for (const one of command.commands) {
      for (const ending of [[], ["--help"]]) {
        await expect(parse([...words, slipIn(one.name()), ...ending])).rejects.toThrow(
          `Did you mean "${one.name()}"?`,
        );
      }
    }
    for (const { long = "" } of command.commands.length > 0 ? [] : command.options) {
      await expect(parse([...argumentsOf(examples[0]), slipIn(long)])).rejects.toThrow(
        new RegExp(`Did you mean .*${long}\\b`),
      );
    }
  });
});

it.each([
  ["sync --source baeds:.", '"beads"'],
  ["sync --source GitHub:a/b", '"github"'],
  ["search x --kind reveiw", '"review"'],
  ["review export --format cvs", '"csv"'],
  ["check plan.md", '"audit check" or "review check"'],
  ["doc", '"doctor"'],
  ["help snyc", '"sync"'],
])("answers “%s” with the word that was meant", async (line, meant) => {
  await expect(parse(line.split(" "))).rejects.toThrow(`Did you mean ${meant}?`);
});

it("prints help with exit code 0, and a typo with 2", async () => {
  const [help, typo, verdict] = await Promise.all([
    annals(["help", "audit", "plan"]),
    annals(["snyc", "--json"]),
    annals(["audit", "answer", "q.md", "Q1", "--verdict", "defered"]),
  ]);
  expect(help).toMatchObject({ code: 0, stdout: expect.stringMatching(/^Usage: .* audit plan/) });
  expect(typo.code).toBe(2);
  expect(typo.json().error).toContain('Did you mean "sync"?');
  expect(verdict).toMatchObject({ code: 2, stderr: expect.stringContaining('mean "deferred"?') });
});

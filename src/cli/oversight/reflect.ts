import { Option, type Command } from "commander";
import { evidenceFor, reflect } from "../../app/desk";
import { sendReflection, sharingWarning } from "../../oversight/reflections";
import type { Connection } from "../../sync/connection";
import { splitAnnalsId } from "../../tasks/identity";
import { messageOf } from "../../wording/phrases";
import { addCommand, taskArgument } from "../command";
import { connectionsOf, sourceOptions, type SourceOptions } from "../options/connections";
import { givenText } from "../options/given-text";
import { openVault, vaultOption, type OpenVault, type VaultOptions } from "../options/open-vault";
import { exitCodes, finish } from "../terminal";

interface Options extends VaultOptions, SourceOptions {
  text?: string;
  file?: string;
  title?: string;
  by?: string;
  send?: boolean;
}

export function addReflectCommand(program: Command): void {
  const command = addCommand(program, {
    usage: "reflect [task]",
    summary: "write down an auditor's private thoughts about the work",
    details:
      "The reflection becomes a note in the vault, so whoever shares the vault can read it. Give --text or --file.",
    arguments: { task: `${taskArgument}; its evidence is attached` },
    examples: [
      'annals reflect shop-42 --vault ~/Notes --text "Rounding has now caused rework three times, and no criterion covers it."',
      "annals reflect --vault ~/Notes --file thoughts.md --send",
    ],
  })
    .addOption(vaultOption())
    .addOption(new Option("--text <text>", "the reflection").conflicts("file"))
    .option("--file <file>", 'read it from a file, or from standard input for "-"')
    .option("--title <title>", "its title (default: its first words)")
    .option("--by <name>", "who wrote it (default: your name in the plugin)")
    .option(
      "--send",
      "also add it to the auditor's private journal at the source (RoboCo, which asks for 50 characters or more)",
    );
  for (const option of sourceOptions()) command.addOption(option);
  command.action(runReflect);
}

async function runReflect(reference: string | undefined, options: Options): Promise<void> {
  const text = await givenText(options);
  if (text === undefined) throw new Error('Give the reflection with "--text" or "--file".');
  const vault = await openVault(options);
  const { annals, ports } = vault;
  const evidence = reference === undefined ? undefined : await evidenceFor(annals, reference);
  const journal = options.send
    ? journalFor(splitAnnalsId(evidence?.id ?? "")?.source, vault)
    : undefined;
  const { title, by } = options;
  const { path, created } = await reflect(annals, { text, origin: "outside", title, by, evidence });
  const lines = [`${created ? "Reflection saved" : "Already saved"}: ${path}`];
  let error: string | undefined;
  try {
    const isNew = journal && (await sendReflection(path, journal, ports));
    if (journal) lines.push(`${isNew ? "Sent" : "Already sent"} to ${journal.name}.`);
  } catch (cause) {
    error = messageOf(cause);
    lines.push(`Sending it failed. ${error}`);
  }
  finish(
    {
      text: [...lines, sharingWarning].join("\n"),
      json: { path, created, task: evidence?.id ?? null, sent: !!journal && !error, error },
      exitCode: error ? exitCodes.failed : exitCodes.done,
    },
    options,
  );
}

function journalFor(source: string | undefined, vault: OpenVault): Connection {
  const [journal, other] = connectionsOf(vault).filter(
    ({ name, source: { auditor } }) => auditor && name === (source ?? name),
  );
  if (other) throw new Error('Several sources have a journal. Choose one with "--name".');
  if (journal) return journal;
  const lack = source ? `The source "${source}" has no journal here` : "No source has a journal";
  throw new Error(`${lack}. Name a RoboCo server with "--source", or leave out "--send".`);
}

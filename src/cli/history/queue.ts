import { evidenceFor } from "../../app/desk";
import { rootAsJson } from "../../history/root-json";
import type { NarrativeChange } from "../../notes/narrate";
import { pendingRoots } from "../../history/queue";
import { isRootNote, type RootNote } from "../../vault/noted";
import { messageOf } from "../../wording/phrases";
import { readLines } from "../lines";
import type { OpenVault } from "../options/open-vault";
import { exitCodes, say, warn, type Result } from "../terminal";
import { describeQueue } from "./pending";
import { describeRoot, narrativeOutcomes } from "./queue-text";

export interface QueueOptions {
  all?: boolean;
  by?: string;
  json?: boolean;
}

/** Asks for one narrative after another. An empty line saves nothing, as a pasted text has those. */
export async function narrateQueue(
  { annals }: OpenVault,
  { all, by, json }: QueueOptions,
): Promise<Result> {
  const tell = json ? warn : say;
  const queue: RootNote[] = pendingRoots(await annals.model(), { all });
  let place = -1;
  let typed: string[] = [];
  let refusals = 0;

  async function latest({ source, id, path }: RootNote): Promise<RootNote> {
    const own = (await annals.notes()).filter((note) => note.source === source && note.id === id);
    const note = await annals.find(own[0]?.path ?? path);
    if (isRootNote(note)) return note;
    throw new Error(`"${note.path}" is damaged, or no longer a root. Run "annals doctor".`);
  }

  async function show(root: RootNote): Promise<void> {
    const evidence = await evidenceFor(annals, root.path);
    queue[place] = root;
    tell(`\n── ${place + 1} of ${queue.length}\n${describeRoot(root, evidence)}`);
  }

  async function next(): Promise<"quit" | undefined> {
    const root = queue[++place];
    if (!root) return "quit";
    try {
      await show(await latest(root));
      return undefined;
    } catch (error) {
      warn(messageOf(error));
      return next();
    }
  }

  async function save(shown: RootNote, change: NarrativeChange): Promise<"quit" | undefined> {
    try {
      const root = await latest(shown);
      if (root.textHash !== shown.textHash) {
        await show(root);
        throw new Error("The note changed while this was open. Look it over, then try again.");
      }
      await annals.narrate(root, change);
    } catch (error) {
      refusals++;
      warn(`Nothing was saved. ${messageOf(error)}`);
      return undefined;
    }
    typed = [];
    tell(`${narrativeOutcomes[change.kind]}.`);
    return next();
  }

  async function take(line: string): Promise<"quit" | undefined> {
    const root = queue[place];
    const key = line.trim().toLowerCase();
    if (!root || key === "q") return "quit";
    if (key === ".")
      return save(root, { kind: "write", origin: "outside", text: typed.join("\n"), by });
    if (typed.length === 0) {
      if (key === "") return undefined;
      if (key === "s") return next();
      if (key === "n") return save(root, { kind: "not-needed" });
      if (key === "y")
        return save(root, root.root.draft ? { kind: "accept", by } : { kind: "still-accurate" });
    }
    typed.push(line);
    return undefined;
  }

  if ((await next()) !== "quit") await readLines(take);
  if (typed.length > 0) warn(`Not saved:\n${typed.join("\n")}`);
  const model = await annals.model();
  const isClean = process.stdin.isTTY || refusals + typed.length === 0;
  return {
    text: `${queue.length > 0 ? "\n" : ""}${describeQueue(model, { all })}`,
    json: { roots: pendingRoots(model, { all }).map(rootAsJson) },
    exitCode: isClean ? exitCodes.done : exitCodes.failed,
  };
}

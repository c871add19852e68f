import { openRepository } from "../../node/repository";
import { sourceKind } from "../../sources/kinds";
import type { SourceSettings } from "../../sync/settings";
import { messageOf } from "../../wording/phrases";
import { sourcesFor, sourcesFromFlags, type SourceOptions } from "../options/connections";
import { optionalModel, type ModelOptions } from "../options/model";
import type { OpenVault } from "../options/open-vault";
import type { Check, Verdict } from "./check";

export interface ReachOptions extends SourceOptions, ModelOptions {
  repo?: string;
  offline?: boolean;
}

const modelPatienceMs = 60_000;
const notAsked = 'not asked, because of "--offline"';

/** Each source is opened as a sync opens it, so a token goes nowhere that a sync would not send it. */
export function checkSources(options: ReachOptions, vault: OpenVault): Promise<Check[]> {
  const flagged = sourcesFromFlags(options);
  const names = options.name ?? vault.settings.sources.map(({ name }) => name);
  const checkOne = async (name: string, chosen: SourceOptions): Promise<Check> => {
    const known = [...flagged, ...vault.settings.sources].find((one) => one.name === name);
    const verdict = await reach(
      { ...chosen, mapStatus: options.mapStatus },
      known,
      options,
      vault,
    ).catch(asProblem);
    return { topic: "source", name, ...verdict };
  };
  const checks =
    flagged.length > 0
      ? flagged.map(({ name }, at) =>
          checkOne(name, { source: options.source?.slice(at, at + 1), name: [name] }),
        )
      : names.map((name) => checkOne(name, { name: [name] }));
  if (checks.length > 0) return Promise.all(checks);
  const remedy = 'Choose "Add a source" in the plugin\'s settings, or give "--source KIND:WHERE".';
  return Promise.resolve([{ topic: "source", status: "warning", message: "None is set.", remedy }]);
}

async function reach(
  chosen: SourceOptions,
  settings: SourceSettings | undefined,
  { offline }: ReachOptions,
  vault: OpenVault,
): Promise<Verdict> {
  const connection = sourcesFor(chosen, vault)[0]?.open();
  const { tokenVariable, address } = sourceKind(settings?.kind ?? "");
  const isOnDisk = address.type !== "url" && !/^https?:/i.test(settings?.where ?? "");
  if (!connection || (offline && !isOnDisk)) return { status: "skipped", message: notAsked };
  const message = await connection.source.check();
  if (isOnDisk) {
    // A whole reading of a server could take minutes, but files are quick.
    const { unreadable, incomplete } = await connection.source.read({ depth: "full" });
    return { status: unreadable.length > 0 || incomplete ? "problem" : "ok", message };
  }
  if (!tokenVariable) return { status: "ok", message };
  const token = process.env[tokenVariable]?.trim() ? "is set" : "is not set, so no token was sent";
  return { status: "ok", message: `${message} ${tokenVariable} ${token}.` };
}

export async function checkModel(options: ReachOptions): Promise<Verdict> {
  const signal = AbortSignal.timeout(modelPatienceMs);
  try {
    const model = optionalModel(options);
    if (!model) return { status: "skipped", message: "none is set, and most commands need none" };
    const which = `${model.name} at ${model.endpoint}`;
    if (options.offline) return { status: "skipped", message: `${which}: ${notAsked}` };
    await model.ask([{ role: "user", content: "Reply with the word OK." }], { signal });
    return { status: "ok", message: `${which} answers` };
  } catch (error) {
    if (!signal.aborted) return asProblem(error);
    const remedy = "It may still be loading. Try again, or look at its server.";
    return { status: "problem", message: "It gave no answer within a minute.", remedy };
  }
}

export async function checkRepository({ repo }: ReachOptions): Promise<Verdict> {
  if (repo === undefined)
    return { status: "skipped", message: "none is set, and only cited code needs one" };
  try {
    const repository = await openRepository(repo);
    if (await repository.findCommit("HEAD")) return { status: "ok", message: repository.root };
    return {
      status: "warning",
      message: `git finds no commit in ${repository.root}, so code is read only as it is now.`,
      remedy: "Name the folder of a git repository, and check that git is installed.",
    };
  } catch (error) {
    return asProblem(error);
  }
}

function asProblem(error: unknown): Verdict {
  return { status: "problem", message: messageOf(error) };
}

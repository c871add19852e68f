import { realpath } from "node:fs/promises";
import { relative, sep } from "node:path";
import type { Git } from "../git/port";
import type { WitnessPorts } from "../git/witness";
import { NodeGit } from "./git-history";

export interface RepositoryChoice {
  /** Counts before the tracker's own repository. */
  chosen?: string;
  /** For a tracker that lies in none. */
  otherwise?: string;
  /** The folder of our notes, whose changes are no work. */
  notes: string;
}

/** The repository of a tracker whose files lie in `folder`, or of one that has none. */
export async function openHistory(
  { chosen, otherwise, notes }: RepositoryChoice,
  folder: string | undefined,
): ReturnType<WitnessPorts["open"]> {
  const own = folder === undefined ? undefined : await NodeGit.at(folder);
  const named = chosen ?? (own instanceof NodeGit ? undefined : otherwise);
  const other = named === undefined ? undefined : await NodeGit.at(named);
  const hasTracker =
    own instanceof NodeGit && (!other || (other instanceof NodeGit && other.top === own.top));
  const found = hasTracker ? own : (other ?? own);
  if (typeof found === "string") throw new Error(`${found}, so the notes get no commits.`);
  if (!found) return undefined;
  const inside = relative(found.top, await realpath(notes).catch(() => notes))
    .split(sep)
    .join("/");
  const isInside = inside !== "" && !/^\.\.|^\w:/.test(inside);
  return { git: found, hasTracker, ignored: isInside ? [`/${inside}`] : [] };
}

/** Rejects with what is missing. */
export async function gitAt(folder: string): Promise<Git> {
  const found = await NodeGit.at(folder);
  if (typeof found === "string") throw new Error(`${found}.`);
  return found;
}

import { reflectionsFolderName } from "../markdown/private-links";
import type { GitReads } from "../oversight/git-reads";
import { pathInside } from "../reviews/evidence/repository";
import { clip } from "../wording/phrases";
import { git, inertDiff, reasonOf, repositoryAround } from "./git";
import { openRepository } from "./repository";

/** No setting of the user's may make a read run a program, write the index or change its form. */
const plain = [
  ...["color.ui=never", "core.quotePath=false", "diff.autoRefreshIndex=false"],
  ...["log.showSignature=false", "log.follow=false", "status.relativePaths=true"],
].flatMap((setting) => ["-c", setting]);

/** Status, log and diff keep to `folder`, even when the repository around it is larger. */
export async function openGitReads(folder: string): Promise<GitReads> {
  const repository = await openRepository(folder);
  if (!(await repositoryAround(repository.root)))
    throw new Error(`${folder} is not in a git repository, or git is not installed.`);

  // Comparing a working file would pass it through the filters that the settings name.
  const unfiltered = async (): Promise<string[]> => {
    const names = await git(repository.root, ["config", "-z", "--name-only", "--list"]);
    const filters = names.split("\0").filter((name) => name.startsWith("filter."));
    return filters.flatMap((name) => ["-c", `${name}=`]);
  };
  const run = async (...args: string[]): Promise<string> =>
    git(repository.root, [...plain, ...(await unfiltered()), ...args]).catch((error: unknown) => {
      throw new Error(`git ${args[0] ?? ""} failed: ${reasonOf(error)}`, { cause: error });
    });
  // Only an id that git itself gave reaches its arguments.
  const commit = async (name = "HEAD"): Promise<string> => {
    const id = await repository.findCommit(name);
    if (id) return id;
    throw new Error(
      `The repository has no commit "${clip(name, 80)}". Give one branch, tag or id.`,
    );
  };
  return {
    status: () => run("status", "--short", "--branch", "--ignore-submodules=dirty", ...inside()),
    async log({ revision, path, limit }) {
      const form = ["--format=%h %aI %an: %s", `--max-count=${limit}`, "--full-history"];
      return run("log", ...form, await commit(revision), ...inside(path));
    },
    async diff({ from, to, path, summary }) {
      const range = [await commit(from), ...(to === undefined ? [] : [await commit(to)])];
      const inert = [...inertDiff, "--no-color", "--ignore-submodules=dirty"];
      const form = ["--relative", summary ? "--numstat" : "--patch"];
      return run("diff", ...inert, ...form, ...range, ...inside(path));
    },
    branches: () =>
      run(
        "for-each-ref",
        "--sort=-committerdate",
        "--format=%(HEAD) %(refname:short) %(objectname:short) %(committerdate:iso-strict)",
        "refs/heads",
        "refs/remotes",
      ),
  };
}

/** The vault may lie in the repository, and its reflections are not the agent's to read. */
function inside(path = "."): string[] {
  const relative = path.includes("\0") ? undefined : pathInside(path);
  if (relative !== undefined)
    return ["--", `:(literal)${relative || "."}`, `:(exclude,glob)**/${reflectionsFolderName}/**`];
  throw new Error(`"${clip(path, 80)}" lies outside the repository. Give a path from its top.`);
}

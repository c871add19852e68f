import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { devNull, tmpdir } from "node:os";
import { join } from "node:path";
import { wordsIn } from "./words";

export type Files = Map<string, string>;
export interface Versions {
  base: Files;
  ours: Files;
  theirs: Files;
}

const env = { PATH: process.env.PATH, GIT_CONFIG_GLOBAL: devNull, GIT_CONFIG_NOSYSTEM: "1" };
let repository: string | undefined;

export function removeRepository() {
  if (repository) rmSync(repository, { recursive: true });
  repository = undefined;
}

export function changedPaths(before: Files, after: Files) {
  const paths = new Set([...before.keys(), ...after.keys()]);
  return [...paths].filter((path) => before.get(path) !== after.get(path)).sort();
}

/** What `git pull` leaves in the work tree, renames and conflict marks included. Needs git 2.38. */
export function gitMerge(versions: Versions, style = "merge"): Files {
  const { base, ours, theirs } = versions;
  const [here, there] = [changedPaths(base, ours), changedPaths(base, theirs)];
  const differing = changedPaths(ours, theirs);
  const merged = new Map(ours);
  const take = (paths: string[], from: Files) => {
    for (const path of paths) {
      if (from.has(path)) merged.set(path, from.get(path)!);
      else merged.delete(path);
    }
    return merged;
  };
  // Starting git is the dearest part of a step, and here it would have nothing to decide.
  if (!differing.some((path) => here.includes(path) && there.includes(path)))
    return take(there, theirs);
  const paths = [...new Set([...here, ...there])];
  const result = mergeTrees(versions, paths, style);
  const wordsOf = (files: Files) => paths.flatMap((path) => wordsIn(files.get(path) ?? ""));
  const known = new Set([base, result].flatMap(wordsOf));
  if ([ours, theirs].flatMap(wordsOf).every((word) => known.has(word))) return take(paths, result);
  // Git 2.39 drops one side's edit where it sees a rename onto a file that both sides added.
  return take(paths, new Map(paths.flatMap((path) => [...mergeTrees(versions, [path], style)])));
}

function mergeTrees(versions: Versions, paths: string[], style: string): Files {
  if (!repository) {
    repository = mkdtempSync(join(tmpdir(), "annals-simulation-"));
    execFileSync("git", ["init", "--quiet", "--bare", repository], { env });
  }
  const git = (args: string[], input = "") => {
    const settings = [
      ...["core.fsync=none", "core.compression=0", "merge.directoryRenames=false"],
      `merge.conflictStyle=${style}`,
    ].flatMap((setting) => ["-c", setting]);
    const run = spawnSync("git", [...settings, ...args], { cwd: repository, env, input });
    const isConflict = args[0] === "merge-tree" && run.status === 1;
    if (run.status !== 0 && !isConflict) throw new Error(`git failed: ${String(run.stderr)}`);
    return run.stdout;
  };

  const commits = (["base", "ours", "theirs"] as const).map((name) => {
    const files = [...versions[name]]
      .filter(([path]) => paths.includes(path))
      .map(([path, text]) => `M 644 inline ${path}\ndata ${Buffer.byteLength(text)}\n${text}\n`);
    const parent = name === "base" ? "" : "from refs/heads/base\ndeleteall\n";
    return `commit refs/heads/${name}\ncommitter Test <test@example.com> 0 +0000\ndata ${name.length}\n${name}\n${parent}${files.join("")}\n`;
  });
  git(["fast-import", "--quiet", "--force"], commits.join(""));
  const tree = /^\w+/.exec(String(git(["merge-tree", "--write-tree", "ours", "theirs"])))![0];

  let rest = git(["cat-file", "--batch"], paths.map((path) => `${tree}:${path}\n`).join(""));
  const files: Files = new Map();
  for (const path of paths) {
    const from = rest.indexOf("\n") + 1;
    const size = /^\w+ blob (\d+)\n$/.exec(rest.toString("utf8", 0, from))?.[1];
    if (size) files.set(path, rest.toString("utf8", from, from + Number(size)));
    rest = rest.subarray(size ? from + Number(size) + 1 : from);
  }
  return files;
}

/** As Syncthing does it: where both sides changed a file, ours becomes a copy beside theirs. */
export function mergeWithCopies({ base, ours, theirs }: Versions, label: string): Files {
  const merged = new Map(ours);
  for (const path of changedPaths(base, theirs)) {
    const [mine, other] = [ours.get(path), theirs.get(path)];
    const isChanged = mine !== undefined && mine !== base.get(path) && mine !== other;
    if (other !== undefined) {
      if (isChanged) merged.set(path.replace(/\.md$/, `.sync-conflict-${label}.md`), mine);
      merged.set(path, other);
    } else if (!isChanged) merged.delete(path);
  }
  return merged;
}

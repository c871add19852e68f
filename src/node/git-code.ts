import { diffLines } from "diff";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import type { Code } from "../git/port";
import { reflectionsFolderName } from "../markdown/private-links";
import { git, gitOutput, inertDiff, reasonOf, textOf } from "./git";

/** A reflection is private, down to its name. The others only keep books. */
export const neverWork = [reflectionsFolderName, ".obsidian", ".beads", ".taskmaster"].map(
  (folder) => `:(exclude,top,glob)**/${folder}/**`,
);

export function codeIn(top: string): Code {
  const run = (...args: string[]): Promise<string> =>
    git(top, args).catch((error: unknown) => {
      throw new Error(`Git says: ${reasonOf(error)}.`, { cause: error });
    });
  return {
    async touching(path) {
      const form = ["--format=%H", "--no-patch", "--no-show-signature", "--no-color", ...inertDiff];
      const listed = await run("log", "--follow", ...form, "HEAD", "--", `:(literal)${path}`);
      return listed.split("\n").filter(Boolean);
    },
    async blame(path, line) {
      // Blaming the working file would run its filters, so the line is looked up in HEAD's.
      const saved = await run("cat-file", "blob", `HEAD:${path}`);
      const at = lineIn(saved, await readFile(join(top, path), "utf8").catch(() => saved), line);
      if (at === undefined) return undefined;
      const told = await run(
        "blame",
        "--porcelain",
        "-w",
        "--no-textconv",
        `-L${at},${at}`,
        "HEAD",
        "--",
        path,
      );
      return /^\w+/.exec(told)?.[0];
    },
    patch(hash, enough) {
      const form = ["--patch", "--root", "-M", "--no-commit-id", "--no-color", ...inertDiff];
      const args = ["-c", "core.quotePath=false", "diff-tree", ...form, hash, "--", ...neverWork];
      return textOf(gitOutput(top, args), enough);
    },
  };
}

/** Where a line of a file stood before it was edited. Undefined for one that is new. */
function lineIn(before: string, now: string, line: number): number | undefined {
  let [was, is] = [0, 0];
  for (const { count, added, removed } of diffLines(before, now, { ignoreWhitespace: true })) {
    if (!removed && line <= is + count) return added ? undefined : was + line - is;
    if (!added) was += count;
    if (!removed) is += count;
  }
  throw new Error(`The file ends at line ${is}.`);
}

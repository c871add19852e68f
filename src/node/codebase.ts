import { lstat, readdir, readFile, realpath, stat } from "node:fs/promises";
import { dirname, join, relative, sep } from "node:path";
import ignore, { type Ignore } from "ignore";
import { maxFileSize, type Codebase } from "../audits/review/codebase";
import { withLineFeeds } from "../markdown/lines";
import { liesOutside } from "./vault-path";

type Listing = Awaited<ReturnType<Codebase["list"]>>;

/** The patterns of one ignore file, and the folder that they start from. */
interface Rules {
  folder: string;
  patterns: Ignore;
}

const maxEntries = 200_000;
const utf8 = new TextDecoder("utf-8", { fatal: true });

/** Reads inside the folder alone, follows no link, and needs no git. */
export async function openCodebase(folder: string): Promise<Codebase> {
  const root = await realpath(folder);
  if (!(await stat(root)).isDirectory()) throw new Error("It is a file. Name a folder instead.");
  return {
    async list() {
      const listing: Listing = { files: [], skipped: [] };
      await walk(root, root, await rulesAbove(root), listing);
      return listing;
    },
    async read(path) {
      const file = await realpath(join(root, path));
      if (liesOutside(root, file)) throw new Error(`${path} is outside the repository.`);
      const found = await stat(file);
      if (!found.isFile() || found.size > maxFileSize)
        throw new Error(`${path} is no file of readable size.`);
      const bytes = await readFile(file);
      try {
        return bytes.includes(0) ? undefined : utf8.decode(bytes);
      } catch {
        return undefined;
      }
    },
  };
}

async function rulesIn(folder: string): Promise<Rules[]> {
  const texts = await Promise.all(
    [".git/info/exclude", ".gitignore"].map((name) =>
      readFile(join(folder, name), "utf8").catch(() => ""),
    ),
  );
  return texts.filter(Boolean).map((text) => ({
    folder,
    patterns: ignore().add(withLineFeeds(text.replace(/^\uFEFF/, ""))),
  }));
}

/** A folder within a repository also obeys the ignore files above it. */
async function rulesAbove(root: string): Promise<Rules[]> {
  const rules: Rules[] = [];
  for (let folder = root; !(await lstat(join(folder, ".git")).catch(() => undefined));) {
    if (dirname(folder) === folder) return [];
    folder = dirname(folder);
    rules.unshift(...(await rulesIn(folder)));
  }
  return rules;
}

const slashed = (from: string, to: string): string => relative(from, to).split(sep).join("/");

/** The nearest file that says anything about a path decides. */
function isIgnored(rules: readonly Rules[], file: string, suffix: string): boolean {
  return rules.reduce((ignored, { folder, patterns }) => {
    const path = slashed(folder, file) + suffix;
    const verdict = ignore.isPathValid(path) ? patterns.test(path) : undefined;
    return verdict?.ignored === true || (ignored && !verdict?.unignored);
  }, false);
}

async function walk(root: string, folder: string, above: Rules[], listing: Listing): Promise<void> {
  const entries = await readdir(folder, { withFileTypes: true }).catch(() => undefined);
  if (!entries) listing.skipped.push({ path: `${slashed(root, folder)}/`, reason: "unreadable" });
  const rules = [...above, ...(await rulesIn(folder))];
  for (const entry of (entries ?? []).sort((a, b) => (a.name < b.name ? -1 : 1))) {
    if (entry.name === ".git") continue;
    if (listing.files.length > maxEntries)
      throw new Error("It holds more than 200,000 files. Name a folder within it.");
    const file = join(folder, entry.name);
    const suffix = entry.isDirectory() ? "/" : "";
    const path = slashed(root, file) + suffix;
    if (entry.name === "node_modules" || isIgnored(rules, file, suffix))
      listing.skipped.push({ path, reason: "ignored" });
    else if (entry.isDirectory()) await walk(root, file, rules, listing);
    else if (entry.isFile())
      listing.files.push({ path, size: (await stat(file).catch(() => undefined))?.size ?? 0 });
    else listing.skipped.push({ path, reason: "a link or a special file" });
  }
}

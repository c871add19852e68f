import { readdir, readFile, realpath, stat } from "node:fs/promises";
import { join, posix, relative, sep } from "node:path";
import {
  isAbsolute,
  pathInside,
  type Repository,
  type RepositoryFile,
} from "../reviews/evidence/repository";
import { codeOf, explainFileError, isMissing } from "./file-errors";
import { git } from "./git";
import { expandHome } from "./home";

type Tree = Map<string, { mode: string; object: string }>;

const maxFileBytes = 4_000_000;
const maxLinks = 16;
const maxListedFiles = 100_000;
const objectId = /^[0-9a-f]{40,64}$/;
const tooLarge: RepositoryFile = { kind: "unreadable", reason: "the file is larger than 4 MB" };

/** A folder of code, with or without git. Only ids that git itself gave reach its arguments. */
export async function openRepository(folder: string): Promise<Repository> {
  const root = await realpath(expandHome(folder)).catch(() => "");
  if (!root || !(await stat(root)).isDirectory()) {
    throw new Error(`The repository ${folder} is not a folder. Check the path.`);
  }
  const trees = new Map<string, Promise<Tree>>();
  const treeAt = (commit: string): Promise<Tree> => {
    const tree = trees.get(commit) ?? listTree(root, commit);
    trees.set(commit, tree);
    return tree;
  };
  return {
    root: root.replaceAll(sep, "/"),
    async findCommit(name) {
      if (!/^\w[\w./~^-]{0,200}$/.test(name)) return undefined;
      const answer = await git(root, ["cat-file", "--batch-check"], `${name}^{commit}\n`).catch(
        () => "",
      );
      return /^([0-9a-f]+) commit /.exec(answer)?.[1];
    },
    async files(commit) {
      if (commit) return [...(await treeAt(commit)).keys()];
      return git(root, ["ls-files", "-z", "--cached", "--others", "--exclude-standard"]).then(
        (listing) => [...new Set(listing.split("\0").filter(Boolean))],
        () => listFolder(root),
      );
    },
    async read(path, commit) {
      const inside = ownPath(path);
      if (inside === undefined) return { kind: "outside" };
      return commit ? readCommitted(root, await treeAt(commit), inside) : readWorking(root, inside);
    },
  };
}

/** Git's own folder is no part of the code, and may hold a token. */
function ownPath(path: string): string | undefined {
  const inside = pathInside(path);
  return inside === undefined || /(?:^|\/)\.git(?:\/|$)|\0/i.test(inside) ? undefined : inside;
}

async function readWorking(root: string, path: string): Promise<RepositoryFile> {
  try {
    const real = await realpath(join(root, path));
    if (ownPath(relative(root, real)) === undefined) return { kind: "outside" };
    const file = await stat(real);
    if (!file.isFile()) return { kind: "missing" };
    return file.size > maxFileBytes ? tooLarge : textFile(await readFile(real, "utf8"));
  } catch (error) {
    if (isMissing(error) || ["ELOOP", "ENAMETOOLONG"].includes(codeOf(error) ?? ""))
      return { kind: "missing" };
    return { kind: "unreadable", reason: explainFileError(error) };
  }
}

async function readCommitted(
  root: string,
  tree: Tree,
  path: string,
  links = 0,
): Promise<RepositoryFile> {
  const parts = path.split("/");
  const depth = parts.findIndex((_part, at) => tree.has(parts.slice(0, at + 1).join("/"))) + 1;
  const entry = tree.get(parts.slice(0, depth).join("/"));
  if (!entry || links > maxLinks) return { kind: "missing" };
  if (entry.mode === "160000") return { kind: "unreadable", reason: "it lies in a submodule" };
  const content = await git(root, ["cat-file", "blob", entry.object]).catch(() => undefined);
  if (content === undefined) return { kind: "unreadable", reason: "git could not read it" };
  if (entry.mode !== "120000") {
    if (depth < parts.length) return { kind: "missing" };
    return content.length > maxFileBytes ? tooLarge : textFile(content);
  }
  const target = ownPath(posix.join(...parts.slice(0, depth - 1), content, ...parts.slice(depth)));
  if (isAbsolute(content) || target === undefined) return { kind: "outside" };
  return readCommitted(root, tree, target, links + 1);
}

function textFile(text: string): RepositoryFile {
  return text.includes("\0")
    ? { kind: "unreadable", reason: "the file is not text" }
    : { kind: "text", text };
}

async function listTree(root: string, commit: string): Promise<Tree> {
  if (!objectId.test(commit)) throw new Error(`${commit} is not the full id of a commit.`);
  const tree: Tree = new Map();
  for (const record of (await git(root, ["ls-tree", "-r", "-z", commit])).split("\0")) {
    const [, mode, object, path] = /^(\d+) \w+ (\w+)\t(.+)$/s.exec(record) ?? [];
    if (mode && object && path) tree.set(path, { mode, object });
  }
  return tree;
}

/** Stands in for git's list, so it leaves out what git usually ignores. */
async function listFolder(root: string): Promise<string[]> {
  const files: string[] = [];
  const folders = [""];
  for (const folder of folders) {
    if (files.length + folders.length > maxListedFiles) break;
    for (const entry of await readdir(join(root, folder), { withFileTypes: true }).catch(
      () => [],
    )) {
      if (entry.name.startsWith(".") || entry.name === "node_modules") continue;
      (entry.isDirectory() ? folders : files).push(posix.join(folder, entry.name));
    }
  }
  return files;
}

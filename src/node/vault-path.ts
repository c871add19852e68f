import { lstatSync, realpathSync } from "node:fs";
import { basename, dirname, isAbsolute, join, relative, sep } from "node:path";
import { isMissing, quietly } from "./file-errors";

/** The file that a vault path names. Throws unless it stays in the vault and out of hidden folders. */
export function fileInVault(root: string, path: string): string {
  if (!isAbsolute(path) && !/(?:^|[\\/])\.|\0/.test(path)) return join(root, path);
  throw new Error(
    "It lies outside the vault, or in a hidden folder. Give a path from the top of the vault.",
  );
}

/**
 * Where a file or folder is, or would be made, once every link is followed. Throws when that is
 * outside the vault and the `allowed` real paths, or in a hidden folder, which holds plugins and
 * git's hooks.
 */
export function realPathInVault(root: string, path: string, allowed: string[] = []): string {
  let real: string;
  try {
    real = realpathSync.native(path);
  } catch (error) {
    // A vault that has gone, such as an unplugged drive, is not made anew.
    if (!isMissing(error) || !relative(root, path)) throw error;
    // A write through a link to nothing would make its target, wherever that is.
    if (quietly(() => lstatSync(path)))
      throw new Error("It is a link to something that does not exist. Remove the link.", {
        cause: error,
      });
    return join(realPathInVault(root, dirname(path), allowed), basename(path));
  }
  if (real === path) return real;
  if ([realpathSync.native(root), ...allowed].some((top) => showsIn(top, real))) return real;
  throw new Error(
    "It leads outside the vault or into a hidden folder, through a link. Choose a folder inside the vault.",
  );
}

export function liesOutside(top: string, path: string): boolean {
  const inside = relative(top, path);
  return isAbsolute(inside) || inside.split(sep)[0] === "..";
}

/** Where the first link on the way to a vault path leaves the vault. `root` is a real path. */
export function wayOut(root: string, path: string): string | undefined {
  let place = root;
  for (const name of path.split("/")) {
    const real = quietly(() => realpathSync.native(join(place, name)));
    if (real === undefined) return undefined;
    if (liesOutside(root, real)) return real;
    place = real;
  }
  return undefined;
}

function showsIn(top: string, real: string): boolean {
  const inside = relative(top, real);
  return !isAbsolute(inside) && !inside.split(sep).some((part) => part.startsWith("."));
}

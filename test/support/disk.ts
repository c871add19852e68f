import { readdirSync, readFileSync, statSync } from "node:fs";
import { join, sep } from "node:path";

/** Every file below a folder, hidden ones too, by its path with forward slashes. */
export function pathsIn(folder: string) {
  return readdirSync(folder, { recursive: true, encoding: "utf8" })
    .filter((path) => statSync(join(folder, path)).isFile())
    .map((path) => path.replaceAll(sep, "/"))
    .sort();
}

export function filesIn(folder: string) {
  return new Map(pathsIn(folder).map((path) => [path, readFileSync(join(folder, path), "utf8")]));
}

export function modificationTimes(folder: string) {
  return pathsIn(folder).map(
    (path) => `${path} ${statSync(join(folder, path), { bigint: true }).mtimeNs}`,
  );
}

import { realpathSync } from "node:fs";
import { dirname } from "node:path";

/** The folder that holds the built plugin, above the running dist/annals.cjs. */
export function packageRoot(): string {
  return dirname(dirname(realpathSync(process.argv[1] ?? "")));
}

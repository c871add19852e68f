import { readdir, readFile, stat } from "node:fs/promises";
import { decodeText } from "../sources/files/encoding";
import type { SourceFiles } from "../sources/source";
import { explainFileError, isMissing } from "./file-errors";
import { expandHome } from "./home";

function explained(error: unknown): never {
  throw new Error(explainFileError(error), { cause: error });
}

export const nodeSourceFiles: SourceFiles = {
  async stat(path) {
    try {
      const found = await stat(expandHome(path));
      // A shared vault's settings may name one, and some never end.
      if (found.isCharacterDevice() || found.isBlockDevice())
        throw new Error(`"${path}" is a device. Name a file instead.`);
      return { isFolder: found.isDirectory(), size: found.size, modified: found.mtimeMs };
    } catch (error) {
      return isMissing(error) ? undefined : explained(error);
    }
  },
  list: (folder) => readdir(expandHome(folder)).catch(explained),
  readText: (path) => readFile(expandHome(path)).then(decodeText, explained),
};

import { readFile, stat } from "node:fs/promises";
import type { SourceFiles } from "../sources/source";
import { explainFileError, isMissing } from "./file-errors";
import { expandHome } from "./home";

export const nodeSourceFiles: SourceFiles = {
  async stat(path) {
    try {
      const found = await stat(expandHome(path));
      return { isFolder: found.isDirectory(), size: found.size, modified: found.mtimeMs };
    } catch (error) {
      if (isMissing(error)) return undefined;
      throw new Error(explainFileError(error), { cause: error });
    }
  },
  async readText(path) {
    const bytes = await readFile(expandHome(path)).catch((error: unknown) => {
      throw new Error(explainFileError(error), { cause: error });
    });
    // Windows PowerShell writes UTF-16 for `bd export > issues.jsonl`.
    return new TextDecoder(bytes[0] === 0xff && bytes[1] === 0xfe ? "utf-16le" : "utf-8").decode(
      bytes,
    );
  },
};

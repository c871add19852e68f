import { codeOf, explainFileError, isMissing } from "../../node/file-errors";
import { createTextFile, updateTextFile } from "../../node/text-file";

/** Writes a file that leaves the vault. Even `force` never replaces one of our notes. */
export async function saveOutput(path: string, text: string, force = false): Promise<void> {
  const replace = (present: string): string => {
    if (/^annals_\w+:/m.test(present))
      throw new Error('It is a note of Task Annals. Name another with "--out".');
    if (force) return text;
    throw new Error('It exists. Name another with "--out", or add "--force" to replace it.');
  };
  try {
    await createTextFile(path, text).catch((error: unknown) => {
      if (codeOf(error) !== "EEXIST") throw error;
      return updateTextFile(path, replace);
    });
  } catch (error) {
    const reason = isMissing(error) ? "Its folder does not exist." : explainFileError(error);
    throw new Error(`"${path}" was not written. ${reason}`, { cause: error });
  }
}

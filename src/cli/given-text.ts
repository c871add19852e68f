import { text as readStream } from "node:stream/consumers";
import { explainFileError } from "../node/file-errors";
import { readTextFile } from "../node/text-file";

/** The words of `--text`, or else of `--file`, where "-" is standard input. */
export async function givenText({
  text,
  file,
}: {
  text?: string;
  file?: string;
}): Promise<string | undefined> {
  if (text !== undefined || file === undefined) return text;
  try {
    return await (file === "-" ? readStream(process.stdin) : readTextFile(file));
  } catch (error) {
    throw new Error(`"${file}" cannot be read. ${explainFileError(error)}`, { cause: error });
  }
}

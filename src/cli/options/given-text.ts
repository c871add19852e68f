import { createReadStream } from "node:fs";
import { explainFileError } from "../../node/file-errors";
import { narrativeLimit } from "../../notes/narrate";
import { count } from "../../wording/phrases";

/** A character takes up to four bytes. The exact limit is checked where the text is saved. */
const mostBytes = 4 * narrativeLimit;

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
    return await readText(file === "-" ? process.stdin : createReadStream(file));
  } catch (error) {
    throw new Error(`"${file}" cannot be read. ${explainFileError(error)}`, { cause: error });
  }
}

async function readText(stream: AsyncIterable<Buffer>): Promise<string> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of stream) {
    size += chunk.length;
    if (size > mostBytes)
      throw new Error(`It is longer than ${count(narrativeLimit, "character")}. Shorten it.`);
    chunks.push(chunk);
  }
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(Buffer.concat(chunks));
  } catch {
    throw new Error("It is not UTF-8 text. Save it as UTF-8, then run this again.");
  }
}

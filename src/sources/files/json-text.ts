import { lineNumberAt } from "../../markdown/lines";
import { jsonExcess } from "../../values/json-limits";
import { messageOf } from "../../wording/phrases";
import { SourceError } from "../source";

/** For a whole file of JSON or JSON Lines, before any of it is parsed. */
export function refuseJsonPastLimits(text: string, fileName: string): void {
  const excess = jsonExcess(text);
  if (excess)
    throw new SourceError(
      `${fileName} has ${excess}, the most that can be read. Put less in it, or export it again.`,
    );
}

/** The value in a JSON file. Throws a `SourceError` that names the place and the cause. */
export function parseJsonFile(text: string, fileName: string): unknown {
  refuseJsonPastLimits(text, fileName);
  try {
    return JSON.parse(text);
  } catch (error) {
    if (!text.trim()) throw new SourceError(`${fileName} is empty. Write it again.`);
    if (/^\s*```/.test(text))
      throw new SourceError(`${fileName} is a Markdown code block. Remove its lines of backticks.`);
    const conflict = text.search(/^<{7,8} /m);
    const offset = conflict < 0 ? /position (\d+)/.exec(messageOf(error))?.[1] : conflict;
    const line = offset === undefined ? "" : `:${lineNumberAt(text, Number(offset))}`;
    const advice =
      conflict < 0
        ? "it is not whole JSON. Look for a stray comma or comment, or a missing quote or bracket"
        : "it holds a merge conflict. Settle the conflict";
    throw new SourceError(`${fileName}${line}: ${advice}.`);
  }
}

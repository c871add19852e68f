import { linesOf, withoutMacLineEnds } from "../../markdown/lines";
import { readProperties } from "../../markdown/properties";

/** A note in the layout of RoboCo's own vault writer. */
export interface RobocoNote {
  /** The first eight digits of an id, which is all that such a note has. */
  shortId: string;
  /** Journals and conversations have a short id too, and links name them by it. */
  isTask: boolean;
  title?: string;
}

export function readRobocoNote(text: string): RobocoNote | undefined {
  const properties = text.includes("aliases") ? readProperties(text) : undefined;
  if (properties?.kind !== "read" || properties.entries.has("annals_id")) return undefined;
  const { entries, bodyFrom } = properties;
  const aliases = entries.get("aliases")?.valueSpan;
  // From the source, since YAML reads an id such as 1234e567 as a number.
  const shortId = /(?:^|[\s["'])([\da-f]{8})(?=$|[\s,\]"'])/.exec(
    text.slice(aliases?.from ?? 0, aliases?.to ?? 0),
  )?.[1];
  const isTask = entries.has("status") && entries.has("team");
  if (!shortId || !(isTask || entries.has("agent") || entries.has("participants")))
    return undefined;
  const heading = linesOf(withoutMacLineEnds(text), bodyFrom).find((line) =>
    line.text.startsWith("# "),
  );
  return { shortId, isTask, title: heading?.text.slice(2).trim() };
}

/** The short id in the name of a task note that is still where RoboCo put it. */
export function shortIdInRobocoPath(path: string): string | undefined {
  return /(?:^|\/)RoboCo\/(?:Archive\/\d{4}\/)?Tasks\/.*\(([\da-f]{8})\)\.md$/.exec(path)?.[1];
}

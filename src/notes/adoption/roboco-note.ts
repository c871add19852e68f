import { readFrontMatter } from "../../markdown/front-matter";
import { withoutMacLineEnds } from "../../markdown/lines";
import { uncommentedLines } from "../../markdown/scan";
import { isHeadingOf } from "../../markdown/sections";
import { narrativeTitle } from "../format";

/** A note in the layout of RoboCo's own vault writer. */
export interface RobocoNote {
  /** The first eight digits of an id, which is all that such a note has. */
  shortId: string;
  /** Journals and conversations have a short id too, and links name them by it. */
  isTask: boolean;
  title?: string;
  /** The short ids that it lists as dependencies. */
  dependencies: string[];
}

/** An item of one of the lists that RoboCo writes above the narrative. */
export interface ListedLink {
  list: "Parent" | "Subtasks" | "Dependencies";
  shortId: string;
  /** Where the link begins. */
  from: number;
}

const lists = ["Parent", "Subtasks", "Dependencies"] as const;

export function listedLinks(text: string): ListedLink[] {
  const links: ListedLink[] = [];
  let list: ListedLink["list"] | undefined;
  let aboveNarrative: number | undefined;
  for (const { text: line, from } of uncommentedLines(withoutMacLineEnds(text))) {
    if (line.startsWith("## ")) list = lists.find((title) => isHeadingOf(line, title));
    if (isHeadingOf(line, narrativeTitle)) aboveNarrative = links.length;
    const shortId = /^[-*+] \[\[([\da-f]{8})\|/.exec(line)?.[1];
    if (list && shortId) links.push({ list, shortId, from: from + 2 });
  }
  return links.slice(0, aboveNarrative);
}

export function readRobocoNote(text: string): RobocoNote | undefined {
  const read = text.includes("aliases") ? readFrontMatter(withoutMacLineEnds(text)) : undefined;
  if (read?.kind !== "read") return undefined;
  const properties = Object(read.properties) as Record<string, unknown>;
  const has = (name: string): boolean => name in properties;
  const aliases = [properties.aliases].flat().filter((alias) => typeof alias === "string");
  const shortId = /(?:^|\s)([\da-f]{8})(?=$|[\s,])/.exec(aliases.join(" "))?.[1];
  const isTask = has("status") && has("team");
  if (!shortId || has("annals_id") || !(isTask || has("agent") || has("participants")))
    return undefined;
  const heading = uncommentedLines(read.body).find(({ level }) => level === 1);
  const dependencies = listedLinks(text).flatMap((link) =>
    link.list === "Dependencies" ? [link.shortId] : [],
  );
  return { shortId, isTask, title: heading?.text.trim().slice(2).trim(), dependencies };
}

/** The short id in the name of a task note that is still where RoboCo put it. */
export function shortIdInRobocoPath(path: string): string | undefined {
  return /(?:^|\/)RoboCo\/(?:Archive\/\d{4}\/)?Tasks\/.*\(([\da-f]{8})\)\.md$/.exec(path)?.[1];
}

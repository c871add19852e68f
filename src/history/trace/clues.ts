import * as z from "zod/mini";
import { originSchema, originsIn } from "../../audits/tasks/origin";
import { applyEdits } from "../../markdown/edits";
import { unescaped } from "../../markdown/escape";
import { replaceVaultLinks } from "../../markdown/links";
import { findMarkers } from "../../notes/markers";
import { findNarrativeSection } from "../../notes/narrative";

/** What a text holds that may point at another step. */
export const cluesSchema = z.object({
  links: z.array(z.object({ target: z.string(), label: z.string() })),
  /** Whatever could be an id, an audit's slug or a file's name. */
  words: z.array(z.string()),
  /** Unless it does, a `Q3` in it is more likely a quarter than a question. */
  speaksOfAudit: z.boolean(),
  /** The work packages that it says it was made from. */
  origins: z.optional(z.array(originSchema)),
});

export type Clues = z.infer<typeof cluesSchema>;

const word = /[\p{L}\p{N}](?:[\p{L}\p{N}_./-]{0,200}[\p{L}\p{N}])?/gu;
const namesDocument = /^(?:[a-z]{1,8}-?\d{1,4}(?:\.\d+)*[a-z]?|F-\w+|\d{3}-[a-z].*|.*\.md)$/i;

export function cluesIn(markdown: string): Clues {
  const links: Clues["links"] = [];
  // Outside text reaches a note with its links escaped. They do not act there, but they still point.
  const text = unescaped(markdown);
  const rest = replaceVaultLinks(text.replace(/<!--[^]*?(?:-->|$)/g, ""), (target, label) => {
    links.push({ target, label });
    return " ";
  });
  const words = (rest.match(word) ?? []).filter((one) => /[\d-]|\.md$/i.test(one));
  const origins = originsIn(rest);
  return {
    ...(origins.length > 0 && { origins }),
    links,
    words: [...new Set(words.flatMap((one) => [one, ...one.split("/")]))],
    speaksOfAudit: /\b(?:audit|question)/i.test(rest),
  };
}

/** The other regions repeat the tree, which the facts tell better. */
const ownRegions = new Set(["description", "criteria", "commits", "notes", "comments"]);

/** Of a task's own words and what people added, less its narrative. Undefined when there are none. */
export function cluesInTaskNote(text: string): Clues | undefined {
  const cuts = [...findMarkers(text).regions.values()].filter(({ name }) => !ownRegions.has(name));
  const bare = applyEdits(
    text,
    cuts.map(({ from, to }) => ({ from, to, insert: "<!-- annals:end cut -->\n" })),
  );
  const { from = 0, to = 0 } = findNarrativeSection(bare, 0) ?? {};
  const own = bare.slice(0, from) + bare.slice(to);
  const clues = cluesIn(own.replace(/^(?:annals_id|parent|priority):.*/gm, ""));
  const words = clues.words.filter((one) => namesDocument.test(one));
  return words.length + clues.links.length > 0 ? { ...clues, words } : undefined;
}

import * as z from "zod/mini";
import { codeSpan } from "../../markdown/escape";
import { lineEndOf, linesOf, withoutMacLineEnds } from "../../markdown/lines";
import { isLinkable, replaceVaultLinks, wikilink } from "../../markdown/links";
import { annalsIdOf } from "../../tasks/identity";
import { clip } from "../../wording/phrases";
import type { Step } from "./steps";

/** Marks a note of links. They are kept apart, so that adding one edits no audit, plan or task. */
export const linksProperty = "annals_trace";

export const addedLinkSchema = z.object({
  /** Counted from 1. */
  line: z.number(),
  /** Each is a note or a task's id, and perhaps the id of something in it. */
  ends: z.array(z.object({ target: z.optional(z.string()), ids: z.array(z.string()) })),
});

type AddedLink = z.infer<typeof addedLinkSchema>;
export type LinkEnd = AddedLink["ends"][number];

export const newLinksNote = `---
${linksProperty}: true
---

Links that the trace cannot tell from the notes, one on each line. Delete a line to remove its link.

`;

export function addedLinksIn(text: string): AddedLink[] {
  return linesOf(text).flatMap((line, at) => {
    const item = /^\s*(?:[-*+]|\d+[.)])\s+(.*)/.exec(line.text)?.[1] ?? "";
    // A title may hold an arrow, so the links go first.
    const targets: string[] = [];
    const bare = replaceVaultLinks(item, (target) => ` \uE000${targets.push(target) - 1} `);
    const ends = bare.split(/→|-{1,8}>/).map((side) => {
      const words = side.split(/[\s`]+/).filter(Boolean);
      const link = words.find((one) => one.startsWith("\uE000"));
      return {
        target: link && targets[Number(link.slice(1))],
        ids: words.filter((one) => one !== link),
      };
    });
    return ends.length > 1 ? [{ line: at + 1, ends }] : [];
  });
}

/** Adds a line at the end, and keeps every other byte. */
export function withLink(text: string, from: Step, to: Step): string {
  const line = `- ${describe(from)} → ${describe(to)}`;
  if (linesOf(withoutMacLineEnds(text)).some((known) => known.text === line)) return text;
  const end = lineEndOf(text);
  return `${text}${/[\r\n]$/.test(text) ? "" : end}${line}${end}`;
}

function describe({ stage, id, title, path, note }: Step): string {
  const part = stage === "task" ? "" : ` ${codeSpan(id)}`;
  if (isLinkable(path)) return wikilink(path, clip(title, 80)) + part;
  if (note) return codeSpan(annalsIdOf(note.source, note.id)) + part;
  throw new Error(`Obsidian cannot link to "${path}". Take # | ^ [ ] and %% out of its name.`);
}

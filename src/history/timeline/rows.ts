import { DateTime } from "luxon";
import { joiner, oneLine } from "../../markdown/escape";
import { replaceVaultLinks } from "../../markdown/links";
import { clip } from "../../wording/phrases";
import type { Shipped } from "../trends/shipped";
import type { Week } from "../trends/weeks";
import type { Entry } from "./entry";

/** Stands above a week's roots. Those without a date have no week. */
export interface WeekHeading {
  key: string;
  week: Week | undefined;
  roots: number;
}

export type Row = WeekHeading | Entry;

export function rowsOf(entries: readonly Entry[]): Row[] {
  const rows: Row[] = [];
  let heading: WeekHeading | undefined;
  for (const entry of entries) {
    if (!heading || heading.week?.from !== entry.week?.from) {
      heading = { key: entry.week?.key ?? "undated", week: entry.week, roots: 0 };
      rows.push(heading);
    }
    heading.roots++;
    rows.push(entry);
  }
  return rows;
}

/** `2 Mar – 8 Mar 2026`, or `29 Dec 2025 – 4 Jan 2026`. */
export function daysOf({ firstDay, lastDay }: Week): string {
  const format = (day: string, pattern: string): string =>
    DateTime.fromISO(day, { zone: "utc", locale: "en" }).toFormat(pattern);
  const isOneYear = firstDay.slice(0, 4) === lastDay.slice(0, 4);
  return `${format(firstDay, isOneYear ? "d LLL" : "d LLL y")} – ${format(lastDay, "d LLL y")}`;
}

/** The narrative's first sentence or, until there is one, that of the tracker's final notes. */
export function gistOf({ note }: Shipped): string {
  return firstSentence(note.root.text) || firstSentence(note.facts.summary ?? "");
}

const sentenceEnd = /(\S*)[.!?…]["'”’)]*(?=\s+[^\s\p{Ll}])|[。！？]/gu;
const abbreviation = /^\(?(?:e\.g|i\.e|vs|cf|approx|no|mr|ms|mrs|dr|st|\p{L})$/iu;

export function firstSentence(markdown: string): string {
  const [paragraph = ""] = paragraphsOf(markdown.slice(0, 4000));
  for (const { 0: found, 1: word = "", index } of paragraph.slice(0, 400).matchAll(sentenceEnd)) {
    if (!abbreviation.test(word)) return clip(paragraph.slice(0, index + found.length), 240);
  }
  return clip(paragraph, 240);
}

/** Markdown as plain paragraphs, one for each list item, without headings, code blocks or comments. */
export function paragraphsOf(markdown: string): string[] {
  const prose = markdown.replace(
    /<!--[^]*?(?:-->|$(?![^]))|%%[^]*?%%|^ {0,3}(```|~~~)[^]*?^ {0,3}\1.*|^ {0,3}(?:#{1,6} |> ?\[!).*|!\[\[[^[\]\n]*\]\]/gm,
    "",
  );
  return replaceVaultLinks(prose, (_target, label) => label)
    .replace(/!?\[([^[\]\n]*)\]\([^()\s]*\)/g, "$1")
    .replace(/^[ \t>]*(?:[-*+]|\d+[.)]) +/gm, "\n")
    .replace(/^[ \t>]+/gm, "")
    .replace(
      /\\([!-/:-@[-`{-~])|`{1,8}([^`\n]+)`{1,8}|\*\*|~~|\*(\S[^*\n]*)\*|\b__?([^_\n]+)__?\b/g,
      "$1$2$3$4",
    )
    .split(/\n\s*\n/)
    .map((paragraph) => oneLine(paragraph.replaceAll(joiner, "")))
    .filter(Boolean);
}

import { linesOf } from "../markdown/lines";
import { hasWords, wordsOf } from "../markdown/words";
import { calloutPhrases } from "./callouts";
import { isRemainsOf } from "./cuts";
import { calloutNames, type CalloutName } from "./format";
import { markOfLine, marksOfText, splitMarks, writtenAmong } from "./line-marks";
import { exactHashOf, isEdited, type Generated, type Region } from "./markers";
import type { IntactNote } from "./parse";
import { unknownInMerge } from "./rescue";

export interface CalloutTyping {
  /** A person's words, which are their narrative. */
  typed: string;
  /** Lines that stand in the place of ours, and may be only what a deletion has left of them. */
  unsure: string;
}

/** What is not ours in a note's callouts. With the text that we wrote, less stays unsure. */
export function typedInCallouts(
  { markers, record }: Pick<IntactNote, "markers" | "record">,
  rendered?: (name: CalloutName) => Generated | undefined,
): CalloutTyping {
  const found = calloutNames.flatMap((name) => {
    const region = markers.regions.get(name);
    if (!region || !isEdited(region)) return [];
    return [
      typedIn(region, calloutPhrases[name], record.lines?.[region.exactHash], rendered?.(name)),
    ];
  });
  const all = (part: keyof CalloutTyping): string =>
    found
      .map((one) => one[part])
      .join("\n\n")
      .trim();
  return { typed: all("typed"), unsure: all("unsure") };
}

function typedIn(
  region: Region,
  phrases: string[],
  marks: string | undefined,
  rendered?: Generated,
): CalloutTyping {
  const wrote = splitMarks(marks ?? "");
  const unquoted = linesOf(region.content.replace(/^> ?/gm, "")).map(({ text }) => text);
  // Many click at the end of the callout and type on. Our instructions are no part of their words.
  const lines = unquoted.flatMap((line) => {
    const phrase = wrote.includes(markOfLine(line))
      ? undefined
      : phrases.find((one) => line.includes(one) && wrote.includes(markOfLine(one)));
    return phrase ? [phrase, line.replace(phrase, "").trim()] : [line];
  });
  const known = [
    ...wrote,
    ...phrases.map(markOfLine),
    ...splitMarks(marksOfText(rendered?.markdown ?? "")),
  ];
  const { written, seen } = writtenAmong(lines, new Set(known));
  const missing = wrote.filter((mark) => !seen.has(mark));

  const isExact = rendered !== undefined && exactHashOf(rendered) === region.exactHash;
  // With none of the callout left, a deletion could have spared only the ends of its fixed phrases.
  const isGone = marks !== undefined && seen.size === 0 && !/^>/m.test(region.content);
  const original = isExact ? rendered.markdown : isGone ? phrases.join("\n") : undefined;
  const wholeLines = (rendered?.markdown.split("\n") ?? []).map(wordsOf).filter(Boolean);
  const isTyped = (line: string): boolean => {
    if (marks !== undefined && missing.length === 0) return true;
    if (original !== undefined) return !isRemainsOf(line, original);
    return missing.length === 1 && wholeLines.some((words) => wordsOf(line).includes(words));
  };
  const others = lines.filter((line, at) => hasWords(line) && !written.has(at));
  const only = (some: string[]): string => {
    const rest = lines.filter((line) => !some.includes(line));
    return unknownInMerge(lines.join("\n"), [rest.join("\n")]);
  };
  const typed = others.filter(isTyped);
  return { typed: only(typed), unsure: only(others.filter((line) => !typed.includes(line))) };
}

import { wordsOf } from "../../markdown/words";
import { groupBy, groupByEach } from "../../values/groups";
import { digestOf } from "../digest";
import { auditLines } from "../read/scan";
import { phasesSection, waitingSections, type PlanLine } from "./outline";
import { amendRow, namesInRow, type PhaseRow } from "./phase-rows";

/** For each key, digests of the line as we last wrote it: of its bytes, and of its words. */
export type Written = Record<string, [exact: string, words: string]>;

/** A line of the plan, with what is to be put below it. */
interface Slot {
  text: string | undefined;
  section: string;
  /** The work package that it heads. */
  heads?: string;
  /** The work package that it stands in. */
  within?: string;
  below: string[];
  next?: Slot;
}

export const retiredNote =
  "No longer planned: its question has another verdict, was reworded or is gone.";

const isListed = (line = ""): boolean => /^(?:\||[-*+] |\d+\. )/.test(line);
const wordsDigest = (line: string): string => digestOf(wordsOf(line));
const sectionKey = (title: string): string => wordsOf(title);

export function writtenOf(outline: readonly PlanLine[]): Written {
  return Object.fromEntries(
    outline.map(({ key, text }) => [key, [digestOf(text), wordsDigest(text)]]),
  );
}

/**
 * Brings a plan up to date, line by line. A line is replaced or removed only while it still has
 * the words that we wrote. Otherwise it stays, the new line joins it, and its key is in `kept`.
 * An edited row of the table is amended instead, as two rows would disagree.
 */
export function mergePlan(
  plan: string,
  { lines: written, rows }: { lines: Written; rows?: Record<string, PhaseRow> },
  outline: readonly PlanLine[],
): { text: string; kept: string[] } {
  const slots = slotsOf(plan);
  const byWords = groupBy(
    slots.filter((slot) => slot.text?.trim()),
    (slot) => wordsDigest(slot.text ?? ""),
  );
  const byPlace = groupBy(
    [...byWords.values()].flat(),
    (slot) => `${wordsDigest(slot.text ?? "")} ${slot.section}`,
  );
  const byPackage = groupBy(
    [...byWords.values()].flat(),
    (slot) => `${wordsDigest(slot.text ?? "")} ${slot.within ?? ""}`,
  );
  const headings = groupBy(slots, (slot) => slot.heads);
  const headingOf = (key: string): Slot | undefined =>
    headings.get(key.slice("title ".length))?.find((slot) => slot.text !== undefined);
  const own = (key: string, section?: string): Slot | undefined => {
    const words = written[key]?.[1] ?? "";
    const found = byWords.get(words) ?? [];
    // Packages often have a line in common, such as their file.
    const within = /^(?!title |body ).* (WP\d+)$/.exec(key)?.[1];
    if (within) return byPackage.get(`${words} ${within}`)?.[0];
    const inSection =
      section === undefined ? undefined : byPlace.get(`${words} ${sectionKey(section)}`)?.[0];
    // A line with few words, such as "None.", is ours only where we put it.
    return inSection ?? (/^(?:none |divider)/.test(key) ? undefined : found[0]);
  };
  const table = slots.filter(({ section }) => section === sectionKey(phasesSection));
  const byName = groupByEach(table, ({ text }) => namesInRow(text ?? ""));
  /** Gives the row that was edited. Older plans do not record their rows, and said "Yes" in each. */
  const amend = (key: string, after: PhaseRow): Slot | undefined => {
    const slot = (rows?.[key] ?? after).names.flatMap((name) => byName.get(name) ?? [])[0];
    const before = rows?.[key] ?? { names: [], parallel: "Yes" };
    if (slot?.text) slot.text = amendRow(slot.text, before, after);
    return slot;
  };
  const isMarked = (slot: Slot, key: string): boolean =>
    marksIn(slot.text).length > 0 && digestOf(slot.text ?? "") !== written[key]?.[0];
  const kept: string[] = [];
  const added: string[] = [];
  for (const [section, lines] of groupBy(outline, (line) => line.section)) {
    const wanted = sectionKey(section);
    const inside = slots.filter((slot) => slot.section === wanted && slot.text?.trim());
    let anchor = section ? inside[0] : inside.at(-1);
    let started = false;
    for (const { key, text, row } of lines) {
      const before = written[key];
      const revived = !before && key.startsWith("title ") ? revive(headingOf(key)) : undefined;
      if (revived) {
        anchor = revived;
        continue;
      }
      const slot = own(key, section);
      const isNews = before?.[0] !== digestOf(text);
      const marked = slot && isMarked(slot, key) ? marksIn(slot.text) : undefined;
      const amended = before && row && (!slot || marked) && isNews && amend(key, row);
      if (amended) anchor = amended;
      else if (isNews) {
        const fresh = slot && withMarks(text, marked ?? []);
        if (before && !fresh) kept.push(key);
        // A new package goes last, so that it does not take over the notes below another.
        if (key.startsWith("title ") && !before) anchor = inside.at(-1);
        if (key.startsWith("title ") && before) anchor = headingOf(key) ?? inside.at(-1);
        if (slot && fresh) slot.text = fresh;
        else if (slot) slot.below.push(text);
        else if (anchor) anchor.below.push(text);
        else added.push(...(started || !section ? [] : [`## ${section}`]), text);
        started = true;
      }
      anchor = slot ?? (key.startsWith("title ") ? headingOf(key) : undefined) ?? anchor;
    }
  }

  const wanted = new Set(outline.map(({ key }) => key));
  const gone = Object.keys(written).filter((key) => !wanted.has(key));
  for (const key of gone.filter((name) => !name.startsWith("title "))) {
    const slot = own(key, key.replace(/^none /, ""));
    if (slot && !isMarked(slot, key)) slot.text = undefined;
    else kept.push(key);
    if (rows?.[key] && kept.at(-1) === key) amend(key, { names: [], parallel: "" });
  }
  for (const title of Object.values(waitingSections)) {
    const [heading, ...rest] = slots.filter(({ section }) => section === sectionKey(title));
    const isEmpty = [heading, ...rest].every((slot) => slot?.below.length === 0);
    if (heading && isEmpty && !rest.some(({ text }) => text?.trim())) heading.text = undefined;
  }
  for (const key of gone.filter((name) => name.startsWith("title "))) {
    const slot = own(key);
    retire(slot && !isMarked(slot, key) ? slot : undefined, headingOf(key));
  }
  return { text: joined(slots, added), kept };
}

/** Struck and highlighted words say something, though they add no word. */
function marksIn(line = ""): string[] {
  return line.match(/~~[^~]+~~|==[^=]+==/g) ?? [];
}

/** The line with the same words marked. Undefined when it lacks some of them. */
function withMarks(line: string, marks: readonly string[]): string | undefined {
  let rest = line;
  let done = "";
  for (const mark of marks) {
    const words = rest.includes(mark) ? mark : mark.slice(2, -2);
    let at = rest.indexOf(words);
    // Q1 is not the start of Q10.
    while (at >= 0 && /^\w\w$/.test(words.slice(-1) + rest.charAt(at + words.length)))
      at = rest.indexOf(words, at + words.length);
    if (at < 0) return undefined;
    done += rest.slice(0, at) + mark;
    rest = rest.slice(at + words.length);
  }
  return done + rest;
}

/** A package with someone's notes keeps its heading, and says that it is no longer planned. */
function retire(untouched: Slot | undefined, named: Slot | undefined): void {
  const heading = untouched ?? named;
  if (!heading) return;
  const next = filledBelow(heading);
  if (untouched && (!next || /^#{1,3} /.test(next.text ?? ""))) heading.text = undefined;
  else heading.below.push(retiredNote);
}

/** The heading of a package that was retired and is planned again, freed of its note. */
function revive(heading: Slot | undefined): Slot | undefined {
  const note = heading && filledBelow(heading);
  if (note?.text === retiredNote) note.text = undefined;
  return heading;
}

function filledBelow({ next }: Slot): Slot | undefined {
  let slot = next;
  while (slot && !slot.text?.trim()) slot = slot.next;
  return slot;
}

function slotsOf(plan: string): Slot[] {
  let section = "";
  let within: string | undefined;
  const slots = auditLines(plan, 0).lines.map(({ text, level, indent }): Slot => {
    if (level === 2 && indent > 0) section = sectionKey(text.slice(indent));
    const heads = level ? /^[\s#*~=]*(WP\d+)\b/.exec(text)?.[1] : undefined;
    if (heads ?? (level > 0 && level < 4)) within = heads;
    return { text, section, heads, within, below: [] };
  });
  slots.forEach((slot, at) => (slot.next = slots[at + 1]));
  return slots;
}

function joined(slots: readonly Slot[], added: readonly string[]): string {
  const lines: string[] = [];
  let fresh = false;
  let removed = false;
  const push = (text: string, isNew: boolean): void => {
    const last = lines.at(-1);
    if (removed && !text && !last) return;
    if ((isNew || fresh) && last && text && !(isListed(last) && isListed(text))) lines.push("");
    lines.push(text);
    [fresh, removed] = [isNew, false];
  };
  for (const { text, below } of slots) {
    if (text === undefined) removed = true;
    else push(text, false);
    for (const line of below) push(line, true);
  }
  for (const line of added) push(line, true);
  return `${lines.join("\n").trimEnd()}\n`;
}

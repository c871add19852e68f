import { replaceVaultLinks, targetNames } from "../markdown/links";
import { setProperties, type Properties, type PropertyValue } from "../markdown/properties";
import { wordsHashOf } from "../markdown/word-hashes";
import { isSame } from "../values/equality";
import { propertyNames, type PropertyName } from "./format";

/** A name that is absent is not touched; one that is undefined has no value of ours. */
export type OurProperties = Partial<Record<PropertyName, PropertyValue>>;

export interface PropertyMerge {
  /** The new `wrote` of the note's record. */
  wrote: string;
  /** YAML that a person typed where we are about to write. */
  displaced: string[];
  /** Makes the changes in a text that still begins with the same properties. */
  applyTo(text: string): string;
}

interface NoteWithProperties {
  text: string;
  properties: Extract<Properties, { kind: "read" }>;
  record: { wrote?: string };
}

export function mergeProperties(
  note: NoteWithProperties,
  ours: OurProperties,
  path: string,
): PropertyMerge {
  const wrote = note.record.wrote ?? "";
  const changes: [string, PropertyValue | undefined][] = [];
  const displaced: string[] = [];
  for (const [name, value] of Object.entries<PropertyValue | undefined>(ours)) {
    const entry = note.properties.entries.get(name);
    const isOurs = entry !== undefined && isOurValue(name, entry.value, wrote);
    if (value === undefined ? !isOurs : isCurrent(name, entry?.value, value, path)) continue;
    changes.push([name, value]);
    if (!entry) continue;
    const says =
      entry.value !== null && !isOurs && markOf(name, entry.value) !== markOf(name, value);
    const hasComment = note.text.slice(entry.from, entry.valueSpan.from).includes("#");
    if (says || hasComment) displaced.push(note.text.slice(entry.from, entry.to));
  }

  const untouched = [...note.properties.entries]
    .filter(([name, entry]) => !(name in ours) && isOurValue(name, entry.value, wrote))
    .map(([name, entry]) => [name, entry.value] as const);
  return {
    wrote: marksOf([...untouched, ...Object.entries(ours)]),
    displaced,
    applyTo: (text) => setProperties(text, changes, note.properties, propertyNames),
  };
}

export function marksOf(values: readonly (readonly [string, unknown])[]): string {
  const marks = values.flatMap(([name, value]) =>
    value === undefined ? [] : [markOf(name, value)],
  );
  return marks.sort().join(" ");
}

export function isOurValue(name: string, value: unknown, wrote: string): boolean {
  return wrote.includes(markOf(name, value));
}

/** Obsidian's Properties panel may drop the seconds and zone of a time. That is no edit. */
function markOf(name: string, value: unknown): string {
  const text = textOf(value).replace(/^(\d{4}-\d\d-\d\dT\d\d:\d\d)[\d:.]*Z?$/, "$1");
  return wordsHashOf(text, `${name} `).slice(-6);
}

function textOf(value: unknown): string {
  if (typeof value === "string") return value;
  if (typeof value === "object" && value && "dateTime" in value) return String(value.dateTime);
  return value === undefined ? "" : JSON.stringify(value);
}

function isCurrent(name: string, present: unknown, wanted: PropertyValue, path: string): boolean {
  if (Array.isArray(wanted)) return isSame(present, wanted);
  if (present === (typeof wanted === "object" ? wanted.dateTime : wanted)) return true;
  if (name !== "parent" || typeof present !== "string" || typeof wanted !== "string") return false;
  // After a rename, Obsidian rewrites the link in the user's own style.
  const [, target = "", label = ""] = /^\[\[(.*)\|(.*)\]\]$/.exec(wanted) ?? [];
  const matches = (found: string, shown: string): string =>
    shown === label && targetNames(found, target, path) ? "" : found;
  return target !== "" && present !== "" && replaceVaultLinks(present, matches) === "";
}

import { replaceVaultLinks, targetNames } from "../markdown/links";
import { editList, itemsOf } from "../markdown/list-property";
import {
  readProperties,
  setProperties,
  type Properties,
  type PropertyValue,
} from "../markdown/properties";
import { wordsHashOf } from "../markdown/word-hashes";
import { isSame } from "../values/equality";
import type { PropertyName } from "./format";
import { isSharedList, type ShapedProperties } from "./shape/shaped";

/** A name that is absent is not touched; one that is undefined has no value of ours. */
export type OurProperties = Partial<Record<PropertyName, PropertyValue>>;

export interface PropertyMerge {
  /** The new `wrote` of the note's record. */
  wrote: string;
  /** By name, YAML that a person typed where we are about to write. */
  displaced: Map<string, string>;
  /** Makes the changes in a text that still begins with the same properties. */
  applyTo(text: string): string;
}

interface NoteWithProperties {
  text: string;
  properties: Extract<Properties, { kind: "read" }>;
  record: { wrote?: string };
}

export interface WantedProperties {
  /** A name that is absent is not touched. */
  values: ShapedProperties;
  order: readonly string[];
  /** Links of ours that lead wherever a person or Obsidian has pointed them since. */
  freeLinks?: ReadonlySet<string>;
  /** The name of the link to the parent. */
  parent?: string;
}

export function mergeProperties(
  note: NoteWithProperties,
  wanted: WantedProperties,
  path: string,
): PropertyMerge {
  const { entries } = note.properties;
  const wrote = note.record.wrote ?? "";
  const changes: [string, PropertyValue | undefined][] = [];
  const lists: [name: string, add: string[], remove: number[]][] = [];
  const displaced = new Map<string, string>();
  const written: (readonly [string, unknown])[] = [];
  for (const [name, value] of wanted.values) {
    const entry = entries.get(name);
    if (isSharedList(value)) {
      const { add, remove, own, isShared } = mergeList(name, entry?.value, value.items, wrote);
      written.push(...own.map((item) => [name, item] as const));
      if (add.length + remove.length === 0) continue;
      const yaml = entry ? note.text.slice(entry.from, entry.to) : "";
      const hasComment = /\s#/.test(yaml.replace(/"(?:[^"\\\n]|\\.)*"/g, ""));
      if (!isShared && !hasComment) changes.push([name, own.length > 0 ? own : undefined]);
      else lists.push([name, add, remove]);
      continue;
    }
    written.push([name, value]);
    const isOurs = entry !== undefined && isOurValue(name, entry.value, wrote);
    if (value === undefined ? !isOurs : isCurrent(name, entry?.value, value, wanted, path))
      continue;
    changes.push([name, value]);
    if (!entry) continue;
    const says =
      entry.value !== null && !isOurs && markOf(name, entry.value) !== markOf(name, value);
    const hasComment = note.text.slice(entry.from, entry.valueSpan.from).includes("#");
    if (says || hasComment) displaced.set(name, note.text.slice(entry.from, entry.to));
  }

  for (const [name, { value }] of entries) {
    const parts = wanted.values.has(name) ? [] : [value, ...(itemsOf(value) ?? [])];
    for (const part of parts) if (wrote.includes(markOf(name, part))) written.push([name, part]);
  }
  return {
    wrote: marksOf(written),
    displaced,
    applyTo: (text) =>
      lists.reduce(
        (result, list) => editList(result, ...list),
        setProperties(text, changes, note.properties, wanted.order),
      ),
  };
}

/** Ours come first and win over a template's, whose lists we join. */
export function newProperties(
  wanted: WantedProperties,
  template = "",
): { head: string; wrote: string } {
  const given = readProperties(template);
  const first: [string, PropertyValue][] = [];
  const shared: ShapedProperties = new Map();
  for (const [name, value] of wanted.values) {
    if (isSharedList(value)) shared.set(name, value);
    else if (value !== undefined) first.push([name, value]);
  }
  let [head, wrote] = [setProperties("", first), marksOf(first)];
  if (given.kind === "read") {
    const taken = first.map(([name]) => [name, undefined] as const);
    head = head.replace(/---\n$/, () => setProperties(template, taken, given).replace(/.*\n/, ""));
  }
  const properties = shared.size > 0 ? readProperties(head) : undefined;
  if (properties?.kind === "read") {
    const note = { text: head, properties, record: { wrote } };
    const merged = mergeProperties(note, { ...wanted, values: shared }, "");
    [head, wrote] = [merged.applyTo(head), merged.wrote];
  }
  return { head, wrote };
}

/** Each item has its own mark. One that the person had before we wanted it stays theirs. */
function mergeList(
  name: string,
  value: unknown,
  wanted: string[],
  wrote: string,
): { add: string[]; remove: number[]; own: string[]; isShared: boolean } {
  const present = itemsOf(value)?.map(textOf);
  if (!present) return { add: [], remove: [], own: [], isShared: true };
  const isOurs = (item: string): boolean => wrote.includes(markOf(name, item));
  const isAlike = (item: string, other: string): boolean =>
    item === other || isSameLink(item, other);
  const remove = present.flatMap((item, at) =>
    isOurs(item) && !wanted.some((one) => isAlike(item, one)) ? [at] : [],
  );
  // A mark cannot tell "Bug" from "bug", so ours is not added beside the person's.
  const theirs = present.filter((item) => !isOurs(item)).map((item) => markOf(name, item));
  const own = wanted
    .filter((item) => !theirs.includes(markOf(name, item)))
    .map((item) => present.find((one) => isAlike(one, item)) ?? item);
  const add = own.filter((item) => !present.includes(item));
  return { add, remove, own, isShared: theirs.length > 0 };
}

export function marksOf(values: readonly (readonly [string, unknown])[]): string {
  const marks = values.flatMap(([name, value]) =>
    value === undefined ? [] : [markOf(name, value)],
  );
  return [...new Set(marks)].sort().join(" ");
}

export function isOurValue(name: string, value: unknown, wrote: string): boolean {
  const isMarked = (part: unknown): boolean => wrote.includes(markOf(name, part));
  return isMarked(value) || (Array.isArray(value) && value.length > 0 && value.every(isMarked));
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

function isCurrent(
  name: string,
  present: unknown,
  wanted: PropertyValue,
  { parent, freeLinks }: WantedProperties,
  path: string,
): boolean {
  if (Array.isArray(wanted)) return isSame(present, wanted);
  if (present === (typeof wanted === "object" ? wanted.dateTime : wanted)) return true;
  if (typeof present !== "string" || typeof wanted !== "string") return false;
  if (name === parent) return isSameLink(present, wanted, path);
  return freeLinks?.has(name) === true && isSameLink(present, wanted);
}

/** After a rename, Obsidian rewrites a link in the user's own style. Without `path`, any target will do. */
function isSameLink(present: string, wanted: string, path?: string): boolean {
  const [, target = "", label = ""] = /^\[\[(.*)\|(.*)\]\]$/.exec(wanted) ?? [];
  const matches = (found: string, shown: string): string =>
    shown === label && (path === undefined || targetNames(found, target, path)) ? "" : found;
  return target !== "" && present !== "" && replaceVaultLinks(present, matches) === "";
}

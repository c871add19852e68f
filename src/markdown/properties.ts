import { isMap, isNode, isScalar, isSeq } from "yaml";
import { clip } from "../wording/phrases";
import { applyEdits, type Edit, type Span } from "./edits";
import { joiner, unicodeEscape } from "./escape";
import { withoutMacLineEnds } from "./lines";
import { parseYaml, valueOf, YamlFault } from "./yaml";

export interface Property extends Span {
  value: unknown;
  /** Where the value stands, without a comment behind it. */
  valueSpan: Span;
  /** Where each item stands, if it is a list. */
  itemSpans?: Span[];
}

export type Properties =
  | { kind: "none"; bodyFrom: number }
  | { kind: "broken"; bodyFrom: number; reason: string; yaml: Span }
  | { kind: "read"; bodyFrom: number; entries: Map<string, Property>; yaml: Span };

/** A value that is written without quotes, so that Obsidian takes it as a date and time. */
export interface DateTimeValue {
  dateTime: string;
}

export type PropertyValue = string | number | boolean | DateTimeValue | string[];

const opening = /^\uFEFF?---[ \t]*\r?\n/;

export function readProperties(saved: string): Properties {
  const text = withoutMacLineEnds(saved);
  const from = opening.exec(text)?.[0].length;
  if (from === undefined) return { kind: "none", bodyFrom: text.startsWith("\uFEFF") ? 1 : 0 };

  const closing = /^---[ \t]*(?:\r?\n|$(?![^]))/gm;
  closing.lastIndex = from;
  const close = closing.exec(text);
  if (!close) {
    const reason = 'the closing "---" is missing';
    return { kind: "broken", bodyFrom: from, reason, yaml: { from, to: from } };
  }
  const yaml = { from, to: close.index };
  const bodyFrom = closing.lastIndex;
  try {
    const entries = parseEntries(text.slice(yaml.from, yaml.to), from);
    return { kind: "read", bodyFrom, entries, yaml };
  } catch (error) {
    if (!(error instanceof YamlFault)) throw error;
    // It comes with pasted text, and nobody can see it.
    const name = /^([\w-]+):\u00A0/m.exec(text.slice(yaml.from, yaml.to))?.[1];
    const reason = name ? `a no-break space follows "${clip(name, 40)}:"` : error.message;
    return { kind: "broken", bodyFrom, reason, yaml };
  }
}

function parseEntries(source: string, offset: number): Map<string, Property> {
  // Other tools would end the properties there.
  if (/(?:^|\n)---/.test(source)) throw new YamlFault('a line among them begins with "---"');
  const document = parseYaml(source);
  const entries = new Map<string, Property>();
  if (!document.contents) return entries;
  if (!isMap(document.contents) || document.contents.flow)
    throw new YamlFault('they are not "name: value" lines');

  for (const { key, value } of document.contents.items) {
    if (!isScalar(key)) continue;
    const [valueFrom, valueTo] = isNode(value) ? value.range : [key.range[1], key.range[1]];
    const end = source.slice(0, valueTo).trimEnd().length;
    entries.set(String(key.value), {
      from: offset + key.range[0],
      to: offset + end,
      value: isNode(value) ? valueOf(value, document) : null,
      valueSpan: { from: offset + Math.min(valueFrom, end), to: offset + end },
      itemSpans: isSeq(value)
        ? value.items.map(({ range }) => ({ from: offset + range[0], to: offset + range[1] }))
        : undefined,
    });
  }
  return entries;
}

/**
 * Sets properties, or removes those given as undefined, and keeps every other byte: comments,
 * quoting and order. A new property goes below the one before it in `order`, or else last. Adds
 * a block when there is none. Throws when the block is broken.
 */
export function setProperties(
  text: string,
  changes: Iterable<readonly [string, PropertyValue | undefined]>,
  properties = readProperties(text),
  order: readonly string[] = [],
): string {
  if (properties.kind === "broken") {
    throw new Error(`The properties cannot be read: ${properties.reason}.`);
  }
  if (properties.kind === "none") {
    const lines = [...changes]
      .map(([name, value]) => (value === undefined ? "" : `${lineFor(name, value)}\n`))
      .join("");
    const at = properties.bodyFrom;
    return lines ? applyEdits(text, [{ from: at, to: at, insert: `---\n${lines}---\n` }]) : text;
  }

  const { entries, yaml } = properties;
  const fed = withoutMacLineEnds(text);
  const indent = /^ *(?=[^\s#])/m.exec(fed.slice(yaml.from, yaml.to))?.[0] ?? "";
  const wanted = new Map(changes);
  const edits = [...wanted].flatMap(([name, value]): Edit[] => {
    const entry = entries.get(name);
    if (value === undefined) return entry ? [removal(fed, entry)] : [];
    if (entry) return [{ from: entry.from, to: entry.to, insert: lineFor(name, value) }];
    const earlier = order
      .slice(0, Math.max(0, order.indexOf(name)))
      .filter((other) => !wanted.has(other) || wanted.get(other) !== undefined)
      .flatMap((other) => entries.get(other) ?? [])
      .at(-1);
    const at = earlier ? fed.indexOf("\n", earlier.to) + 1 : yaml.to;
    return [{ from: at, to: at, insert: `${indent}${lineFor(name, value)}\n` }];
  });
  return applyEdits(text, edits);
}

/** A comment behind the value stays, on a line of its own. */
function removal(text: string, entry: Property): Edit {
  const lineEnd = text.indexOf("\n", entry.to) + 1;
  const rest = text.slice(entry.to, lineEnd);
  return rest.trim()
    ? { from: entry.from, to: entry.to + rest.search(/\S/), insert: "" }
    : { from: text.lastIndexOf("\n", entry.from) + 1, to: lineEnd, insert: "" };
}

const plain = /^[A-Za-z][\w ./()-]*$/;
const readsAsOtherType = /^(?:y|n|yes|no|on|off|true|false|null|e\d+)$| $/i;

function lineFor(name: string, value: PropertyValue): string {
  if (Array.isArray(value)) return `${name}: [${value.map(scalarFor).join(", ")}]`;
  return `${name}: ${typeof value === "object" ? value.dateTime : scalarFor(value)}`;
}

/** Text is quoted unless YAML 1.1 and 1.2 would both read it back as the same text. */
export function scalarFor(value: string | number | boolean): string {
  if (typeof value !== "string" || (plain.test(value) && !readsAsOtherType.test(value)))
    return String(value);
  return JSON.stringify(value).replace(
    // Besides what YAML forbids: what reorders a line, and the start of a Templater tag or a comment.
    /[\u007F-\u009F\u2028-\u202E\u2066-\u2069\uFEFF\uFFFE\uFFFF]|<(?=[%!])/g,
    unicodeEscape,
  );
}

/** As it was before `propertyText`. */
export function textProperty(properties: Properties, name: string): string | undefined {
  const value = properties.kind === "read" ? properties.entries.get(name)?.value : undefined;
  if (typeof value !== "string" && typeof value !== "number") return undefined;
  return String(value).replaceAll(joiner, "");
}

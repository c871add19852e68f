import * as z from "zod/mini";
import { plainText, propertyText } from "../../markdown/escape";
import { withLineFeeds } from "../../markdown/lines";
import { readProperties, setProperties, type PropertyValue } from "../../markdown/properties";
import { scanLines } from "../../markdown/scan";
import { findSection } from "../../markdown/sections";
import { shortIdOf } from "../../tasks/identity";
import type { TaskFacts } from "../../tasks/task";
import { narrativeTitle } from "../format";
import { titleOf } from "../mentions";
import { completionDay, formatDay, isoDay } from "./day-format";

/** What a template note gives each new note. From then on it is the person's. */
export interface Template {
  /** Its properties, with their dashes. Empty when it has none. */
  head: string;
  /** What goes above the narrative, and below the generated sections. */
  above: string;
  below: string;
}

const field = /\{\{\s?(title|id|project|source|date)(?::([^{}]*))?\s?\}\}/g;
/** In code, a tracker's text could become part of a program. */
const fieldOrCode = new RegExp(
  ["<%[^]*?(?:%>|$)", "(?<run>`+|~~~+)[^]*?(?:\\k<run>|$)", field.source].join("|"),
  "g",
);

/** Throws with the reason for a note that cannot be a template. */
export function readTemplate(saved: string): Template {
  const text = withLineFeeds(saved.replace(/^\uFEFF/, "").replaceAll("\r\n", "\n"));
  for (const [, , format] of text.matchAll(field)) formatDay("2026-09-30", format ?? isoDay);
  // A field's braces would be a map in YAML.
  const bodyFrom = readProperties(text).bodyFrom;
  const head = text.slice(0, bodyFrom).replace(field, (found) => standInFor(found));
  const properties = readProperties(head);
  if (properties.kind === "broken")
    throw new Error(`Its properties cannot be read: ${properties.reason}.`);
  if (/^\s*["']?annals_|<!--\s*annals:/m.test(text))
    throw new Error('Take out its "annals_" properties and "annals:" comments.');

  const body = text.slice(bodyFrom);
  const lines = [...scanLines(body)];
  if (lines.at(-1)?.fence) throw new Error("A code block in it is never closed.");
  const narrative = findSection(body, narrativeTitle);
  if (narrative && body.slice(narrative.from, narrative.to).trim())
    throw new Error('Leave its "Narrative" section empty, or every root would count as narrated.');
  const split = narrative?.heading.from ?? lines.find(({ level }) => level === 2)?.from;
  return {
    head: properties.kind === "read" ? head.replace(/\n?$/, "\n") : "",
    above: body.slice(0, split).trim(),
    below: body.slice(narrative?.to ?? split ?? body.length).trim(),
  };
}

const standIn = /annalsfield([\da-f]+)x/g;

function standInFor(found: string): string {
  const codes = found.split("").map((unit) => unit.charCodeAt(0).toString(16).padStart(4, "0"));
  return `annalsfield${codes.join("")}x`;
}

function withFieldsBack(text: string): string {
  return text.replace(standIn, (_found, codes: string) =>
    codes.replace(/.{4}/g, (code) => String.fromCharCode(parseInt(code, 16))),
  );
}

/** With its fields filled in. The date is that of the completion, as no note holds a sync's time. */
export function filledTemplate(
  { head, above, below }: Template,
  source: string,
  facts: TaskFacts,
  zone?: string,
): Template {
  const day = completionDay(facts, zone);
  const [title, id, { project }] = [titleOf(facts), shortIdOf(facts.id), facts];
  const values: Record<string, string | undefined> = { title, id, project, source };
  const fill = (text: string, asText: (value: string) => string): string =>
    text.replace(fieldOrCode, (found, _run, name?: string, format: string = isoDay) => {
      if (name === undefined) return found;
      return name === "date" ? (day ? formatDay(day, format) : "") : asText(values[name] ?? "");
    });
  const inProperty = (value: string): string => fill(withFieldsBack(value), propertyText);

  const properties = readProperties(head);
  const changes = [...(properties.kind === "read" ? properties.entries : [])].flatMap(
    ([name, { value, from, to }]): [string, PropertyValue][] => {
      if (!head.slice(from, to).includes("annalsfield")) return [];
      if (typeof value === "string") return [[name, inProperty(value)]];
      const texts = z.array(z.string()).safeParse(value).data;
      return texts ? [[name, texts.map(inProperty)]] : [];
    },
  );
  return {
    head: withFieldsBack(setProperties(head, changes, properties)),
    above: fill(above, plainText),
    below: fill(below, plainText),
  };
}

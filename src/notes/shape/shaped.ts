import { propertyText } from "../../markdown/escape";
import { portableName } from "../../markdown/file-name";
import { wikilink } from "../../markdown/links";
import type { PropertyValue } from "../../markdown/properties";
import { shortIdOf } from "../../tasks/identity";
import type { TaskFacts } from "../../tasks/task";
import { isSame } from "../../values/equality";
import { propertyNames, type SectionName } from "../format";
import type { OurProperties, WantedProperties } from "../merge-properties";
import type { NoteRecord } from "../record";
import type { RenderedTask } from "../render";
import { completionDay } from "./day-format";
import { maxNameBytes } from "./path-pattern";
import { dailyNotePath, extraNames, isOff, nameIn, usualTagPrefix, type Shape } from "./shape";

/** Some items of ours in a list that is also the reader's, such as `tags`. */
export interface SharedList {
  items: string[];
}

/** By the note's names for them, in the order of a new note. Undefined is no value of ours. */
export type ShapedProperties = Map<string, PropertyValue | SharedList | undefined>;

export function isSharedList(value: PropertyValue | SharedList | undefined): value is SharedList {
  return typeof value === "object" && "items" in value;
}

/** What a shape adds comes from `facts`, and is known only where the task was rendered whole. */
function shapedProperties(
  ours: OurProperties,
  shape: Shape | undefined,
  facts: TaskFacts | undefined,
): ShapedProperties {
  const extras = shape && facts && "title" in ours ? extrasOf(facts, shape) : {};
  return new Map(
    Object.entries({ ...ours, ...extras }).flatMap(([name, value]) => {
      const shown = nameIn(shape, name);
      return shown === undefined ? [] : [[shown, value] as const];
    }),
  );
}

/** The names that a shape gives our properties, in the order of a new note. */
export function propertyOrderOf(shape: Shape | undefined): string[] {
  const all = shape ? [...propertyNames, ...extraNames, "tags", "aliases"] : propertyNames;
  return all.flatMap((name) => nameIn(shape, name) ?? []);
}

function extrasOf(
  facts: TaskFacts,
  shape: Shape,
): Record<string, PropertyValue | SharedList | undefined> {
  const list = (texts: string[] = [], show: (text: string) => string | undefined): SharedList => ({
    items: [...new Set(texts.map(show))].flatMap((item) => (item ? [item] : [])),
  });
  const { dailyNote, tagPrefix = usualTagPrefix } = shape;
  const day = dailyNote && completionDay(facts, shape.zone);
  return {
    ...(shape.linkProject && { project: linkTo(facts.project) }),
    ...(shape.linkPeople && {
      assignee: linkTo(facts.assignee),
      authors: list(facts.authors, linkTo),
    }),
    ...(shape.labels === "property" && { labels: list(facts.labels, propertyText) }),
    ...(dailyNote && { completed_on: day && wikilink(dailyNotePath(day, dailyNote), day) }),
    ...(shape.labels === "tags" && { tags: list(facts.labels, (one) => tagOf(one, tagPrefix)) }),
    ...(shape.alias && { aliases: list([shortIdOf(facts.id)], propertyText) }),
  };
}

/** By name alone, so that it finds a person's own note as well as our page, on every device. */
function linkTo(name = ""): string | undefined {
  const target = portableName(name, maxNameBytes.title);
  return target ? wikilink(`${target}.md`, name) : propertyText(name) || undefined;
}

/** A tag has no spaces or punctuation, and is more than digits. */
function tagOf(label: string, prefix: string): string | undefined {
  const levels = label
    .split(/[/:]/)
    .map((level) => level.match(/[\p{L}\p{M}\p{N}\p{Extended_Pictographic}_]+/gu)?.join("-"))
    .filter(Boolean);
  if (levels.length === 0) return undefined;
  return [prefix, ...levels].filter(Boolean).join("/").replace(/^\d+$/, "_$&");
}

/** A section that is off is empty. One whose text is unknown stays, as it may be the last record. */
export function shapedSections(
  { sections, facts }: RenderedTask,
  shape: Shape | undefined,
): RenderedTask["sections"] {
  if (!shape?.sectionsOff) return sections;
  // A waiver's reason is a person's words, and shows nowhere else.
  const hasWaiver = facts.findings?.some(({ waiver }) => waiver) ?? false;
  const isHidden = (name: SectionName): boolean =>
    isOff(name, shape) && !(name === "findings" && hasWaiver);
  return new Map([...sections].map(([name, shown]) => [name, isHidden(name) ? undefined : shown]));
}

/** The properties of a note in `record`'s shape, without what `earlier` shapes had us write. */
export function wantedProperties(
  ours: OurProperties,
  { shape, task }: Pick<NoteRecord, "shape" | "task">,
  earlier: readonly (Shape | undefined)[] = [],
): WantedProperties {
  const values = shapedProperties(ours, shape, task);
  const freeLinks = new Set(shape && values.keys());
  for (const other of earlier.filter((one) => !isSame(one, shape))) {
    for (const [name, value] of shapedProperties(ours, other, task)) {
      if (!isSame(value, values.get(name))) freeLinks.delete(name);
      if (!values.has(name)) values.set(name, isSharedList(value) ? { items: [] } : undefined);
    }
  }
  return { values, freeLinks, order: propertyOrderOf(shape), parent: nameIn(shape, "parent") };
}

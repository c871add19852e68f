import { IANAZone } from "luxon";
import * as z from "zod/mini";
import { textProperty, type Properties } from "../../markdown/properties";
import { isSame } from "../../values/equality";
import { groupByEach } from "../../values/groups";
import { clip, listOf, messageOf } from "../../wording/phrases";
import { didYouMean } from "../../wording/spelling";
import { propertyNames, sectionNames, type SectionName } from "../format";
import { formatDay, isoDay } from "./day-format";
import { checkParts, checkPattern, usualPattern } from "./path-pattern";

/** Properties that a note has only when its shape asks for them. */
export const extraNames = ["authors", "labels", "completed_on"] as const;

/** Every property that can be renamed or left out. The ids are how every release finds a note. */
export const shapeableNames: readonly string[] = [
  ...propertyNames.filter((name) => !name.startsWith("annals_")),
  ...extraNames,
];

/** Those that a note in this shape can have. */
export function shapeableNamesIn(shape: Shape | undefined): string[] {
  const asked: Record<string, unknown> = {
    authors: shape?.linkPeople,
    labels: shape?.labels === "property",
    completed_on: shape?.dailyNote,
  };
  return shapeableNames.filter((name) => !(name in asked) || asked[name]);
}

export const usualTagPrefix = "label";

/** A check that throws its reason. Most notes have one shape, so what passed last is not tried again. */
function passing<Value>(check: (value: Value) => void): z.core.$ZodCheck<Value> {
  let passed: string | undefined;
  return z.check<Value>(({ value, issues }) => {
    const json = JSON.stringify(value);
    try {
      if (json !== passed) check(value);
      passed = json;
    } catch (error) {
      issues.push({ code: "custom", message: messageOf(error), input: value });
    }
  });
}

function checkKnown(name: string, known: readonly string[], what: string): void {
  if (known.includes(name)) return;
  const hint = didYouMean(name, known) || ` The choices are ${listOf(known)}.`;
  throw new Error(`"${clip(name, 40)}" is no ${what}.${hint}`);
}

function checkNames(names: Record<string, string | false>): void {
  for (const [ours, name] of Object.entries(names)) {
    checkKnown(ours, shapeableNames, "property that can be renamed");
    if (name === false) continue;
    if (!/^\p{L}[\p{L}\p{N}_-]{0,39}$/u.test(name))
      throw new Error(
        `"${clip(name, 50)}" cannot name a property. Begin with a letter, and use up to 40 letters, digits, _ and -.`,
      );
    if (/^(?:annals_.*|tags?|alias(?:es)?|cssclass(?:es)?|true|false|null)$/i.test(name))
      throw new Error(`"${name}" has a meaning of its own. Choose another name.`);
  }
  // Obsidian does not tell names apart by their case.
  const holders = groupByEach(shapeableNames, (ours) => [
    nameIn({ properties: names }, ours)?.toLowerCase(),
  ]);
  for (const [name, [first, second]] of holders)
    if (second) throw new Error(`"${first}" and "${second}" would both be named "${name}".`);
}

function checkDailyNote({ folder, format }: { folder?: string; format: string }): void {
  const paths = ["2026-09-30", "2026-09-29"].map((day) => dailyNotePath(day, { folder, format }));
  checkParts(paths[0] ?? "");
  if (paths[0] === paths[1]) throw new Error(`The format must name the day, as ${isoDay} does.`);
}

export function dailyNotePath(day: string, { folder, format }: DailyNotes): string {
  return [folder, formatDay(day, format)].filter(Boolean).join("/");
}

const text = z.string().check(z.maxLength(200));
const dailyNotesSchema = z.object({ folder: z.optional(text), format: text });
const sectionsSchema = z.optional(
  z.array(z.string().check(passing((name) => checkKnown(name, sectionNames, "section")))),
);

const parts = {
  /** Below the folder for notes. */
  path: z.optional(text.check(passing(checkPattern))),
  /** By our name for it, what a property is called. False leaves it out. */
  properties: z.optional(
    z
      .record(z.string(), z.union([z.string(), z.literal(false)], "Give a name, or false."))
      .check(passing(checkNames)),
  ),
  labels: z.optional(z.enum(["property", "tags"])),
  tagPrefix: z.optional(
    text.check(
      z.regex(
        /^(?:[\p{L}\p{N}_-]+(?:\/[\p{L}\p{N}_-]+)*)?$/u,
        "A prefix is letters, digits, _ and -, with / between its levels and no #.",
      ),
    ),
  ),
  alias: z.optional(z.boolean()),
  linkPeople: z.optional(z.boolean()),
  linkProject: z.optional(z.boolean()),
  dailyNote: z.optional(dailyNotesSchema.check(passing(checkDailyNote))),
  /** These come first, and the rest follow in their usual order. */
  sectionOrder: sectionsSchema,
  sectionsOff: sectionsSchema,
};

/** As the shared settings hold it. */
export const shapeSettingsSchema = z.looseObject({ ...parts, template: z.optional(text) }).check(
  passing((shape) => {
    for (const key of Object.keys(shape))
      checkKnown(key, [...Object.keys(parts), "template"], "setting of a note's shape");
  }),
);

/** As a note records it, so that a device with other settings still merges the note as it is. */
export const shapeSchema = z.object({
  ...parts,
  /** Where the days in its path and its daily note begin. */
  zone: z.optional(z.string().check(z.refine((zone) => IANAZone.create(zone).isValid))),
  /** While a note is on the move: the paths that links to it may still name. */
  movedFrom: z.optional(z.array(z.string())),
});

export type DailyNotes = z.infer<typeof dailyNotesSchema>;
export type Shape = z.infer<typeof shapeSchema>;
export type ShapeSettings = Omit<Shape, "zone" | "movedFrom"> & { template?: string };

/** Without whatever is as usual, and in one order. Undefined when nothing is left. */
export function tidied(given: ShapeSettings = {}): ShapeSettings | undefined {
  const renamed = shapeableNames.flatMap((ours) => {
    const name = given.properties?.[ours] ?? ours;
    return name === ours ? [] : [[ours, name] as const];
  });
  const [order, off] = [sectionOrderOf(given), sectionNames.filter((name) => isOff(name, given))];
  const shape: ShapeSettings = {
    path: given.path === usualPattern ? undefined : given.path,
    properties: renamed.length > 0 ? Object.fromEntries(renamed) : undefined,
    labels: given.labels,
    tagPrefix:
      given.labels === "tags" && given.tagPrefix !== usualTagPrefix ? given.tagPrefix : undefined,
    alias: given.alias ? true : undefined,
    linkPeople: given.linkPeople ? true : undefined,
    linkProject: given.linkProject ? true : undefined,
    dailyNote: given.dailyNote,
    sectionOrder: isSame(order, sectionNames) ? undefined : order,
    sectionsOff: off.length > 0 ? off : undefined,
    template: given.template === "" ? undefined : given.template,
  };
  return isSame(shape, {}) ? undefined : shape;
}

/** The shape of a new note. Undefined is the usual one, which a note does not record. */
export function shapeIn(settings: { shape?: ShapeSettings; timeZone?: string }): Shape | undefined {
  const shape = settings.shape && tidied({ ...settings.shape, template: undefined });
  const hasDays = shape?.dailyNote ?? shape?.path?.includes("{completed");
  return hasDays && settings.timeZone !== "UTC" ? { ...shape, zone: settings.timeZone } : shape;
}

/** The one mapping from our name for a property to the note's. Undefined for one that is left out. */
export function nameIn(shape: Shape | undefined, ours: string): string | undefined {
  const name = shape?.properties?.[ours] ?? ours;
  return name === false ? undefined : name;
}

export function shapedText(
  properties: Properties,
  ours: string,
  shape: Shape | undefined,
): string | undefined {
  const name = nameIn(shape, ours);
  return name && textProperty(properties, name);
}

export function sectionOrderOf(shape: Shape | undefined): SectionName[] {
  if (!shape?.sectionOrder) return sectionNames;
  return [...new Set([...shape.sectionOrder, ...sectionNames])] as SectionName[];
}

export function isOff(name: SectionName, shape: Shape | undefined): boolean {
  return shape?.sectionsOff?.includes(name) ?? false;
}

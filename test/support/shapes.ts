import fc from "fast-check";
import { reshape, type ReshapeRequest } from "../../src/app/reshape";
import { sectionNames } from "../../src/notes/format";
import {
  shapeableNames,
  shapeSettingsSchema,
  type ShapeSettings,
} from "../../src/notes/shape/shape";
import { Dice } from "../simulation/dice";
import type { World } from "./world";

export const templatePath = "Templates/Task.md";
const template = `---
# From the template
reviewed: false
about: "{{title}}"
tags:
  - mine0z
---

## Notes

mine0z for {{id}}
`;

/** Any mix of settings. Some names are swapped, which is the hardest renaming. */
export function randomShape(dice: Dice): ShapeSettings {
  const maybe = <T>(...values: T[]) => (dice.oneIn(2) ? dice.pick(values) : undefined);
  const properties = Object.fromEntries(
    shapeableNames
      .filter(() => dice.oneIn(4))
      .map((name) => [name, dice.pick([false as const, `task_${name}`, `Größe-${name}`])]),
  );
  if (dice.oneIn(4)) Object.assign(properties, { status: "priority", priority: "status" });
  return shapeSettingsSchema.parse({
    path: maybe("{id}", "{completed:YYYY/MM}/{id} {title}", "{source}/{project}/{title} - {id}"),
    properties,
    labels: maybe("tags", "property"),
    tagPrefix: maybe("", "work/label"),
    alias: dice.oneIn(2),
    linkPeople: dice.oneIn(2),
    linkProject: dice.oneIn(2),
    dailyNote: maybe({ format: "YYYY-MM-DD" }, { folder: "Journal", format: "YYYY/MMM Do" }),
    sectionOrder: maybe(dice.some(sectionNames).reverse()),
    sectionsOff: maybe(["graph"], dice.some(sectionNames)),
    template: dice.oneIn(4) ? templatePath : undefined,
  });
}

/** A third are the usual shape. */
export const anyShape = fc
  .integer()
  .map((seed) => (seed % 3 === 0 ? undefined : randomShape(new Dice(seed))));

/** The template is no file of the vault, so that nothing done to any file can reach it. */
export function setShape(world: World, shape: ShapeSettings | undefined) {
  world.settings.shape = shape;
  const { vault } = world;
  const read = Object.getPrototypeOf(vault).read.bind(vault);
  vault.read = async (path) =>
    path === templatePath && !vault.files.has(path) ? template : read(path);
  return world;
}

export function applyShape({ annals, vault }: World, request: Partial<ReshapeRequest> = {}) {
  return reshape(annals, {
    async move(from, to) {
      const text = await vault.read(from);
      await vault.create(to, text);
      vault.files.delete(from);
    },
    ...request,
  });
}

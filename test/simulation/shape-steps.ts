import { applyShape, randomShape, setShape } from "../support/shapes";
import { expectSameNarratives, isSettled, settledNarratives } from "./authorship";
import { notesIn } from "./notes";
import { expectWords } from "./oracle";
import type { Step } from "./scene";

export const relabelTask: Step = ({ scene, dice }) => {
  const id = dice.pick([...scene.tracker.tasks.keys()]);
  if (!id) return undefined;
  const sketch = {
    labels: dice.some(["bug", "area:ui", "Needs docs"]),
    assignee: dice.pick(["Agent", "Web team", undefined]),
  };
  scene.tracker.set(id, sketch);
  return `the tracker gives ${id} ${JSON.stringify(sketch)}`;
};

/** The other device goes on with the old settings until it hears of them. */
export const changeShape: Step = ({ scene, device, dice }) => {
  const shape = dice.oneIn(4) ? undefined : randomShape(dice);
  setShape(device.world, shape);
  scene.hasMixedShapes = true;
  return `chooses the shape ${JSON.stringify(shape)}`;
};

export const hearOfShape: Step = ({ scene, device }) => {
  const other = scene.devices.find((one) => one !== device)!;
  setShape(device.world, other.world.settings.shape);
  return "takes the other device's shape";
};

/** It may crash halfway, and may then be left so. */
export const reshapeNotes: Step = async ({ scene, device, dice }) => {
  const isSound = [...notesIn(device.files).values()].every(isSettled);
  const before = await settledNarratives(device);
  const [writes, moveAll] = [dice.pick([Infinity, dice.below(12)]), dice.oneIn(3)];
  const paths = new Set(device.files.keys());
  await device.failingAfter(writes, "crash", () => applyShape(device.world, { moveAll }));
  expectWords(scene, device);
  const said = `applies its shape${moveAll ? " to every path" : ""}, with ${writes} writes to spend`;
  const hasMoved = [...paths].some((path) => !device.files.has(path));
  if (isSound && !hasMoved) expectSameNarratives(before, await settledNarratives(device), said);
  // Git sees lines come, go and change places on one side alone.
  scene.hasUnprovenLines = true;
  return said;
};

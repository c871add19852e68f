import { findMarkers } from "../../src/notes/markers";
import { findNarrativeSection } from "../../src/notes/narrative";
import { decodeRecord } from "../../src/notes/record";
import { nameIn } from "../../src/notes/shape/shape";
import { expectSameNarratives, isSettled, settledNarratives } from "./authorship";
import type { Dice } from "./dice";
import { notesIn } from "./notes";
import { Violation } from "./oracle";
import type { Step } from "./scene";
import { originOf } from "./tracker";

/** A few characters, a few lines, or anything up to the whole note. */
function anySelection(text: string, dice: Dice) {
  const starts = [0, ...[...text.matchAll(/\n/g)].map(({ index }) => index + 1)];
  const placeIn = (line: number) => {
    const [from = text.length, next = text.length] = starts.slice(line, line + 2);
    return dice.pick([from, Math.max(from, next - 1), from + dice.below(next - from + 1)]);
  };
  const first = dice.below(starts.length);
  const last = first + dice.pick([0, 1, dice.below(4), dice.below(10), dice.below(starts.length)]);
  return [placeIn(first), placeIn(last)].sort((a, b) => a - b) as [number, number];
}

/** Whether a selection takes any of the narrative's own text, or lets other text of a person's into it. */
function reachesNarrative(text: string, from: number, to: number) {
  const section = findNarrativeSection(text, 0);
  if (!section) return true;
  const { regions, facts } = findMarkers(text);
  const ours = [...regions.values(), ...(facts ? [facts] : [])];
  const isOurs = (at: number) => ours.some((span) => span.from <= at && at < span.to);
  const isTyped = (at: number) => /\S/.test(text[at] ?? "") && !isOurs(at);
  const next = to + text.slice(to).search(/\S/);
  for (let at = Math.max(from - 1, section.from); at < Math.min(to + 1, section.to); at++)
    if (isTyped(at)) return true;
  return from <= section.to && to > section.to - 2 && isTyped(next);
}

export const deleteSelection: Step = async ({ scene, device, dice }) => {
  const [path, note] = dice.pick([...notesIn(device.files)].sort()) ?? [];
  if (!path || !note) return undefined;
  const { text } = note;
  const [from, to] = anySelection(text, dice);
  const cut = text.slice(0, from) + text.slice(to);
  if (from === to || !cut.trim()) return undefined;
  const before = await settledNarratives(device);
  const hasOwnEdits = await device
    .twin()
    .sync()
    .then(({ items }) => items.some((item) => item.path === path));
  device.files.set(path, cut);

  for (const { 0: word, index } of text.matchAll(/mine\d+z|told\d+q/gi))
    if (index <= to && index + word.length >= from) scene.retired.add(word.toLowerCase());
  scene.hasCuts = true;
  const [was, is] = [text, cut].map((one) => findMarkers(one).facts?.json);
  // Facts that still read as facts are a person's word against ours.
  const isForged = is !== undefined && is !== was && typeof decodeRecord(is) === "object";
  scene.hasForgedFacts ||= isForged;
  // A subtask keeps the narrative that it had as a root, and may be a root again.
  const isNarrated = note.root !== undefined || findNarrativeSection(text, 0) !== undefined;
  const isEdit =
    isForged ||
    !isSettled(note) ||
    (isNarrated && reachesNarrative(text, from, to)) ||
    (/mine/.test(note.root?.text ?? "") && hasOwnEdits);
  scene.hasCutNarrative ||= isEdit;
  const said = `deletes ${JSON.stringify(text.slice(from, to))} behind ${JSON.stringify(text.slice(Math.max(0, from - 30), from))} in "${path}"`;
  // With its facts gone, a note cannot tell what a sync had yet to bring it.
  const hasCopy = [...notesIn(device.files)].some(
    ([other, { id, facts }]) =>
      other !== path && (id === note.id || originOf(facts) === originOf(note.facts)),
  );
  // Without its facts, only the settings can say which properties hold the state and the author.
  const { shape } = device.world.settings;
  const isTold =
    !scene.hasMixedShapes && nameIn(shape, "narrative") && nameIn(shape, "narrative_by");
  if (!isEdit && !hasCopy && (is === was || (!hasOwnEdits && isTold)))
    expectSameNarratives(before, await settledNarratives(device), said);
  return said;
};

export const emptyAndUndo: Step = async ({ device, dice }) => {
  const note = dice.pick(await device.annals.notes());
  if (!note) return undefined;
  const text = device.files.get(note.path)!;
  device.files.set(note.path, "");
  await device.sync(dice.pick(["poll", "full"]));
  device.files.set(note.path, text);
  return `empties "${note.path}", syncs, and undoes that`;
};

export const copyAsTemplate: Step = async ({ scene, device, dice }) => {
  const [path, note] = dice.pick([...notesIn(device.files)].sort()) ?? [];
  if (!path || !note?.facts || !isSettled(note)) return undefined;
  const [copy, text] = [
    `Templates/${scene.next()}.md`,
    note.text.replace(/^annals_id:.*\r?\n/m, ""),
  ];
  device.files.set(copy, text);
  await device.sync("poll");
  await device.annals.repair(copy);
  const isTouched = device.files.get(copy) !== text;
  device.files.delete(copy);
  if (isTouched || [...device.files.values()].some((other) => other.includes("[[Templates/")))
    throw new Violation("A person's copy is taken for a task's note", path);
  return `copies "${path}" without its id, syncs, and deletes the copy`;
};

import { createPatch } from "diff";
import type { Device } from "./device";
import { changedPaths, type Files } from "./git";
import type { Scene } from "./scene";
import { originOf } from "./tracker";
import { visibleWordsIn } from "./words";

/** A promise to the user that a history broke. */
export class Violation extends Error {
  constructor(
    readonly law: string,
    detail: string,
  ) {
    super(`${law}: ${detail}`);
  }
}

export function expectWords(scene: Scene, device: Device) {
  const present = new Set([...device.files.values()].flatMap(visibleWordsIn));
  const missing = [...device.words].filter(
    (word) => !present.has(word) && !scene.retired.has(word),
  );
  if (missing.length > 0)
    throw new Violation("A word is lost", `${missing.join(", ")} on the ${device.name}`);
}

export function expectSameFiles(law: string, actual: Files, expected: Files) {
  const [path] = changedPaths(expected, actual);
  if (path === undefined) return;
  throw new Violation(law, createPatch(path, expected.get(path) ?? "", actual.get(path) ?? ""));
}

/** The reverse of losing a word: what we generated must not pass for a person's writing. */
export function expectNothingStranded(scene: Scene, device: Device) {
  for (const [path, text] of scene.isScrambled || scene.hasCuts ? [] : device.files) {
    if (!text.includes("annals:facts") || /mine\d+z|Drafted/i.test(text)) continue;
    if (hasForgotten(device.files) && /^<{7}/m.test(text)) continue;
    const loose = (scene.hasUnprovenLines ? text.replace(rescuedSection, "") : text)
      .replace(/^---\r?\n[^]*?\n---|<!-- annals:facts .*/g, "")
      .replace(/^<!-- annals:begin [^]*?^<!-- annals:end .*/gm, "")
      .replace(earlierSection, "")
      // The words under a person's own heading may have gone with a deleted note.
      .replace(/^## (?:Narrative|Notes)/gm, "");
    if (loose.trim())
      throw new Violation("Generated text is stranded", `"${path}" holds\n${loose.trim()}`);
  }
}

const earlierSection = /^## Earlier description[^]*?(?=^<!-- annals:|^## Rescued|(?![^]))/gm;
const rescuedSection = /^## Rescued text[^]*?(?=^<!-- annals:|(?![^]))/gm;

/** No sync touches the note of a forgotten task, or those below it. */
export function hasForgotten(files: Files) {
  return [...files.values()].some((text) => text.includes("` is forgotten"));
}

/** Standing still is not enough: each note must have caught up with the tracker. */
export async function expectCurrent(scene: Scene, device: Device) {
  const notes = await device.annals.notes();
  for (const [id, { facts }] of hasForgotten(device.files) || scene.tracker.hasCopies
    ? []
    : scene.tracker.tasks) {
    const own = notes.filter((note) => originOf(note.facts) === originOf(facts) && !note.left);
    const behind = own.find((note) => note.facts?.updatedAt !== facts.updatedAt);
    if (own.length > 0 && own.every((note) => note.facts?.updatedAt !== facts.updatedAt))
      throw new Violation("A note stays behind the tracker", `${id} in "${behind?.path}"`);
  }
}

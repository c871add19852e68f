import { isConflictMark, typedOnMark } from "../../src/notes/conflicts";
import type { Device } from "./device";
import { expectWords } from "./oracle";
import type { Scene, Step } from "./scene";
import { visibleWordsIn } from "./words";

/** Syncs, and does what the report tells a person to do. Gives what was done. */
export async function followAdvice(scene: Scene, device: Device) {
  const done: string[] = [];
  const { items } = await device.sync();
  expectWords(scene, device);
  for (const { outcome, path = "" } of items) {
    if (outcome === "needs-repair") {
      // With its task gone, a tangled note is the last record, so a repair keeps every line of it.
      scene.isScrambled ||= /^<{7}/m.test(device.files.get(path)!);
      await device.annals.repair(path);
      done.push(`repairs "${path}"`);
    } else if (outcome === "duplicate") {
      await joinCopies(device, path);
      done.push(`joins the copies of "${path}"`);
    }
  }
  expectWords(scene, device);
  return done;
}

/** "Move your words into one note and delete the other." */
async function joinCopies(device: Device, path: string) {
  const notes = await device.annals.notes();
  const { id } = notes.find((note) => note.path === path)!;
  for (const copy of notes.filter((note) => note.id === id && note.path !== path)) {
    const kept = device.files.get(path)!;
    const words = visibleWordsIn(device.files.get(copy.path)!);
    if (words.length > 0) device.files.set(path, `${kept}\n## Moved\n\n${words.join(" ")}\n`);
    device.files.delete(copy.path);
  }
}

export const tend: Step = async ({ scene, device }) =>
  ["syncs", ...(await followAdvice(scene, device))].join(", ");

/** As an editor's "Accept both changes" does, but the person deletes no word of their own. */
export const acceptBothSides: Step = ({ scene, device, dice }) => {
  const [path, text] = dice.pick([...device.files].filter(([, text]) => /^<{7}/m.test(text))) ?? [];
  if (!path || !text) return undefined;
  const lines = text
    .split(/^/m)
    .map((line) => (isConflictMark(line.trimEnd()) ? typedOnMark(line) : line));
  device.files.set(path, lines.join(""));
  scene.isScrambled = true;
  return `keeps both sides of each conflict in "${path}"`;
};

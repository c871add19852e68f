import { isConflictMark, typedOnMark } from "../../src/notes/conflicts";
import type { Device } from "./device";
import { expectWords } from "./oracle";
import type { Scene, Step } from "./scene";
import { tellingsIn, visibleWordsIn } from "./words";

/** Syncs, and does what the report tells a person to do. Gives what was done. */
export async function followAdvice(scene: Scene, device: Device) {
  const done: string[] = [];
  const { items } = await device.sync();
  expectWords(scene, device);
  for (const { outcome, path = "", message = "" } of items) {
    if (outcome === "needs-repair") {
      // With its task gone, a tangled note is the last record, so a repair keeps every line of it.
      scene.isScrambled ||= /^<{7}/m.test(device.files.get(path)!);
      await device.annals.repair(path);
      done.push(`repairs "${path}"`);
    } else if (outcome === "duplicate") {
      const copies = [...message.matchAll(/"(.*?)"/g)].map(([, copy]) => copy!);
      for (const copy of copies) moveWords(scene, device, copy, path);
      done.push(`joins the copies of "${path}"`);
    } else if (message.startsWith("It reads like")) {
      moveWords(scene, device, path, /"(.*?)"/.exec(message)![1]!);
      done.push(`joins "${path}" to its twin`);
    }
  }
  expectWords(scene, device);
  return done;
}

/** "Move your words into one note and delete the other." */
function moveWords(scene: Scene, { files }: Device, from: string, to: string) {
  const [copy, kept] = [files.get(from), files.get(to)];
  if (copy === undefined || kept === undefined) return;
  const words = visibleWordsIn(copy);
  if (words.length > 0) files.set(to, `${kept}\n## Moved\n\n${words.join(" ")}\n`);
  for (const telling of tellingsIn(copy)) scene.retired.add(telling);
  files.delete(from);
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

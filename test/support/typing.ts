import fc from "fast-check";
import { readNote } from "../../src/notes/read";
import type { World } from "./world";

export const taskNotes = (world: World) =>
  [...world.vault.files].filter(([, text]) => readNote(text).kind !== "foreign");

/** Types at the end of any line, or on a line of its own, in any task note. */
export const typing = fc.record({
  note: fc.nat(),
  line: fc.nat(),
  form: fc.constantFrom(
    " §",
    "\n§",
    "\n\n## §\n",
    "\n- [[§]]",
    "\n> §",
    "\n# §",
    "\n§: 1",
    "\n```\n§",
  ),
});

export function type(
  world: World,
  { note, line, form }: { note: number; line: number; form: string },
  word: string,
) {
  const notes = taskNotes(world);
  if (notes.length === 0) return false;
  const [path, text] = notes[note % notes.length]!;
  const lines = text.split("\n");
  // Typing into the id makes it the note of another task, which is not this law's concern.
  if (lines[line % lines.length]!.startsWith("annals_id")) return false;
  lines[line % lines.length] += form.replace("§", word);
  world.vault.files.set(path, lines.join("\n"));
  return true;
}

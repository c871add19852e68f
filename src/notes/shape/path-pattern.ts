import { portableName } from "../../markdown/file-name";
import { shortIdOf } from "../../tasks/identity";
import type { TaskFacts } from "../../tasks/task";
import { listOf } from "../../wording/phrases";
import { didYouMean } from "../../wording/spelling";
import { completionDay, formatDay, isoDay } from "./day-format";

export const usualPattern = "{project}/{title} ({id})";

/** Well under the 255 bytes of a name, to leave Windows room for the whole path. */
export const maxNameBytes = { title: 100, id: 60, folder: 60, whole: 240 };

const fieldNames = ["id", "title", "project", "source", "completed"];
const field = /\{([^{}:]*)(?::([^{}]*))?\}/g;
const bytesOf = (text: string): number => new TextEncoder().encode(text).length;

/** The folders and the file name, without `.md`, that a checked pattern gives a task. */
export function pathParts(
  source: string,
  facts: TaskFacts,
  { path: pattern = usualPattern, zone }: { path?: string; zone?: string } = {},
): string[] {
  const sourceName = portableName(source, maxNameBytes.folder);
  const values: Record<string, string> = {
    id: portableName(shortIdOf(facts.id), maxNameBytes.id),
    source: sourceName,
    project: portableName(facts.project ?? "", maxNameBytes.folder) || sourceName,
  };
  const day = pattern.includes("{completed") ? completionDay(facts, zone) : undefined;
  const filled = pattern.replace(field, (_found, name: string, format: string = isoDay) => {
    if (name === "completed") return day ? formatDay(day, format) : "Undated";
    return values[name] ?? "\0";
  });
  // The title waits until the room that is left for it is known.
  return filled.split("/").map((part, at, all) => {
    const around = part.split("\0");
    const room = (maxNameBytes.whole - bytesOf(around.join(""))) / Math.max(1, around.length - 1);
    const title = portableName(facts.title, Math.floor(Math.min(maxNameBytes.title, room)));
    const name = portableName(around.join(title || "Untitled"), 250) || "Untitled";
    // A link to "README.md.md" would read as one to "README.md".
    return at === all.length - 1 ? name.replace(/\.(?=md$)/i, " ") : name;
  });
}

/** Throws with the reason for a pattern that could misplace a note. */
export function checkPattern(pattern: string): void {
  if (/\{\{/.test(pattern)) throw new Error("Use single braces, as in {title}.");
  // The longest value of each field shows whether every name will fit.
  const sample = pattern.replace(field, (found, name: string, format?: string) => {
    if (name === "completed") return formatDay("2026-09-30", format ?? isoDay);
    if (fieldNames.includes(name) && format === undefined)
      return "x".repeat(name === "title" ? 20 : maxNameBytes.id);
    const fields = listOf(fieldNames.map((one) => `{${one}}`));
    throw new Error(
      `${found} is no field. The fields are ${fields}.${didYouMean(name, fieldNames)}`,
    );
  });
  if (/[{}]/.test(sample)) throw new Error("A brace has no partner. Write a field as {title}.");
  if (/\.md$/i.test(sample)) throw new Error('Leave out ".md", which every note gets.');
  checkParts(sample);
  if (
    !/\{id\}[^/]*$/.test(pattern.replace(/\{completed:[^}]*\}/g, (one) => one.replace(/[^/]/g, "")))
  )
    throw new Error("Put {id} in the file's name, or two tasks with one title would share a file.");
}

/** Throws unless every part of a path can be a name on every system, and in a link. */
export function checkParts(path: string): void {
  for (const part of path.split("/")) {
    if (part === "" || part.startsWith("."))
      throw new Error(
        "No name in it may be empty or begin with a dot, as that would hide a note or leave the folder.",
      );
    if (bytesOf(part) > maxNameBytes.whole)
      throw new Error("A name in it could be too long for a disk. Use fewer fields in one name.");
    if (portableName(part, 250) !== part)
      throw new Error(
        'A name in it could not be a file on every system. Use none of \\ : * ? " < > | # ^ [ ] % $, and no space or dot at its ends.',
      );
  }
}

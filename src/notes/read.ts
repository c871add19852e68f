import { applyEdits } from "../markdown/edits";
import { codeBlock } from "../markdown/escape";
import { isOlder } from "../tasks/age";
import { keepingWaivers } from "../tasks/waivers";
import { conflictSides, withoutTangles } from "./conflicts";
import { propertyNames, unsettledConflict } from "./format";
import { isEdited } from "./markers";
import { isOurValue } from "./merge-properties";
import { parseNote, type IntactNote, type ParsedNote } from "./parse";
import { unknownText } from "./rescue";

/** Reads a note. Of a merge conflict it gives one side, with the words that only the other has. */
export function readNote(text: string): ParsedNote {
  const sides = text.includes("annals")
    ? conflictSides(text)?.sort().map(withoutTangles)
    : undefined;
  const [first, second] = sides?.map((side) => parseNote(side.text)) ?? [];
  if (!first || !second) return parseNote(text);
  if (first.kind === "intact" && second.kind === "intact" && first.id === second.id) {
    return healed(first, second, sides?.flatMap(({ tangles }) => tangles) ?? []);
  }
  const known = [first, second].find(({ kind }) => kind === "newer-format") ?? first;
  if (known.kind === "newer-format" || known.kind === "foreign") return known;
  return { ...known, kind: "damaged", damage: unsettledConflict };
}

function healed(first: IntactNote, second: IntactNote, tangles: string[]): IntactNote {
  const [a, b] = [first.record.task, second.record.task];
  const [newer, older] = !a || (b && isOlder(a, b)) ? [second, first] : [first, second];
  // Git merges each line apart, so either side may hold a value that the other one wrote.
  const wrote = `${first.record.wrote ?? ""} ${second.record.wrote ?? ""}`;
  const [onlyNewer, onlyOlder] = [ownWords(newer, older, wrote), ownWords(older, newer, wrote)];

  // Where only one side has new writing, such as a narrative, that writing stays in place.
  const keepOlder = onlyOlder.length > 0 && onlyNewer.length === 0;
  const [kept, other] = keepOlder ? [older, newer] : [newer, older];
  const lines = { ...other.record.lines, ...kept.record.lines };
  const edited = [...other.markers.regions.values()].filter(isEdited).map(({ content }) => content);
  return {
    ...kept,
    lacksRegions: tangles.length > 0,
    record: {
      ...kept.record,
      task: newer.record.task && keepingWaivers(newer.record.task, older.record.task),
      wrote,
      lines,
    },
    otherSide: [
      ...(keepOlder ? onlyNewer : onlyOlder),
      ...[...edited, ...tangles].map((content) =>
        unknownText(content, [kept.text], [Object.values(lines).join("")]),
      ),
    ],
  };
}

/** What a person wrote in one version of a note and the other version lacks. */
function ownWords(note: IntactNote, other: IntactNote, wrote: string): string[] {
  const [ours, theirs] = [personalParts(note, wrote), personalParts(other, wrote)];
  const properties = unknownText(ours.properties, [theirs.properties]);
  const body = unknownText(ours.body, [theirs.body]);
  return [properties && codeBlock(properties, "yaml"), body].filter(Boolean);
}

function personalParts(note: IntactNote, wrote: string): { properties: string; body: string } {
  const { text, properties, markers } = note;
  const ourEntries = propertyNames.flatMap((name) => {
    const entry = properties.entries.get(name);
    return entry && isOurValue(name, entry.value, wrote) ? [entry] : [];
  });
  const generated = [...markers.regions.values(), ...(markers.facts ? [markers.facts] : [])];
  const without = (spans: { from: number; to: number }[]): string =>
    applyEdits(
      text,
      spans.map(({ from, to }) => ({ from, to, insert: "" })),
    );
  return {
    properties: without([...ourEntries, { from: properties.yaml.to, to: text.length }]),
    body: without(generated).slice(properties.bodyFrom),
  };
}

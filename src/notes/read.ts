import { applyEdits, insertBlock } from "../markdown/edits";
import { codeBlock } from "../markdown/escape";
import { lineEndOf, withoutMacLineEnds } from "../markdown/lines";
import { isOlder } from "../tasks/age";
import { formerKeysOf, generationOf, trackerIdOf, withGeneration } from "../tasks/identity";
import type { TaskFacts } from "../tasks/task";
import { keepingWaivers } from "../tasks/waivers";
import { compareText } from "../values/order";
import { bomOf, conflictVersions, withBothSides } from "./conflicts";
import { textSections } from "./earlier-texts";
import { narrativeTitle, sectionTitles, unsettledConflict } from "./format";
import { splitMarks } from "./line-marks";
import { hasLooseParts } from "./loose-parts";
import { findMarkers, isEdited } from "./markers";
import { mended } from "./mend";
import { isOurValue } from "./merge-properties";
import { isWordsOnRecord, narrativeText } from "./narrative";
import { parseNote, type IntactNote, type ParsedNote } from "./parse";
import { decodeRecord, type NoteRecord } from "./record";
import { outvotedWaivers } from "./repair-waivers";
import { unknownInMerge, unknownText } from "./rescue";
import { isOff } from "./shape/shape";
import { typedBetweenSides, untangle, type Untangled } from "./untangle";

const gluedMarkers = /^<!-- annals:end [a-z-]+ -->(?=<!-- annals:)/gm;

/**
 * Reads a note. Of a merge conflict it gives one side, with the words that only the other has. Edit
 * the text that it gives, which has line feeds in place of old Mac line ends.
 */
export function readNote(saved: string): ParsedNote {
  const fed = withoutMacLineEnds(saved);
  // A side is taken apart by its lines, and a deletion may have put two markers on one.
  const text =
    fed.includes("\n=======") && /^<{7}/m.test(fed)
      ? fed.replace(gluedMarkers, `$&${lineEndOf(fed)}`)
      : fed;
  const versions = text.includes("annals") ? conflictVersions(text) : undefined;
  if (!versions) return examined(parseNote(text));

  const decoded = recordsIn(versions.flat().map(({ raw }) => raw));
  const records = decoded.filter((record) => typeof record === "object");
  // The common ancestor, where git shows it, knows the lines that both devices have replaced.
  const all = recordsIn(text.split("\n")).filter((record) => typeof record === "object");
  const evidence = {
    records,
    lines: new Set(all.flatMap(({ lines = {} }) => Object.values(lines).flatMap(splitMarks))),
    // Git merges each line apart, so either side may hold a value that the other one wrote.
    wrote: all.map(({ wrote = "" }) => wrote).join(" "),
    isMixed: versions.length === 1,
  };
  const sides = versions
    .map((version) => untangle(version, evidence))
    .sort((a, b) => compareText(a.text, b.text));
  const [first = parseNote(text), second = first] = sides.map((side) =>
    parseNote(bomOf(text) + side.text, evidence.wrote),
  );
  if (first.kind === "foreign") return first;
  const { source, id } = first;
  if (decoded.includes("newer")) return { kind: "newer-format", source, id };
  const tasks = [
    ...records.flatMap(({ task }) => task ?? []),
    { id: second.kind === "foreign" ? "" : second.id },
  ];
  const namesOf = (task: { id: string; formerIds?: string[] }): string[] =>
    [task.id, ...formerKeysOf(task)].map(trackerIdOf);
  const names = new Set([
    trackerIdOf(id),
    ...tasks
      .map(namesOf)
      .filter((some) => some.includes(trackerIdOf(id)))
      .flat(),
  ]);
  const isOneTask = tasks.every((task) => namesOf(task).some((name) => names.has(name)));
  const isReadable = records.length === decoded.length && isOneTask;
  if (isReadable && first.kind === "intact" && second.kind === "intact") {
    const note = healed(first, second, sides, evidence);
    const between = typedBetweenSides(text, versions, evidence.wrote);
    const known = [first.text, second.text, `## ${narrativeTitle}`];
    const typed = unknownInMerge(between, known, [...evidence.lines]);
    // A conflict in a person's text would be a new one of ours once it is rescued.
    const otherSide = [...(note.otherSide ?? []), typed].map((words) =>
      withBothSides(words, () => false).trim(),
    );
    return mended({ ...note, otherSide });
  }
  const record = first.kind === "newer-format" ? undefined : first.record;
  return { kind: "damaged", source, id, record, damage: unsettledConflict };
}

/** Markers that pair up can still have let text of ours loose, or have outlasted a heading. */
function examined(parsed: ParsedNote): ParsedNote {
  if (parsed.kind !== "intact") return parsed;
  const note = mended(parsed);
  const { source, id, text, record, markers, properties } = note;
  const present = new Set([...markers.regions.values()].map(({ exactHash }) => exactHash));
  const isShort = Object.keys(record.lines ?? {}).some((hash) => !present.has(hash));
  if (
    !isShort ||
    !hasLooseParts(text.slice(properties.bodyFrom).replace(/^<!-- annals:facts .*/m, ""), record)
  )
    return note;
  const damage = { part: "markers", reason: "a generated part has lost its markers" } as const;
  return { kind: "damaged", source, id, record, damage };
}

/** A note that can be changed without its source. Throws with the reason for any other. */
export function editable(text: string): IntactNote {
  const note = readNote(text);
  if (note.kind === "foreign") throw new Error("This is not a task note.");
  if (note.kind === "newer-format") {
    throw new Error("A newer Task Annals wrote this note. Update Task Annals to change it.");
  }
  if (note.kind === "damaged") throw new Error(`Repair this note first: ${note.damage.reason}.`);
  if (note.otherSide)
    throw new Error("This note holds a merge conflict. Sync first, which settles it.");
  return note;
}

/** In an order that does not depend on which device made the merge. */
function recordsIn(lines: string[]): ReturnType<typeof decodeRecord>[] {
  const comments = lines.flatMap((line) => findMarkers(line).facts?.json ?? []);
  return [...new Set(comments)].sort().map(decodeRecord);
}

function healed(
  first: IntactNote,
  second: IntactNote,
  sides: Untangled[],
  { records, wrote }: { records: NoteRecord[]; wrote: string },
): IntactNote {
  const [a, b] = [first.record.task, second.record.task];
  const [newer, older] = !a || (b && precedes(a, b)) ? [second, first] : [first, second];
  const [onlyNewer, onlyOlder] = [ownWords(newer, older, wrote), ownWords(older, newer, wrote)];

  // Where only one side has new writing, such as a narrative, that writing stays in place.
  const keepOlder = onlyOlder.length > 0 && onlyNewer.length === 0;
  const [kept, other] = keepOlder ? [older, newer] : [newer, older];
  const lines = Object.fromEntries(records.flatMap((record) => Object.entries(record.lines ?? {})));
  const edited = [...other.markers.regions.values()].filter(isEdited).map(({ content }) => content);
  const states = [newer.record, ...records].flatMap(({ task }) => task ?? []);
  const task = settledFacts(states, newer.source);
  const words = narrativeText(kept.text, kept.properties.bodyFrom);
  const narrated = [kept.record, ...records].find(({ narrative }) =>
    isWordsOnRecord(words, narrative),
  );
  const { narrative } = narrated ?? kept.record;
  // A device that had not heard of a new shape must not take it back.
  const shape = [kept.record, ...records].find((record) => record.shape)?.shape;
  const lost = sides[kept === first ? 0 : 1]?.lost ?? [];
  const strays = [
    ...(keepOlder ? onlyNewer : onlyOlder),
    ...edited.map((content) =>
      unknownInMerge(content, [kept.text], [Object.values(lines).join("")]),
    ),
    ...sides.flatMap((side) => side.strays),
    ...outvotedWaivers(states, task),
    outvotedDescription(older, newer),
  ];
  return {
    ...withTextsOf(other, kept, wrote),
    source: newer.source,
    id: task?.id ?? kept.id,
    lacksRegions: lost.length > 0 ? lost : undefined,
    record: { ...kept.record, narrative, task, wrote, lines, shape },
    otherShapes: records.map((record) => record.shape),
    otherSide: [...new Set(strays)],
  };
}

/** A tracker's texts that only the other side's shape shows may be the last record. A sync decides. */
function withTextsOf(other: IntactNote, kept: IntactNote, wrote: string): IntactNote {
  const hidden = [...other.markers.regions.values()].filter(
    ({ name }) =>
      textSections.some((text) => text === name && isOff(text, kept.record.shape)) &&
      !kept.markers.regions.has(name),
  );
  if (hidden.length === 0 || other.record.task?.brief !== kept.record.task?.brief) return kept;
  const blocks = hidden.map(({ from, to }) => other.text.slice(from, to)).join("\n\n");
  const note = parseNote(
    insertBlock(kept.text, kept.markers.facts?.from ?? kept.text.length, blocks),
    wrote,
  );
  return note.kind === "intact" ? note : kept;
}

/** The newest state, with the waivers of every other state of that task. */
function settledFacts(states: TaskFacts[], source: string): TaskFacts | undefined {
  if (states.length === 0) return undefined;
  const newest = states.reduce((most, facts) => (precedes(most, facts) ? facts : most));
  const own = states.filter(({ createdAt }) => createdAt === newest.createdAt);
  // A device that never saw the first holder of a reused id takes the second for the first.
  const namesakes = own.filter(({ id }) => trackerIdOf(id) === trackerIdOf(newest.id));
  const generation = Math.max(...namesakes.map(({ id }) => generationOf(id)));
  const id = withGeneration(trackerIdOf(newest.id), generation);
  const formerIds = [...new Set([newest, ...own].flatMap((facts) => facts.formerIds ?? []))].filter(
    (name) => name !== `${source}/${id}`,
  );
  return own.reduce(keepingWaivers, {
    ...newest,
    id,
    formerIds: formerIds.length > 0 ? formerIds : undefined,
  });
}

/** A new id need not move a task's time. */
function precedes(a: TaskFacts, b: TaskFacts): boolean {
  return (
    isOlder(a, b) || (!isOlder(b, a) && (a.formerIds?.length ?? 0) < (b.formerIds?.length ?? 0))
  );
}

/** Two devices can each write another holder of one id to one file. */
function outvotedDescription({ record: { task }, markers }: IntactNote, newer: IntactNote): string {
  const { createdAt, brief } = newer.record.task ?? {};
  const isSame =
    task?.brief === brief || (createdAt !== undefined && task?.createdAt === createdAt);
  if (!task || task.state === "open" || isSame) return "";
  return unknownText(markers.regions.get("description")?.content ?? "", [
    newer.text,
    `## ${sectionTitles.description}`,
  ]);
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
  const ourEntries = [...properties.entries].flatMap(([name, entry]) =>
    isOurValue(name, entry.value, wrote) ? [entry] : [],
  );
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

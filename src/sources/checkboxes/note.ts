import { withoutControls } from "../../markdown/escape";
import { replaceVaultLinks } from "../../markdown/links";
import { hasWords, wordsOf } from "../../markdown/words";
import { isAlike, isDatedName, originMark } from "../../tasks/identity";
import type { Task, TaskFacts, TaskPlace } from "../../tasks/task";
import { toInstant } from "../../tasks/time";
import { countBy } from "../../values/groups";
import { hashOf } from "../../values/hash";
import { headOf, isOurNote, nameOfNote, type SourceNote } from "../files/note-source";
import { readBoxFields, type BoxFields } from "./fields";
import { readCard } from "./kanban";
import { readOutline, type Box } from "./outline";
import { boxStatus, type BoxStatus, type TasksSettings } from "./settings";

/** The tasks of one note. */
export interface NoteBoxes {
  tasks: Task[];
  /** By a task's id, the Tasks plugin's ids of what it waits for. */
  blockers: [id: string, anchors: string[]][];
  /** Once for each box whose status we had to take as open. */
  unknown: string[];
}

interface Line {
  box: Box;
  fields: BoxFields;
  status: BoxStatus;
}

/** Far more than any list needs, and far less than would overflow the stack. */
const deepest = 100;

export function readBoxes(
  written: string,
  note: SourceNote,
  settings: TasksSettings,
): NoteBoxes | undefined {
  if (!/\[.\]/u.test(written)) return undefined;
  const text = withoutControls(written).replaceAll("\u00A0", " ");
  if (isOurNote(text)) return undefined;
  const head = headOf(text);
  // The boxes in an audit's plan are questions that wait for a verdict.
  if (/^feature_slug:/m.test(head) && text.includes("\n# Implementation Plan: ")) return undefined;
  const isBoard = /^kanban-plugin:/m.test(head);
  // A board's cards are tasks whatever the Tasks plugin looks for.
  const filter = isBoard ? "" : settings.globalFilter;
  const outline = readOutline(
    text.slice(head.length),
    (symbol, said) =>
      hasWords(said) && said.includes(filter) && boxStatus(symbol, settings) !== undefined,
  );
  const name = nameOfNote(note.path);
  const project = isDatedName(name) ? undefined : name;
  const found: NoteBoxes = { tasks: [], blockers: [], unknown: [] };

  const lineOf = (box: Box, isTop: boolean): Line[] => {
    const own = boxStatus(box.symbol, settings);
    if (!own) return [];
    const { text, status } = isBoard && isTop ? readCard(box, own) : { ...box, status: own };
    return [{ box, status, fields: readBoxFields(text, settings.globalFilter) }];
  };
  const add = (lines: Line[], parentId: string | undefined, depth: number): void => {
    idsOf(lines, note.path, parentId).forEach(([line, id], order) => {
      const { box, fields, status } = line;
      const isTop = parentId === undefined;
      const below = box.children.flatMap((child) => lineOf(child, false));
      const titles = below.map((child) => wordsOf(child.fields.title)).sort();
      const heading = box.heading?.isRepeated ? undefined : box.heading?.title;
      const place: TaskPlace = {
        ...note,
        key: id,
        part: fields.block ? `^${fields.block}` : heading,
        order: isTop ? undefined : order,
        parts: titles.length > 0 ? hashOf(titles.join()) : undefined,
        anchor: fields.id ?? (fields.block && `^${fields.block}`),
        occurrence: occurrenceOf(fields),
        isLone: (isTop && isLone(box)) || undefined,
      };
      found.tasks.push(taskOf(line, { id, parentId, project, place }));
      if (fields.dependsOn) found.blockers.push([id, fields.dependsOn.split(/[\s,]+/)]);
      if (status.isUnknown) found.unknown.push(status.status);
      if (depth < deepest) add(below, id, depth + 1);
      else if (box.children.length > 0)
        throw new Error(`Its lists are more than ${deepest} levels deep.`);
    });
  };
  add(
    outline.flatMap((box) => lineOf(box, true)),
    undefined,
    0,
  );
  return found.tasks.length > 0 ? found : undefined;
}

/** Neither a tick nor the lines around it change an id. Identical lines are numbered, with all below them. */
function idsOf(lines: Line[], path: string, parentId = ""): [Line, string][] {
  const hashes = lines.map(({ fields }) =>
    hashOf([path, parentId, fields.title, occurrenceOf(fields)].join("\n").normalize()),
  );
  const [amounts, seen] = [countBy(hashes, String), new Map<string, number>()];
  return lines.map((line, at) => {
    const hash = hashes[at] ?? "";
    const number = (seen.get(hash) ?? 0) + 1;
    seen.set(hash, number);
    return [line, amounts.get(hash) === 1 && !isAlike(parentId) ? hash : `${hash}-${number}`];
  });
}

/** An audit's question waits for its task, so that one needs no asking for. */
function isLone({ children, hasChecklist, details }: Box): boolean {
  return (
    children.length === 0 && !hasChecklist && !details.some((line) => line.includes(originMark))
  );
}

/** The Tasks plugin leaves the planned day on a finished line, and writes the next on a new one. */
function occurrenceOf({ repeat, due, scheduled, start }: BoxFields): string | undefined {
  return repeat === undefined ? undefined : (due ?? scheduled ?? start);
}

function taskOf(
  { box, fields, status: { status, state } }: Line,
  known: Pick<TaskFacts, "id" | "parentId" | "project" | "place">,
): Task {
  const { title, tags, priority, created, completion, cancelled } = fields;
  const finished = state === "cancelled" ? (cancelled ?? completion) : completion;
  const margin = box.details.reduce(
    (least, line) => (line ? Math.min(least, line.search(/\S/)) : least),
    Infinity,
  );
  const details = box.details.map((line) => line.slice(margin)).join("\n");
  return {
    facts: {
      ...known,
      ...{ title, status, state, priority },
      labels: tags.length > 0 ? tags : undefined,
      createdAt: toInstant(created),
      completedAt: state === "open" ? undefined : toInstant(finished),
    },
    text: {
      description:
        replaceVaultLinks(details.replaceAll("![[", "[["), (_target, label) => label).trim() ||
        undefined,
    },
  };
}

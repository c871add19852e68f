import { listOf } from "../wording/phrases";
import { didYouMean } from "../wording/spelling";
import { backlogKind } from "./backlog/kind";
import { beadsKind } from "./beads/kind";
import { csvKind } from "./csv/kind";
import { checkboxesKind } from "./checkboxes/kind";
import { githubKind } from "./github/kind";
import { jiraKind } from "./jira/kind";
import { jsonKind } from "./json/kind";
import { paperclipKind } from "./paperclip/kind";
import { robocoKind } from "./roboco/kind";
import { sampleKind } from "./sample/kind";
import { SourceError, type SourceKind } from "./source";
import { taskmasterKind } from "./taskmaster/kind";
import { todoistKind } from "./todoist/kind";
import { taskNotesKind } from "./tasknotes/kind";

export const sourceKinds: readonly SourceKind[] = [
  checkboxesKind,
  taskNotesKind,
  robocoKind,
  beadsKind,
  backlogKind,
  taskmasterKind,
  githubKind,
  jiraKind,
  todoistKind,
  paperclipKind,
  csvKind,
  jsonKind,
  sampleKind,
];

/** Undefined for a kind that only a newer release has. */
export function knownKind(id: string): SourceKind | undefined {
  return sourceKinds.find((candidate) => candidate.id === id);
}

export function sourceKind(id: string): SourceKind {
  const kind = knownKind(id);
  if (kind) return kind;
  const known = sourceKinds.map((candidate) => candidate.id);
  throw new SourceError(
    `"${id}" is not a kind of source.${didYouMean(id, known)} The kinds are ${listOf(known)}.`,
  );
}

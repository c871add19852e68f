import Papa from "papaparse";
import { applyEdits } from "../../markdown/edits";
import { oneLine, unescaped } from "../../markdown/escape";
import { portableName } from "../../markdown/file-name";
import { clip } from "../../wording/phrases";
import { AuditError } from "../audit";
import type { TaskDraft } from "./drafts";

export const taskForms = ["beads", "backlog", "csv", "markdown"] as const;
export type TaskForm = (typeof taskForms)[number];

/** How a tracker's ids begin, such as `shop` in `shop-12`. */
export const idPrefix = /^[a-z][\w-]{0,40}$/i;

const columns = "ID,Title,Description,Type,Status,Question,Completed";
const titleOf = ({ title }: TaskDraft): string => oneLine(unescaped(title));

/** The file with more tasks at its end. It refuses a file that may be a tracker's own. */
export function withTasks(
  form: Exclude<TaskForm, "backlog">,
  existing: string,
  drafts: readonly TaskDraft[],
  prefix = "audit",
): string {
  const isForeign =
    form === "beads"
      ? existing.split("\n").some((line) => line.trim() && !line.includes(`"external_ref":"audit:`))
      : form === "csv" && existing.trim() && !existing.replace(/^\uFEFF/, "").startsWith(columns);
  if (isForeign)
    throw new AuditError("It holds something other than an audit's tasks. Name a new file.");
  if (drafts.length === 0) return existing;
  const write = { beads: beadsLine, csv: csvRow, markdown: checkBox }[form];
  const lines = drafts.map((draft) => write(draft, `${prefix}-${draft.id}`));
  if (form === "csv" && !existing.trim()) lines.unshift(columns);
  const gap = /[^\r\n]/.test(existing.slice(-1)) ? "\n" : "";
  const end = existing.length;
  return applyEdits(existing, [{ from: end, to: end, insert: `${gap}${lines.join("\n")}\n` }]);
}

function beadsLine(draft: TaskDraft, id: string): string {
  const { description, isBug, origin } = draft;
  // The plan's day, so that a later run writes nothing newer than the tracker has.
  const at = origin.day && `${origin.day}T00:00:00Z`;
  return JSON.stringify({
    id,
    // Beads refuses a title of more than 500 bytes.
    title: clip(titleOf(draft), 160),
    description,
    status: "open",
    priority: 2,
    issue_type: isBug ? "bug" : "task",
    external_ref: `audit:${origin.slug}/${origin.package}`,
    created_at: at,
    updated_at: at,
  });
}

function csvRow(draft: TaskDraft, id: string): string {
  const { description, isBug, origin } = draft;
  const cells = [
    id,
    titleOf(draft),
    description,
    isBug ? "Bug" : "Task",
    "To Do",
    origin.question,
    "",
  ];
  return Papa.unparse([cells], { escapeFormulae: true, newline: "\n" });
}

function checkBox({ title, description }: TaskDraft): string {
  const details = description.replace(/^(?=.)/gm, "  ");
  return `- [ ] ${title}\n${details}\n`.trimEnd();
}

/** Backlog.md has no import: a task is a file in its folder of tasks. */
export function backlogFile(draft: TaskDraft, id: string): { name: string; text: string } {
  const title = titleOf(draft);
  const name = portableName(title, 80).replaceAll(" ", "-") || "Untitled";
  const text = [
    "---",
    `id: ${id.toUpperCase()}`,
    `title: ${JSON.stringify(title)}`,
    "status: To Do",
    "assignee: []",
    ...(draft.origin.day ? [`created_date: '${draft.origin.day}'`] : []),
    `labels: [${draft.isBug ? "audit, bug" : "audit"}]`,
    "dependencies: []",
    "---",
    "",
    "## Description",
    "",
    "<!-- SECTION:DESCRIPTION:BEGIN -->",
    draft.description,
    "<!-- SECTION:DESCRIPTION:END -->",
    "",
  ];
  return { name: `${id.toLowerCase()} - ${name}.md`, text: text.join("\n") };
}

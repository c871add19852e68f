import { isOpen } from "../../../tasks/finding";
import { dayIn } from "../../../tasks/time";
import { dateOf, type Noted } from "../../../vault/noted";
import { count, spoken } from "../../../wording/phrases";
import { drawNoteLink, type OpenNote } from "./controls";

interface TaskLine {
  path: string;
  title: string;
  details: string;
}

export function taskLine(task: Noted, zone: string): TaskLine {
  const { title, status, project, completedAt, findings = [] } = task.facts;
  const [date, open] = [dateOf(task), findings.filter(isOpen).length];
  const details = [
    spoken(status),
    date && `${completedAt ? "" : "created "}${dayIn(zone, date)}`,
    project,
    open && count(open, "open finding"),
  ];
  return { path: task.path, title: title || task.id, details: details.filter(Boolean).join(" · ") };
}

export function drawTask(parent: HTMLElement, line: TaskLine, open: OpenNote): void {
  const el = parent.createDiv("annals-task-line");
  drawNoteLink(el, line, open);
  el.createSpan({ cls: "annals-muted", text: line.details });
}

import { remarkOn, type QuestionWork } from "../../../history/trace/work";
import { previewOnHover } from "../../previews";
import { actAsLink, capitalized } from "../controls";
import type { Inline } from "./inline";

/** What has come of a question: its packages, and each task with its release and narrative. */
export function drawWork(parent: HTMLElement, work: QuestionWork, open: Inline["openAt"]): void {
  if (work.work === "none" && work.tasks.length === 0) return;
  const el = parent.createDiv({ cls: "annals-audit-work", attr: { "data-work": work.work } });
  const link = (within: HTMLElement, text: string, path: string, line?: number): void => {
    const span = within.createSpan({ text });
    actAsLink(span, `Open ${path}`, (event) => open(path, line, event));
    previewOnHover(span, { path, line });
  };
  const top = el.createDiv();
  top.createEl("strong", { text: work.work === "none" ? "Not fixed" : capitalized(work.work) });
  for (const { id, path, line } of work.packages) {
    top.appendText(" · ");
    link(top, id, path, line);
  }
  for (const task of work.tasks) {
    const row = el.createDiv();
    if (task.path) link(row, task.title, task.path);
    else row.appendText(task.title);
    row.createSpan({ cls: "annals-muted", text: ` · ${task.id} · ${remarkOn(task)}` });
    if (task.narrative) el.createDiv({ cls: "annals-muted", text: task.narrative });
  }
}

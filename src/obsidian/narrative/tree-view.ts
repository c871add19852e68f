import { isOpen } from "../../tasks/finding";
import type { TreeNode } from "../../tasks/forest";
import { clip, count, listOf, spoken } from "../../tasks/phrases";
import type { TaskFacts } from "../../tasks/task";

const mostTasks = 300;

/** A tree with what a writer needs of each task: who did it, what came of it and what was found. */
export function drawTree(parent: HTMLElement, tree: readonly TreeNode[]): void {
  parent.empty();
  const lists = [parent.createEl("ul")];
  for (const { facts, depth } of tree.slice(0, mostTasks)) {
    const above = lists[depth - 1]?.lastElementChild;
    const list = lists[depth] ?? above?.createEl("ul");
    if (!list) continue;
    lists.splice(depth, Infinity, list);
    drawTask(list.createEl("li"), facts);
  }
  if (tree.length > mostTasks) {
    parent.createDiv({ cls: "annals-muted", text: `and ${tree.length - mostTasks} more` });
  }
}

function drawTask(item: HTMLElement, facts: TaskFacts): void {
  const { title, status, authors, assignee, bounces, summary, findings = [] } = facts;
  item.createDiv({ cls: "annals-tree-title", text: title });
  const details = [
    spoken(status),
    authors ? listOf(authors, 3) : assignee,
    bounces && `sent back ${count(bounces, "time")}`,
  ];
  item.createDiv({ cls: "annals-muted", text: details.filter(Boolean).join(" · ") });
  if (summary) item.createDiv({ text: summary });
  for (const finding of findings) {
    const claim = finding.actual ?? finding.expected ?? finding.criterion ?? "";
    const row = item.createDiv("annals-tree-finding");
    row.toggleClass("annals-is-open", isOpen(finding));
    row.setText(`${finding.severity}, ${finding.status}: ${clip(claim, 240)}`);
  }
}

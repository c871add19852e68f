import { inlineText } from "../../markdown/escape";
import type { Evidence, EvidenceTask } from "../../oversight/evidence/evidence";
import { roundsOf } from "../../oversight/evidence/timeline";
import { severityTally } from "../../tasks/finding";
import { deviceZone, formatInstant, timeIn } from "../../tasks/time";
import { count, listOf, spoken } from "../../wording/phrases";
import { drawMuted } from "../elements";
import { drawCommit } from "./commit-view";
import { drawFinding } from "./finding-view";
import { drawPaged } from "./rows";

export interface EvidenceRendering {
  link: (parent: HTMLElement, text: string, path: string | undefined) => unknown;
  markdown: (parent: HTMLElement, markdown: string) => void;
  diff: (hash: string) => Promise<string>;
}

const deepestIndent = 6;

/** What a writer needs to know of a tree, the most telling first. An empty part is left out. */
export function drawEvidence(
  parent: HTMLElement,
  evidence: Evidence,
  { link, markdown, diff }: EvidenceRendering,
): void {
  const { top, tree, changes, rework, findings, timeline, commits, incomplete } = evidence;
  const inTask = (task: EvidenceTask): string | false => task !== top && task.title;
  const texts = (of: (task: EvidenceTask) => [string, string | undefined][]): TaskText[] =>
    tree.flatMap((task) =>
      of(task).flatMap(([label, text]) => (text ? [{ task, label, text }] : [])),
    );
  const drawText = ({ task, label, text }: TaskText, row: HTMLElement): void => {
    drawMuted(row, label, inTask(task));
    markdown(row, text);
  };

  parent.empty();
  if (incomplete.length > 0) {
    const text = `Not all is here: ${count(incomplete.length, "note")} of this tree cannot be read.`;
    parent.createEl("p", { cls: "annals-problem", text });
  }
  drawPart(parent, "What changed", changes, "open", ({ text, path }, row) => link(row, text, path));
  drawPart(parent, "Tree", tree, "open", ({ facts, title, path, depth }, row) => {
    row.addClass("annals-tree-task");
    row.setCssProps({ "--annals-depth": String(Math.min(depth, deepestIndent)) });
    link(row, title, path);
    drawMuted(row, spoken(facts.status), listOf(facts.authors ?? [], 3) || facts.assignee);
    if (facts.summary) markdown(row, inlineText(facts.summary));
  });
  drawPart(parent, "Rework", rework, "open", ({ task, bounces }, row) => {
    link(row, task.title, task.path);
    const rounds = roundsOf(task.facts).map(
      ([n, raised]) => `round ${n}: ${severityTally(raised)}`,
    );
    drawMuted(row, `Sent back ${count(bounces, "time")}`, ...rounds);
  });
  drawPart(parent, "Findings", findings, "open", ({ task, finding }, row) =>
    drawMuted(drawFinding(row, finding), inTask(task)),
  );
  drawPart(
    parent,
    "Commits",
    commits,
    commits.some(({ whole }) => whole) ? "open" : "folded",
    (one, row) => drawCommit(row, one, inTask(one.task), diff),
  );
  const handOffs = texts((task) => task.handOffs.map((note) => [note.label, note.markdown]));
  drawPart(parent, "Hand-off notes", handOffs, "folded", drawText);
  drawPart(parent, "Timeline", timeline, "folded", ({ at, text, task }, row) => {
    drawMuted(row, shownTime(evidence.zone, at), inTask(task));
    row.createDiv({ text });
  });
  const briefs = texts(({ description, criteria }) => [
    ["Description", description],
    ["Acceptance criteria", criteria],
  ]);
  drawPart(parent, "What was asked", briefs, "folded", drawText);
  const comments = texts((task) => task.comments.map((said) => [said.label, said.markdown]));
  drawPart(parent, "Comments", comments, "folded", drawText);
}

interface TaskText {
  task: EvidenceTask;
  label: string;
  text: string;
}

/** A time that the clock on the wall would not show names its zone. */
export function shownTime(zone: string, instant: string): string {
  return zone === deviceZone() ? timeIn(zone, instant) : formatInstant(instant, zone);
}

/** A folded part is drawn when it is first opened. */
function drawPart<T>(
  parent: HTMLElement,
  title: string,
  items: readonly T[],
  start: "open" | "folded",
  draw: (item: T, row: HTMLElement) => unknown,
): void {
  if (items.length === 0) return;
  const part = parent.createEl("details");
  const summary = part.createEl("summary", { text: `${title} ` });
  summary.createSpan({ cls: "annals-muted", text: String(items.length) });
  const fill = (): void => drawPaged(part, items, draw);
  part.open = start === "open";
  if (part.open) fill();
  else part.addEventListener("toggle", fill, { once: true });
}

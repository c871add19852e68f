import type { Account, Bar, Delay } from "../../history/timeline/account";
import type { Entry } from "../../history/timeline/entry";
import { describeFinding } from "../../history/trace/steps";
import { paragraphsOf } from "../../markdown/prose";
import { summaryOf } from "../../tasks/finding";
import type { RelationKind } from "../../tasks/forest";
import { shortIdOf } from "../../tasks/identity";
import { reworkRounds } from "../../tasks/rework";
import type { TaskFacts } from "../../tasks/task";
import { dayIn, formatSpan } from "../../tasks/time";
import { whatChanged } from "../../tasks/what-changed";
import { isShipped } from "../../vault/finished";
import { clip, count, listOf, spoken } from "../../wording/phrases";
import { drawButton, drawIconButton, drawMuted } from "../elements";
import { drawList, drawSection } from "./pieces";
import { drawFigures } from "./timeline";

export interface DetailsActions {
  linkTask: (parent: HTMLElement, task: TaskFacts) => void;
  trace: () => void;
  mark: () => void;
  close: () => void;
}

interface Subject extends DetailsActions {
  entry: Entry;
  account: Account;
  zone: string;
}

/** Answers what a teammate asks of one root. All text is drawn as text. */
export function drawDetails(el: HTMLElement, subject: Subject): void {
  const { entry, linkTask } = subject;
  const head = el.createDiv("annals-details-head");
  linkTask(head.createEl("h2"), entry.note.facts);
  drawButton(head, "Outcome", subject.mark);
  drawButton(head, "Trace", subject.trace);
  drawIconButton(head, "x", "Close the details", subject.close);
  drawFigures(el, entry, "d LLL y", subject.zone);
  if (entry.why) el.createEl("p", { text: entry.why });
  const { text: narrative } = entry.note.root;
  const [said] = narrative || !isShipped(entry) ? [] : whatChanged(entry.tree);
  for (const text of paragraphsOf(clip(said?.text ?? narrative, 1200))) el.createEl("p", { text });
  if (said)
    drawMuted(
      el,
      `From ${said.task === entry.note.facts ? "its" : "a subtask's"} ${said.from}. There is no narrative.`,
    );
  drawTime(drawSection(el, "Where the time went"), subject);
  drawDependencies(drawSection(el, "What it depended on"), subject);
  drawTrouble(drawSection(el, "What went wrong"), subject);
  drawDecisions(drawSection(el, "Who decided"), subject);
}

function drawTime(el: HTMLElement, { entry, account, linkTask }: Subject): void {
  const { waited, worked, heldUpBy, lastSubtask, bars } = account;
  if (entry.cycleMillis === undefined) {
    drawMuted(el, "How long it took is not recorded.");
    return;
  }
  const parts =
    waited === undefined || worked === undefined
      ? ". When work began is not recorded"
      : `: ${formatSpan(waited)} before work began, and ${formatSpan(worked)} after`;
  el.createEl("p", { text: `It took ${formatSpan(entry.cycleMillis)} from its creation${parts}.` });
  const drawDelay = (lead: string, delay: Delay | undefined): void => {
    if (!delay) return;
    const line = el.createEl("p", { text: lead });
    linkTask(line, delay.task);
    line.appendText(`, finished after ${formatSpan(delay.millis)}.`);
  };
  drawDelay("It waited longest for ", heldUpBy);
  drawDelay("Its last subtask was ", lastSubtask);
  if (entry.rework)
    el.createEl("p", { text: `Work was sent back ${count(entry.rework, "time")}.` });
  drawList(el, bars, (item, bar) => drawBar(item, bar, linkTask));
  if (bars.some(({ started }) => started !== undefined)) {
    drawMuted(el, "A bar is pale until work began.");
  }
}

function drawBar(el: HTMLElement, bar: Bar, linkTask: Subject["linkTask"]): void {
  const { task, millis, from, started = from, to, outside } = bar;
  el.addClass("annals-bar");
  el.toggleClass("is-outside", outside);
  const label = el.createDiv();
  linkTask(label, task);
  const bounces = reworkRounds(task);
  drawMuted(
    label,
    outside && "awaited",
    bounces > 0 && `sent back ${bounces}×`,
    formatSpan(millis),
  );
  const track = el.createDiv("annals-bar-track");
  for (const [start, end] of [
    [from, started],
    [started, to],
  ]) {
    track.createDiv().setCssProps({ "--annals-from": String(start), "--annals-to": String(end) });
  }
}

const relations: Record<RelationKind, string> = {
  "waits-for": "Depended on",
  "discovered-from": "Came up during",
  replaces: "Replaces",
  blocks: "Needed by",
  "led-to": "Led to",
  "replaced-by": "Replaced by",
  related: "Related to",
};

function drawDependencies(el: HTMLElement, { entry, account, linkTask, zone }: Subject): void {
  const links = Object.keys(relations).flatMap((wanted) =>
    account.dependencies.filter(({ kind }) => kind === wanted),
  );
  if (links[0]?.kind !== "waits-for") drawMuted(el, "No dependency outside its tree is on record.");
  drawList(el, links, (item, { kind, id, task }) => {
    item.appendText(`${relations[kind]} `);
    if (task) linkTask(item, task);
    else item.appendText(shortIdOf(id));
    const status = task ? spoken(task.status) : "not in this vault";
    const when = task?.completedAt ? ` ${dayIn(zone, task.completedAt)}` : "";
    item.createSpan({ cls: "annals-muted", text: ` · ${status}${when}` });
  });
  if (entry.tree.some(({ linksMayBeMissing }) => linksMayBeMissing)) {
    drawMuted(el, "The tracker drops finished dependencies, so some may be missing.");
  }
}

function drawTrouble(el: HTMLElement, { entry, account, linkTask }: Subject): void {
  const { findings, sentBack, cancelled, dependencies } = account;
  const followUps = dependencies.flatMap(
    ({ kind, task }) => (kind === "led-to" && task?.type === "bug" && task) || [],
  );
  const setbacks = [
    ...sentBack.map((task) => ({
      task,
      what: `was sent back ${count(reworkRounds(task), "time")}`,
    })),
    ...cancelled.map((task) => ({ task, what: "was cancelled" })),
    ...followUps.map((task) => ({ task, what: "is a bug that came up during this work" })),
  ];
  drawList(el, setbacks, (item, { task, what }) => {
    linkTask(item, task);
    item.appendText(` ${what}.`);
    if (task.state === "cancelled") drawMuted(item, paragraphsOf(task.summary ?? "")[0]);
  });
  drawList(el, findings, (item, { finding, task }) => {
    item.addClass("annals-setback");
    item.toggleClass("is-open", finding.status === "open");
    item.createDiv({ text: clip(finding.actual ?? summaryOf(finding), 400) });
    const where = item.createDiv({ cls: "annals-muted", text: `${describeFinding(finding)} · ` });
    linkTask(where, task);
  });
  if (!entry.findings) drawMuted(el, "Findings are not recorded for this source.");
  else if (findings.length === 0) drawMuted(el, "No review raised a finding.");
}

function drawDecisions(el: HTMLElement, { account }: Subject): void {
  const waived = account.findings.filter(({ finding }) => finding.status === "waived");
  if (account.people.length === 0) drawMuted(el, "People are not recorded for this task.");
  const list = el.createEl("dl");
  for (const [role, names] of account.people) {
    list.createEl("dt", { text: role });
    list.createEl("dd", { text: listOf(names, 8) });
  }
  drawList(el, waived, (item, { finding }) => {
    const { by, note = finding.resolution } = finding.waiver ?? {};
    const claim = clip(finding.actual ?? summaryOf(finding), 200);
    item.createDiv({ text: `Waived ${by ? `by ${by}` : "(by whom is not recorded)"}: ${claim}` });
    drawMuted(item, note);
  });
}

import type { Question } from "../../../audits/audit";
import { stateOf } from "../../../audits/describe";
import { verdicts, type Verdict } from "../../../audits/verdicts";
import { addBadge, addButton, addProblem, capitalized, type Fixing } from "../controls";
import type { Card } from "./cards";
import type { Inline } from "./inline";
import { drawWork } from "./work-line";

export interface BarActions {
  answer: (question: Question, verdict: Verdict) => void;
  openSession: (question: Question) => void;
  fix: Fixing;
  openAt: Inline["openAt"];
}

/** Each is part of its verdict's name, so that speech input finds the button by what it shows. */
const shortLabels: Record<Verdict, string> = {
  bug: "Bug",
  "approved improvement": "Improvement",
  deferred: "Deferred",
  "intended behavior": "Intended",
  "out-of-scope": "Out-of-scope",
};

/** Two cards with the same look are drawn alike. */
export function lookOfBar({ name, question, problems, work }: Card): string {
  const shown = problems.map(({ message, fix }) => [message, fix?.label]);
  return JSON.stringify([name, stateOf(question), shown, work?.packages, work?.tasks]);
}

/** The foot of a card: its badge, its problems and its buttons. */
export function drawBar(el: HTMLElement, card: Card, actions: BarActions): void {
  const { question, problems, name } = card;
  const { id } = question;
  el.addClass("annals-audit-bar");
  el.dataset.auditState = stateOf(question);
  for (const problem of problems) addProblem(el, problem, actions.fix);
  if (card.work) drawWork(el, card.work, actions.openAt);

  const row = el.createDiv({ cls: "annals-audit-row", attr: { role: "toolbar" } });
  // A label on the row itself would be the app's cue to show a tooltip over all of it.
  const badge = addBadge(row, question);
  badge.prepend(createSpan({ cls: "annals-audit-id", text: `${id} · ` }));
  const buttons = verdicts.map((verdict) => {
    const answer = (): void => actions.answer(question, verdict);
    const button = addButton(row, shortLabels[verdict], answer, `${name}\n${verdict}`);
    button.ariaLabel = `${id}: ${capitalized(verdict)}`;
    button.ariaPressed = String(verdict === question.verdict);
    return button;
  });
  const more = addButton(row, "More…", () => actions.openSession(question), `${name}\nmore`);
  more.ariaLabel = `${id}: More, such as a reason or research`;
  shareTabStop(row, [...buttons, more]);
}

/** One stop of the Tab key for each card; the arrow keys move within it. */
function shareTabStop(row: HTMLElement, buttons: HTMLElement[]): void {
  const stop = buttons.find(({ ariaPressed }) => ariaPressed === "true") ?? buttons[0];
  for (const button of buttons) button.tabIndex = button === stop ? 0 : -1;
  row.addEventListener("keydown", (event) => {
    const at = buttons.findIndex((button) => button === event.target);
    const moves: Record<string, number> = {
      ArrowLeft: at - 1,
      ArrowRight: at + 1,
      Home: 0,
      End: -1,
    };
    const next = moves[event.key];
    if (next === undefined) return;
    event.preventDefault();
    buttons.at(next % buttons.length)?.focus();
  });
}

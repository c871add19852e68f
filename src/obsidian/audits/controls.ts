import type { Question } from "../../audits/audit";
import { remediesOf, type Problem } from "../../audits/check";
import { stateOf } from "../../audits/describe";
import { previewOnHover } from "../previews";
import { describeLink, type Link } from "./in-note/cards";

export const capitalized = (words: string): string =>
  words.charAt(0).toUpperCase() + words.slice(1);

/** `name` finds the control again once it has been drawn afresh. */
export function addButton(
  parent: HTMLElement,
  label: string,
  onClick: () => unknown,
  name = label,
): HTMLButtonElement {
  const button = parent.createEl("button", { text: label, attr: { "data-control": name } });
  button.addEventListener("click", () => void onClick());
  return button;
}

export function addBadge(parent: HTMLElement, question: Question): HTMLElement {
  const state = stateOf(question);
  const attr = { "data-audit-state": state };
  return parent.createSpan({ cls: "annals-audit-badge", text: capitalized(state), attr });
}

/** Carries out a problem's fix, or the one of its choices that has this label. */
export type Fixing = (problem: Problem, label: string) => unknown;

export function addProblem(parent: HTMLElement, problem: Problem, fix: Fixing): HTMLElement {
  const row = parent.createDiv({ cls: ["annals-audit-problem", `is-${problem.severity}`] });
  row.createSpan({ text: problem.message });
  for (const { label } of remediesOf(problem)) addButton(row, label, () => fix(problem, label));
  return row;
}

export function makeLink(el: HTMLElement, link: Link, open: (event: UIEvent) => void): void {
  actAsLink(el, describeLink(link), open);
  if ("note" in link) previewOnHover(el, link.note);
}

export function actAsLink(el: HTMLElement, title: string, open: (event: UIEvent) => void): void {
  el.addClass("annals-audit-link");
  el.setAttrs({ role: "link", tabindex: 0, title });
  el.addEventListener("click", open);
  el.addEventListener("keydown", (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    open(event);
  });
}

export function focusedControl(within: HTMLElement): string | undefined {
  const focused = within.doc.activeElement;
  return (within.contains(focused) && focused?.getAttribute("data-control")) || undefined;
}

export function focusControl(within: HTMLElement, name: string | undefined): boolean {
  const control = within.findAll("[data-control]").find(({ dataset }) => dataset.control === name);
  control?.focus({ preventScroll: true });
  return control !== undefined;
}

/** Draws an element's content again, and leaves the keyboard's focus on the same control. */
export function redraw(el: HTMLElement, draw: (el: HTMLElement) => void): void {
  const focused = focusedControl(el);
  el.empty();
  draw(el);
  if (focused) focusControl(el, focused);
}

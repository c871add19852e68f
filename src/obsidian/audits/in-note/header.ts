import { byTheme, progressOf } from "../../../audits/audit";
import type { Problem } from "../../../audits/check";
import { passes, type Filter } from "../../../audits/filter";
import { verdicts } from "../../../audits/verdicts";
import { fixedLine } from "../../../history/trace/work";
import { count } from "../../../wording/phrases";
import { addButton, addProblem, capitalized, type Fixing } from "../controls";
import type { Deck } from "./cards";
import type { Selection } from "./filters";

export interface HeaderActions {
  filter: (filter: Filter) => void;
  openSession: () => void;
  check: () => void;
  plan: () => void;
  fix: Fixing;
}

/** Plain values, so that two headers can be compared. */
export interface Header {
  total: number;
  answered: number;
  decided: number;
  states: { state: NonNullable<Filter["state"]>; amount: number }[];
  themes: { title: string; total: number; decided: number }[];
  filter: Filter;
  /** Absent while nothing is filtered. */
  showing?: string;
  /** Absent until there is a plan or a task. */
  fixed?: string;
  /** Why the work shown may be incomplete. */
  unseen: string[];
  problems: number;
  loose: Problem[];
}

/** The button above them opens all. */
const mostProblems = 5;

export const filterStates = ["unanswered", "no verdict", ...verdicts] as const;
export const stateLabel = (state: string): string =>
  state === "no verdict" ? "Needs a verdict" : capitalized(state);

/** `rowsStay` is for Live Preview, where the app draws tables itself. */
export function headerOf(deck: Deck, { filter, hidden }: Selection, rowsStay = false): Header {
  const { questions } = deck.audit;
  const { total, answered, decided } = progressOf(questions);
  const inTheme = questions.filter((question) => passes(question, { theme: filter.theme }));
  const left = deck.cards.filter(({ name }) => !hidden.has(name)).length;
  const showing =
    rowsStay && questions.some(({ table }) => table)
      ? `${left} of ${total} match. Table rows are filtered in Reading view only.`
      : `Showing ${left} of ${total}.`;
  const status = deck.status?.questions.some(({ work }) => work !== "none")
    ? deck.status
    : undefined;
  return {
    fixed: status && fixedLine(status),
    unseen: status?.warnings ?? [],
    total,
    answered,
    decided,
    states: filterStates.map((state) => {
      return { state, amount: inTheme.filter((question) => passes(question, { state })).length };
    }),
    themes: [...byTheme(questions)].map(([title, members]) => {
      return { title, total: members.length, decided: progressOf(members).decided };
    }),
    filter,
    showing: filter.state !== undefined || filter.theme !== undefined ? showing : undefined,
    problems: deck.problems.length,
    loose: deck.looseProblems,
  };
}

export function drawHeader(el: HTMLElement, header: Header, actions: HeaderActions): void {
  const { total, answered, decided, problems } = header;
  el.addClass("annals-audit-header");
  const top = el.createDiv("annals-audit-row");
  const summary = top.createDiv("annals-audit-summary");
  summary.createEl("strong", { text: `${decided} of ${total} with a verdict` });
  summary.createSpan({ cls: "annals-muted", text: ` · ${answered} answered ` });
  if (header.fixed) summary.createEl("strong", { cls: "annals-audit-fixed", text: header.fixed });
  if (problems > 0) addButton(top, count(problems, "problem"), actions.check, "check");
  if (decided < total) {
    const label = decided === 0 ? "Start answering" : "Continue answering";
    addButton(top, label, actions.openSession, "next").addClass("mod-cta");
  } else addButton(top, "Write the plan", actions.plan, "next").addClass("mod-cta");

  drawProgress(el, header);
  drawFilters(el, header, actions.filter);
  for (const text of header.unseen) el.createDiv({ cls: "annals-muted", text });
  for (const problem of header.loose.slice(0, mostProblems)) addProblem(el, problem, actions.fix);
}

export function drawProgress(
  parent: HTMLElement,
  { total, decided }: Pick<Header, "total" | "decided">,
): void {
  const attr = { max: total, value: decided, "aria-label": "Questions with a verdict" };
  parent.createEl("progress", { cls: "annals-audit-progress", attr });
}

function drawFilters(parent: HTMLElement, header: Header, choose: HeaderActions["filter"]): void {
  const { filter, themes, showing } = header;
  const chips = parent.createDiv("annals-audit-row");
  for (const { state, amount } of header.states) {
    const isOn = state === filter.state;
    const addsNothing = state === "no verdict" && amount === header.states[0]?.amount;
    if ((amount === 0 || addsNothing) && !isOn) continue;
    const toggle = (): void => choose({ ...filter, state: isOn ? undefined : state });
    const chip = addButton(chips, `${stateLabel(state)} ${amount}`, toggle, state);
    chip.addClass("annals-audit-chip");
    chip.setAttrs({ "aria-pressed": String(isOn), "data-audit-state": state });
  }

  if (themes.length < 2 && !showing) return;
  const row = parent.createDiv("annals-audit-row");
  if (themes.length > 1) {
    const attr = { "aria-label": "Theme", "data-control": "theme" };
    const list = row.createEl("select", { cls: "dropdown", attr });
    list.createEl("option", { text: `All ${themes.length} themes` });
    for (const { title, decided, total } of themes) {
      list.createEl("option", { text: `${title || "No theme"} (${decided} of ${total})` });
    }
    list.selectedIndex = themes.findIndex(({ title }) => title === filter.theme) + 1;
    list.addEventListener("change", () => {
      choose({ ...filter, theme: themes[list.selectedIndex - 1]?.title });
    });
  }
  if (!showing) return;
  row.createSpan({ cls: "annals-muted", text: showing, attr: { role: "status" } });
  addButton(row, "Show all", () => choose({}));
}

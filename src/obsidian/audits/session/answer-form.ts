import type { Answer } from "../../../audits/answer";
import type { Prompt } from "../../../audits/session";
import { verdicts, type Verdict } from "../../../audits/verdicts";
import { capitalized } from "../controls";
import { addKeyButton } from "./session-keys";

export interface AnswerForm {
  prompt: Prompt;
  /** What was typed for this question and not yet saved. */
  typed: string | undefined;
  onType: (text: string) => void;
  onAnswer: (answer: Answer) => void;
}

/** The reason, the five verdicts and the suggested one. */
export function drawAnswerForm(parent: HTMLElement, form: AnswerForm): void {
  const { question, offered, suggestion } = form.prompt;
  const answer = (verdict: Verdict): void => {
    const replace = replaceBox?.checked && reason.value.trim() !== "";
    form.onAnswer({ verdict, text: reason.value, replace });
  };

  const top = parent.createDiv("annals-audit-row");
  const label = question.reason ? "Add to the answer" : "Reason";
  addKeyButton(top, "R", label, () => reason.focus()).addClass("annals-audit-label");
  top.createSpan({ cls: "annals-muted", text: hintFor(form.prompt) });
  const attr = { rows: 2, "aria-label": label, "data-control": "reason" };
  const reason = parent.createEl("textarea", { attr });
  reason.value = form.typed ?? offered ?? "";

  const replacing = question.reason ? parent.createEl("label", "annals-muted") : undefined;
  const replaceBox = replacing?.createEl("input", { type: "checkbox" });
  replacing?.appendText(" Replace the words that the answer has now");
  replacing?.toggle(reason.value !== "");
  reason.addEventListener("input", () => {
    replacing?.toggle(reason.value !== "");
    form.onType(reason.value);
  });

  const buttons = parent.createDiv({ cls: "annals-audit-row", attr: { tabindex: -1 } });
  reason.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    buttons.focus();
  });
  verdicts.forEach((verdict, at) => {
    const button = addKeyButton(buttons, String(at + 1), capitalized(verdict), () =>
      answer(verdict),
    );
    button.addClass("annals-audit-verdict");
    button.setAttrs({
      "aria-pressed": String(verdict === question.verdict),
      "data-audit-state": verdict,
    });
  });
  if (!suggestion) return;
  const row = parent.createDiv("annals-audit-row");
  addKeyButton(row, "Y", `Accept ${suggestion.verdict}`, () => answer(suggestion.verdict));
  row.createSpan({ cls: "annals-muted", text: `Suggested by “${suggestion.because}”.` });
}

function hintFor({ question, offered }: Prompt): string {
  if (offered) return "These words were found with no label, and stay where they are too.";
  if (question.reason && !question.verdict) return "It needs only a verdict. Its words stay.";
  return "Optional. Enter leaves the field.";
}

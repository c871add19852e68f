import { DropdownComponent } from "obsidian";
import { statedText } from "../../../reviews/phrases";
import { lineLabels, type LineLabel } from "../../../reviews/read/line-labels";
import type { CheckedVerdict } from "../../../reviews/review";
import { clip } from "../../../wording/phrases";
import { drawMuted } from "../../elements";
import type { ReviewHeader, Shown, UnreadLine } from "../layout/piece";
import { drawCard, drawFoot, drawHead, type Stage } from "./card";
import { drawFolded, drawRemark } from "./controls";

/** A card that frames a note's own lines has only its head and its foot drawn. */
export type Part = "whole" | "head" | "foot";

const problemsShown = 5;

export function drawShown(el: HTMLElement, shown: Shown, part: Part, stage: Stage): void {
  if (shown.kind === "card") {
    ({ whole: drawCard, head: drawHead, foot: drawFoot })[part](el, shown, stage);
    return;
  }
  if (shown.kind === "unread") {
    drawUnread(el, shown, stage);
    return;
  }
  const box = el.createDiv("annals-review");
  if (shown.kind === "header") drawHeader(box, shown);
  else drawRemark(box, "error").setText(`This review cannot be read. ${shown.reason}`);
}

function drawHeader(box: HTMLElement, { stated, round, counts, check }: ReviewHeader): void {
  const verdicts = box.createDiv("annals-review-verdicts");
  drawVerdict(verdicts, "Stated verdict", stated?.value, statedText(stated));
  drawVerdict(verdicts, "Checked verdict", check?.verdict, check?.verdict ?? "checking…");
  box.createDiv({ text: `${round ? `Round ${round}. ` : ""}${counts}.` });
  if (!check) return;
  for (const reason of check.reasons) drawRemark(box, "warning").setText(reason);
  drawFolded(box, check.problems, problemsShown, "problem", (el, { level, message }) =>
    drawRemark(el, level).setText(message),
  );
  drawMuted(box, check.basis);
}

function drawUnread(parent: HTMLElement, item: UnreadLine, { actions }: Stage): void {
  const el = parent.createDiv("annals-unread");
  drawRemark(el, "warning").setText(`Not read: “${clip(item.text, 50)}”, as ${item.reason}.`);
  const menu = new DropdownComponent(el).addOption("", "This is…");
  menu.selectEl.setAttr("aria-label", `What line ${item.line} is`);
  for (const label of lineLabels)
    menu.addOption(label, label === "no finding" ? "No finding" : `A ${label} finding`);
  menu.onChange((label) => label && actions.label(item, label as LineLabel));
}

function drawVerdict(
  parent: HTMLElement,
  label: string,
  value: CheckedVerdict | undefined,
  text: string,
): void {
  const el = parent.createDiv();
  drawMuted(el, label);
  el.createDiv({ cls: "annals-review-verdict", text, attr: { "data-verdict": value ?? null } });
}

import { statedText } from "../../../reviews/phrases";
import type { Verdict } from "../../../reviews/review";
import { drawMuted } from "../../elements";
import type { ReviewHeader, Shown } from "../layout/piece";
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
  const box = el.createDiv("annals-review");
  if (shown.kind === "header") drawHeader(box, shown);
  else drawRemark(box, "error").setText(`This review cannot be read. ${shown.reason}`);
}

function drawHeader(box: HTMLElement, { stated, round, counts, check }: ReviewHeader): void {
  const verdicts = box.createDiv("annals-review-verdicts");
  drawVerdict(verdicts, "Stated verdict", stated?.value, statedText(stated));
  drawVerdict(
    verdicts,
    "Checked verdict",
    check?.verdict,
    check ? (check.verdict ?? "needs the code") : "checking…",
  );
  box.createDiv({ text: `${round ? `Round ${round}. ` : ""}${counts}.` });
  if (!check) return;
  drawFolded(box, check.problems, problemsShown, "problem", (el, { level, message }) =>
    drawRemark(el, level).setText(message),
  );
  drawMuted(box, check.basis);
}

function drawVerdict(
  parent: HTMLElement,
  label: string,
  value: Verdict | undefined,
  text: string,
): void {
  const el = parent.createDiv();
  drawMuted(el, label);
  el.createDiv({ cls: "annals-review-verdict", text, attr: { "data-verdict": value ?? null } });
}

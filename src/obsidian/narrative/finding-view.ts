import { isOpen, isSevere, locationOf, summaryOf, type Finding } from "../../tasks/finding";
import { clip } from "../../wording/phrases";

const longestText = 600;

export function drawFinding(parent: HTMLElement, finding: Finding): HTMLElement {
  const { severity, status, title, description, expected, actual, fix, resolution } = finding;
  const el = parent.createDiv("annals-found");
  el.toggleClass("annals-is-open", isOpen(finding));
  el.toggleClass("annals-is-severe", isSevere(finding));
  const head = el.createDiv("annals-muted");
  head.createEl("strong", { text: severity });
  head.appendText(
    [``, status, locationOf(finding)].filter((part) => part !== undefined).join(" · "),
  );
  if (title ?? description ?? !(expected ?? actual))
    el.createDiv({ text: clip(summaryOf(finding), longestText) });
  const parts = { Expected: expected, Actual: actual, Fix: fix, Resolution: resolution };
  for (const [label, text] of Object.entries(parts)) {
    if (!text) continue;
    const line = el.createDiv();
    line.createSpan({ cls: "annals-muted", text: `${label}: ` });
    line.appendText(clip(text, longestText));
  }
  return el;
}

import { setIcon } from "obsidian";
import { shortIdOfFinding } from "../../../notes/render-findings";
import type { LineLabel } from "../../../reviews/read/line-labels";
import type { Place } from "../../../reviews/review";
import {
  falsePositive,
  isOpen,
  locationOf,
  severityRank,
  summaryOf,
  type Finding,
} from "../../../tasks/finding";
import { formatInstant } from "../../../tasks/time";
import { whyNotWaivable } from "../../../tasks/waivers";
import { clip, spoken } from "../../../wording/phrases";
import { drawButton } from "../../elements";
import type { CardEvidence } from "../evidence";
import type { Card, UnreadLine } from "../layout/piece";
import { drawNoteLink, type OpenNote } from "./controls";
import { drawEvidence } from "./evidence-view";
import { drawText } from "./inline-text";

export interface CardActions {
  openNote: OpenNote;
  evidenceOf(card: Card): Promise<CardEvidence>;
  showLines(card: Card, place: Place): void;
  waive(card: Card): void;
  markFalsePositive(card: Card): void;
  label(item: UnreadLine, label: LineLabel): void;
}

/** Where a card is drawn, and what it can do there. */
export interface Stage {
  path: string;
  actions: CardActions;
}

const severityIcons = ["alert-octagon", "alert-triangle", "alert-circle", "info"];

/** Every element of a card carries these, since a card may span several of the app's. */
export function cardAttributes({ finding }: Card): Record<string, string> {
  return { "data-annals-rank": isOpen(finding) ? String(severityRank(finding)) : "settled" };
}

export function drawCard(parent: HTMLElement, card: Card, stage: Stage): void {
  const { finding, brief } = card;
  const el = parent.createDiv({
    cls: "annals-finding annals-frame is-first is-last",
    attr: { ...cardAttributes(card), role: "group" },
  });
  drawHead(el, card, stage);
  const title = brief ? clip(summaryOf(finding), 200) : finding.title;
  if (title) drawText(el.createDiv("annals-finding-title"), title);
  if (!brief) drawFields(el, finding);
  drawFoot(el, card, stage);
}

export function drawHead(parent: HTMLElement, card: Card, { path, actions }: Stage): void {
  const { finding, home, task } = card;
  const head = parent.createDiv("annals-finding-head");
  const severity = head.createSpan("annals-severity");
  setIcon(severity.createSpan(), severityIcons[severityRank(finding)] ?? "help-circle");
  severity.appendText(finding.severity);
  head.createSpan({ cls: "annals-finding-status", text: spoken(finding.status) });
  const location = locationOf(finding);
  if (location) head.createSpan({ cls: "annals-finding-place", text: clip(location, 120) });
  const isElsewhere = home !== undefined && home.path !== path;
  if (isElsewhere) drawNoteLink(head.createSpan({ text: "in " }), home, actions.openNote);
  const round = (card.pasted ?? isElsewhere) && finding.round ? `round ${finding.round}` : "";
  const id = task ? shortIdOfFinding(finding) : finding.id;
  head.createSpan({ cls: "annals-finding-id", text: [round, id].filter(Boolean).join(" · ") });
}

function drawFields(parent: HTMLElement, finding: Finding): void {
  const { title, description, waiver, status, author, origin } = finding;
  if (description && description !== title)
    drawText(parent.createDiv("annals-finding-text"), description);
  const signature = [waiver?.by, waiver?.at && formatInstant(waiver.at)].filter(Boolean).join(", ");
  const settled = { waived: "Waived", [falsePositive]: "False positive" }[status] ?? "Resolution";
  const fields: [string, string | false | undefined][] = [
    ["Criterion", finding.criterion],
    ["Expected", finding.expected],
    ["Actual", finding.actual],
    ["Evidence", finding.evidence],
    ["Fix", finding.fix],
    ["Raised by", author ?? (origin !== "review" && origin !== "sarif" && spoken(origin ?? ""))],
    [settled, !(waiver && status === "waived") && finding.resolution],
    ["Fixed in", finding.resolvedByCommit && `\`${finding.resolvedByCommit}\``],
    [
      waiver?.local ? "Waived locally" : "Waived",
      waiver && (signature ? `${waiver.note} (${signature})` : waiver.note),
    ],
  ];
  const list = parent.createEl("dl", "annals-finding-fields");
  for (const [label, value] of fields) {
    if (!value) continue;
    list.createEl("dt", { text: label });
    drawText(list.createEl("dd"), value);
  }
}

export function drawFoot(parent: HTMLElement, card: Card, { actions }: Stage): void {
  const foot = parent.createDiv("annals-finding-foot");
  drawEvidence(foot.createDiv("annals-finding-check"), card, actions);
  if (!isOpen(card.finding) || !card.home) return;
  if (!card.task) {
    drawButton(foot, "Mark as false positive…", () => actions.markFalsePositive(card));
    return;
  }
  // It stays within reach, so that a click or a key says why it is refused.
  const button = drawButton(foot, "Waive…", () => actions.waive(card));
  button.toggleClass("is-refused", whyNotWaivable(card.finding) !== undefined);
}

import { levelNames, type CheckedFinding } from "../../../reviews/evidence/check-finding";
import { fails, placeName, type CheckedCitation } from "../../../reviews/evidence/citation";
import { noRepository } from "../../../reviews/evidence/cited-files";
import type { Place } from "../../../reviews/review";
import { messageOf } from "../../../wording/phrases";
import { drawButton } from "../../elements";
import { drawLines } from "../../repository/code-lines";
import type { CardEvidence } from "../evidence";
import type { Card } from "../layout/piece";
import { drawFolded, drawRemark } from "./controls";

interface Actions {
  evidenceOf(card: Card): Promise<CardEvidence>;
  showLines(card: Card, place: Place): void;
}

const citationsAtOnce = 3;
const linesShown = 4;

export function drawEvidence(el: HTMLElement, card: Card, actions: Actions): void {
  const showLines = (place: Place): void => actions.showLines(card, place);
  if (card.checked) {
    for (const message of card.checked.problems) drawRemark(el, "error").setText(message);
    drawChecked(el, card.checked, showLines);
  } else if (!card.pending) {
    actions.evidenceOf(card).then(
      ({ checked, basis }) => drawChecked(el, checked, showLines, basis),
      (error: unknown) => drawRemark(el, "warning").setText(`Not checked. ${messageOf(error)}`),
    );
  }
}

function drawChecked(
  el: HTMLElement,
  checked: CheckedFinding,
  showLines: (place: Place) => void,
  basis?: string,
): void {
  const { finding, level, citations, downgrade } = checked;
  const looked = citations.filter(({ note }) => !note.endsWith(noRepository));
  // What fails comes first, as the rest may be folded away.
  const sorted = [...looked.filter(fails), ...looked.filter((one) => !fails(one))];
  drawFolded(el, sorted, citationsAtOnce, "citation", (parent, citation) =>
    drawCitation(parent, citation, showLines),
  );
  if (downgrade) {
    const words = `The check lowers it from ${downgrade.from} to ${finding.severity}, because ${downgrade.reason}.`;
    drawRemark(el, "warning").setText(words);
  }
  if (checked.isInDoubt)
    drawRemark(el, "warning").setText(
      "Whether it blocks is undecided, as its evidence could not be checked.",
    );
  const ending = looked.length < citations.length ? " Code not checked." : "";
  const against = basis && looked.length > 0 ? ` ${basis}` : "";
  el.createDiv({
    cls: "annals-evidence-level",
    text: `Evidence of ${levelNames[level]}.${ending}${against}`,
  });
}

function drawCitation(
  parent: HTMLElement,
  citation: CheckedCitation,
  showLines: (place: Place) => void,
): void {
  const { outcome, note, file, lines } = citation;
  const holds = outcome === "holds" || outcome === "moved";
  const row = drawRemark(parent, fails(citation) ? "error" : holds ? "good" : "plain");
  const place = file
    ? drawButton(row, placeName(citation), () => showLines(citation))
    : row.createSpan({ text: placeName(citation) });
  place.addClass("annals-finding-place");
  row.appendText(` ${note}`);
  if (lines.length > 0) drawLines(row, lines.slice(0, linesShown));
}

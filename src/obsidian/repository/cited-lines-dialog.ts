import { Modal } from "obsidian";
import { placeName } from "../../reviews/evidence/citation";
import type { EvidenceSource } from "../../reviews/evidence/cited-files";
import { excerptOf } from "../../reviews/evidence/excerpt";
import type { Place } from "../../reviews/review";
import type { Context } from "../context";
import { drawLines } from "./code-lines";

/** Opens the lines that a reference cites, or says in a notice why that cannot be done. */
export function showCitedLines(
  context: Pick<Context, "app" | "repository" | "show" | "attempt">,
  place: Place,
  source?: EvidenceSource,
): void {
  context.attempt(async () => {
    const from = source ?? { repository: await context.repository.require() };
    const { file, commit, remark, lines } = await excerptOf(from, place);
    const dialog = new Modal(context.app).setTitle(placeName({ ...place, path: file }));
    dialog.modalEl.addClass("annals-cited-lines");
    const when = commit ? `At commit ${commit.slice(0, 8)}.` : "As the file is now.";
    dialog.contentEl.createEl("p", {
      cls: "annals-muted",
      text: remark ? `${when} ${remark}` : when,
    });
    const cited = drawLines(dialog.contentEl, lines);
    context.show(dialog);
    cited?.scrollIntoView({ block: "center" });
  });
}

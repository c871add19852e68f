import { Modal, type App } from "obsidian";
import { placeName } from "../../reviews/evidence/citation";
import type { EvidenceSource } from "../../reviews/evidence/cited-files";
import { excerptOf, type Excerpt } from "../../reviews/evidence/excerpt";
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
    context.show(new CitedLinesDialog(context.app, place, await excerptOf(from, place)));
  });
}

class CitedLinesDialog extends Modal {
  constructor(
    app: App,
    private readonly place: Place,
    private readonly excerpt: Excerpt,
  ) {
    super(app);
  }

  override onOpen(): void {
    const { file, commit, remark, lines } = this.excerpt;
    this.setTitle(placeName({ ...this.place, path: file }));
    this.modalEl.addClass("annals-cited-lines");
    const when = commit ? `At commit ${commit.slice(0, 8)}.` : "As the file is now.";
    this.contentEl.createEl("p", {
      cls: "annals-muted",
      text: remark ? `${when} ${remark}` : when,
    });
    drawLines(this.contentEl, lines)?.scrollIntoView({ block: "center" });
  }
}

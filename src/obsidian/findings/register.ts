import { allFindings } from "../../app/history";
import { labelLine } from "../../reviews/label";
import type { VaultModel } from "../../vault/model";
import type { Context } from "../context";
import { Live } from "../live";
import { openNote } from "../notes/open-note";
import { showCitedLines } from "../repository/cited-lines-dialog";
import { addReviewCommands } from "../reviews/commands";
import { askToExport } from "../reviews/export-dialog";
import { reviewFiles } from "../reviews/review-files";
import type { EarlyRegistry } from "../startup/early-registry";
import { askToMarkFalsePositive, askToWaive } from "./decisions";
import { Evidence } from "./evidence";
import { findingsInEditor } from "./live-preview";
import { watchDateOf } from "./note-date";
import { QueryBlock } from "./query-block";
import { QuerySuggest } from "./query-suggest";
import { ReadingViews } from "./reading-view";
import type { CardActions } from "./views/card";

export function registerFindings(context: Context, early: EarlyRegistry): void {
  const { app, registry, annals, vault, repository } = context;
  const model = new Live(context, () => annals.model());
  const findings = new Live(context, () => allFindings(annals));
  const evidence = new Evidence(repository, (path) => reviewFiles(context).read(path));
  const around = { model, findings, evidence, repositoryChanged: repository.changed };
  const actions = cardActions(context, evidence);
  const readingViews = new ReadingViews(around, actions);

  registry.registerEditorExtension(findingsInEditor(around, actions));
  early.sectionProcessors.push((el, section) => readingViews.process(el, section));
  registry.register(() => readingViews.close());
  early.drawQuery = (source, el, section) => {
    const block = new QueryBlock(el, source, around, {
      // A list is no finding's home, so each card names its note.
      path: "",
      actions,
      exportFindings: (rows) => askToExport(context, [{ name: "This list", rows }]),
      watchDate: (listener) => watchDateOf(context, section.sourcePath, listener),
    });
    section.addChild(block);
  };
  const readModel = (): Promise<VaultModel> => context.ready.then(() => annals.model());
  registry.registerEditorSuggest(new QuerySuggest(app, readModel, findings));
  addReviewCommands(context, evidence);

  vault.changed.listen(({ file }) => readingViews.noteChanged(file.path));
}

function cardActions(context: Context, evidence: Evidence): CardActions {
  const { app, attempt } = context;
  return {
    openNote: (path, pane) => attempt(() => openNote(app, path, pane)),
    evidenceOf: (card) => evidence.ofCard(card),
    showLines: (card, place) =>
      attempt(async () => showCitedLines(context, place, await evidence.sourceOf(card))),
    label: ({ path, line, text }, label) =>
      attempt(() => context.vault.update(path, (all) => labelLine(all, line, label, text))),
    waive: (card) => attempt(() => askToWaive(context, card)),
    markFalsePositive: (card) => askToMarkFalsePositive(context, card),
  };
}

import { ReviewCatalog } from "../../vault/reviews";
import type { Context } from "../context";
import { openNote } from "../notes/open-note";
import { showCitedLines } from "../repository/cited-lines-dialog";
import { askToExport } from "../reviews/export-dialog";
import { addReviewCommands } from "../reviews/commands";
import { reviewFiles } from "../reviews/review-files";
import type { EarlyRegistry } from "../startup/early-registry";
import { askToMarkFalsePositive, askToWaive } from "./decisions";
import { Evidence } from "./evidence";
import { findingsInEditor } from "./live-preview";
import { QueryBlock } from "./query-block";
import { ReadingViews } from "./reading-view";
import { VaultFindings } from "./vault-findings";
import type { CardActions } from "./views/card";

export function registerFindings(context: Context, early: EarlyRegistry): void {
  const { app, registry, annals, vault, repository, ready } = context;
  const index = context.database.shelf("reviews");
  const findings = new VaultFindings(
    () => ready.then(() => annals.notes()),
    new ReviewCatalog({ vault, clock: context.ports.clock, reviewIndex: index }),
  );
  const evidence = new Evidence(repository, (path) => reviewFiles(context).read(path));
  const around = { findings, evidence, repositoryChanged: repository.changed };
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
    });
    section.addChild(block);
  };
  addReviewCommands(context, findings, evidence);

  void ready.then(() => {
    const changed = ({ path }: { path: string }): void => {
      findings.noteChanged();
      readingViews.noteChanged(path);
    };
    registry.registerEvent(app.vault.on("create", changed));
    registry.registerEvent(app.vault.on("modify", changed));
    registry.registerEvent(app.vault.on("rename", changed));
    registry.registerEvent(app.vault.on("delete", changed));
    // Outside our folder, only the app's cache tells that a note has become a task's.
    registry.registerEvent(app.metadataCache.on("changed", changed));
  });
}

function cardActions(context: Context, evidence: Evidence): CardActions {
  const { app, attempt } = context;
  return {
    openNote: (path, pane) => attempt(() => openNote(app, path, pane)),
    evidenceOf: (card) => evidence.ofCard(card),
    showLines: (card, place) =>
      attempt(async () => showCitedLines(context, place, await evidence.sourceOf(card))),
    waive: (card) => attempt(() => askToWaive(context, card)),
    markFalsePositive: (card) => askToMarkFalsePositive(context, card),
  };
}

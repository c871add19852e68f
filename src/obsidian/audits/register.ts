import { TFile, type App } from "obsidian";
import { originOf } from "../../app/audit-status";
import { byTheme, isAudit } from "../../audits/audit";
import type { Filter } from "../../audits/filter";
import { readAudit } from "../../audits/read/read";
import type { Context } from "../context";
import { addFileCommand } from "../file-command";
import { Picker } from "../picker";
import { hasNode } from "../ports/desktop";
import type { EarlyRegistry } from "../startup/early-registry";
import { Audits } from "./audits";
import { backLinkInEditor, backLinkInSections, type Origins } from "./back-link";
import { isAuditFile, loadAudit } from "./files";
import { ImportDialog, isImportable } from "./import-dialog";
import { filterStates, stateLabel } from "./in-note/header";
import { auditLivePreview } from "./in-note/live-preview";
import { ReadingViews } from "./in-note/reading-view";
import { reviewCodebase } from "./review-codebase";
import { askToWriteTasks } from "./tasks-dialog";

export function registerAudits(context: Context, early: EarlyRegistry): void {
  const { app, registry } = context;
  const audits = new Audits(context);
  const reading = new ReadingViews(audits);
  registry.registerEditorExtension(auditLivePreview(audits));
  early.sectionProcessors.push(reading.process);
  registry.register(() => reading.clear());
  context.vault.changed.listen(({ kind, file, from }) => {
    // A change to the properties alone draws no section again.
    if (kind === "indexed" && isAuditFile(app, file)) reading.refreshSoon();
    if (kind === "renamed" && (isAuditFile(app, file) || isAudit(from))) audits.changed.announce();
  });
  addAuditCommands(context, audits);
  addBackLinks(context, early, audits);
  addNewAuditCommands(context);
}

function addBackLinks(context: Context, early: EarlyRegistry, audits: Audits): void {
  const { app, annals, registry, attempt } = context;
  const origins: Origins = {
    find: (path) => originOf(annals, path),
    open: (path, event) =>
      attempt(async () => {
        const step = await originOf(annals, path);
        audits.openAt(step.path, step.line, event);
      }),
  };
  const isTaskNote = (path: string): boolean =>
    "annals_id" in (app.metadataCache.getCache(path)?.frontmatter ?? {});
  early.sectionProcessors.push(backLinkInSections(origins));
  registry.registerEditorExtension(backLinkInEditor(origins, isTaskNote));
}

function addAuditCommands(context: Context, audits: Audits): void {
  const { app, registry } = context;
  const add = (
    id: string,
    name: string,
    icon: string,
    run: (file: TFile) => void,
    fits = isAuditFile,
  ): void => {
    addFileCommand(context, { id, name, icon, fits: (file) => fits(app, file), run });
  };
  add("answer-audit", "Answer this audit", "list-checks", ({ path }) => audits.openSession(path));
  add("filter-audit", "Filter this audit", "filter", (file) => pickFilter(context, audits, file));
  add("write-audit-plan", "Write the plan for this audit", "map", ({ path }) => audits.plan(path));
  add(
    "write-audit-tasks",
    "Write tasks from this plan",
    "list-plus",
    (file) => askToWriteTasks(context, file),
    isPlanFile,
  );
  add(
    "check-audit",
    "Check and fix this audit",
    "spell-check",
    ({ path }) => audits.check(path),
    isCheckable,
  );
  registry.addCommand({
    id: "answer-audit-question",
    name: "Answer the audit question at the caret",
    icon: "message-circle-question",
    editorCheckCallback(checking, editor, { file }) {
      if (!isAuditFile(app, file)) return false;
      if (checking) return true;
      const caret = editor.posToOffset(editor.getCursor());
      context.attempt(() => {
        const { questions } = readAudit(editor.getValue());
        audits.openSession(file.path, questions.filter(({ from }) => from <= caret).at(-1));
      });
      return true;
    },
  });
}

/** A plan shares only its slug with an audit. */
function isCheckable(app: App, file: unknown): file is TFile {
  const properties = file instanceof TFile && app.metadataCache.getFileCache(file)?.frontmatter;
  return isAuditFile(app, file) || Boolean(properties && "feature_slug" in properties);
}

function isPlanFile(app: App, file: unknown): file is TFile {
  return (
    isCheckable(app, file) && !isAudit(file.path, app.metadataCache.getFileCache(file)?.frontmatter)
  );
}

/** The header's filters, for a keyboard that cannot leave the editor. */
function pickFilter(context: Context, audits: Audits, file: TFile): void {
  context.attempt(async () => {
    const { filter } = audits.selectionOf(file.path);
    const themes = [...byTheme((await loadAudit(context, file)).questions).keys()];
    const items: [string, Filter][] = [
      ["All questions", {}],
      ...filterStates.map((state): [string, Filter] => [stateLabel(state), { ...filter, state }]),
      ...themes.map((theme): [string, Filter] => [
        theme ? `Theme: ${theme}` : "No theme",
        { ...filter, theme },
      ]),
    ];
    const picker = new Picker(context.app, {
      placeholder: "The questions to show",
      items,
      labelOf: ([label]) => label,
      choose: ([, chosen]) => audits.filter(file.path, chosen),
    });
    context.show(picker);
  });
}

function addNewAuditCommands(context: Context): void {
  const { app, registry, attempt, show } = context;
  registry.addCommand({
    id: "import-audit",
    name: "Import an audit",
    icon: "import",
    callback: () => show(new ImportDialog(context)),
  });
  registry.registerEvent(
    app.workspace.on("file-menu", (menu, file) => {
      const isExport = file instanceof TFile && file.extension !== "md" && isImportable(file);
      if (!isExport) return;
      menu.addItem((item) =>
        item
          .setTitle("Import as an audit")
          .setIcon("import")
          .onClick(() => show(new ImportDialog(context, file))),
      );
    }),
  );
  if (!hasNode()) return;
  registry.addCommand({
    id: "review-codebase",
    name: "Review the codebase into an audit",
    icon: "scan-search",
    callback: () => attempt(() => reviewCodebase(context)),
  });
}

import { Modal } from "obsidian";
import { report } from "../../app/report";
import { tallyOf } from "../../history/report/contents";
import { reportAsHtml, reportAsMarkdown } from "../../history/report/files";
import { readReport, scopeOfKey } from "../../history/report/note";
import { scopeFrom, type ReportScope } from "../../history/report/scope";
import { portableName } from "../../markdown/file-name";
import { narrativeOf } from "../../notes/narrative";
import { reportKeyIn, reportProperty } from "../../notes/page-id";
import { compareReleases, releaseOf } from "../../tasks/evidence";
import { dayIn } from "../../tasks/time";
import { isSame } from "../../values/equality";
import { compareText } from "../../values/order";
import { projectOf } from "../../vault/noted";
import type { Context } from "../context";
import { addField, addMenu, DialogFooter } from "../dialogs";
import { addFileCommand } from "../file-command";
import { contextTokensOf, modelUnlessBrowsing } from "../narrative/drafting";
import { openNote } from "../notes/open-note";
import { saveExport } from "./export";

export function registerReport(context: Context): void {
  const { app, annals, device, vault, attempt, signal } = context;
  context.registry.addCommand({
    id: "write-report",
    name: "Write a report",
    icon: "newspaper",
    callback: () => attempt(() => askForScope(context)),
  });
  const onReport = (
    id: string,
    name: string,
    run: (scope: ReportScope, text: string) => Promise<string>,
  ): void =>
    addFileCommand(context, {
      id,
      name,
      icon: "newspaper",
      fits: (file) => reportProperty in (app.metadataCache.getFileCache(file)?.frontmatter ?? {}),
      run: (file) =>
        attempt(async () => {
          const text = await vault.read(file.path);
          return run(scopeOfKey(reportKeyIn(text) ?? { id: "" }), text);
        }),
    });
  onReport("draft-summary", "Draft this report's summary", async (scope) => {
    const model = modelUnlessBrowsing(context);
    attempt(() => "The model is writing…");
    await report(annals, {
      scope,
      summary: { kind: "ask", model, signal, contextTokens: contextTokensOf(context) },
    });
    return "The draft is in the report. Check it, then edit or confirm it.";
  });
  onReport("confirm-summary", "Confirm this report's summary", async (scope, text) => {
    const seen = readReport(text);
    // A person confirms a summary against the lines that they have before them.
    const { path = "" } = await report(annals, { scope });
    const now = readReport(await vault.read(path));
    if (!isSame(seen.record.tree, now.record.tree))
      return "The report has just changed. Look it over, then try again.";
    await report(annals, {
      scope,
      summary: narrativeOf(now).draft
        ? { kind: "accept", by: device.author }
        : { kind: "still-accurate" },
    });
    return "The summary is confirmed.";
  });
}

async function askForScope(context: Context): Promise<string | undefined> {
  const { app, annals } = context;
  const { finished, tasks, zone } = await annals.model();
  if (finished.length === 0) return "This vault has no finished work yet. Sync first.";
  const distinct = (values: (string | undefined)[]): string[] =>
    [...new Set(values)].filter((one) => one !== undefined);
  const latest = finished[0]?.note.facts.completedAt;
  const releases = distinct(finished.map(({ tree }) => releaseOf(tree))).sort(compareReleases);
  const suggested = {
    period: latest ? dayIn(zone, latest).slice(0, 7) : "",
    range: releases.length > 1 ? releases.slice(-2).join("..") : "",
    milestone: distinct(tasks.map(({ facts }) => facts.milestone))[0] ?? "",
  };
  const dialog = new Modal(app).setTitle("Write a report");
  const { contentEl } = dialog;
  contentEl.createEl("p", {
    text: "One page on what shipped. As a note it stays current, and keeps what you write in it.",
  });
  const kind = addMenu(contentEl, "For", [
    ["period", "A period"],
    ["range", "A range of tags"],
    ["milestone", "A milestone"],
  ]);
  const value = addField(
    contentEl,
    "Which",
    "Such as 2026-03, 2026-W10, v1.0.0..v1.1.0 or a milestone's name.",
  ).setValue(suggested.period);
  kind.onChange((chosen) => void value.setValue(suggested[chosen as ReportScope["kind"]]));
  const projects = distinct(tasks.map(projectOf)).sort(compareText);
  const project =
    projects.length > 1
      ? addMenu(contentEl, "Project", [
          ["", "All projects"],
          ...projects.map((name): [string, string] => [name, name]),
        ])
      : undefined;
  const write = (form?: "md" | "html") => async (): Promise<void> => {
    const scope = scopeFrom({ [kind.getValue()]: value.getValue(), project: project?.getValue() });
    const reported = await report(annals, { scope, onlyRead: form !== undefined });
    const { contents, path } = reported;
    if (contents.roots.length === 0)
      throw new Error([tallyOf(contents), ...contents.remarks].join(" "));
    const text =
      form && (form === "md" ? reportAsMarkdown(reported) : reportAsHtml(reported, zone));
    const saved =
      form &&
      text &&
      (await saveExport(context, portableName(`Report ${contents.name}`, 100), form, text));
    dialog.close();
    context.attempt(() => (saved ? `Saved the report as "${saved}".` : openNote(app, path ?? "")));
  };
  const footer = new DialogFooter(contentEl);
  footer.runOnEnter(value.inputEl, write());
  footer.add("Open the note", write()).setCta();
  footer.add("Save as Markdown", write("md"));
  footer.add("Save as HTML", write("html"));
  footer.addClose("Cancel", dialog);
  context.show(dialog);
  return undefined;
}

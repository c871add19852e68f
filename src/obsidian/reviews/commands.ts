import type { TFile } from "obsidian";
import * as z from "zod/mini";
import { allFindings } from "../../app/history";
import type { FindingRow } from "../../history/query/rows";
import { unescaped } from "../../markdown/escape";
import { countsText } from "../../reviews/phrases";
import { requestOf } from "../../reviews/run/plan";
import { checkNotes } from "../../reviews/run/review-note";
import { runReview } from "../../reviews/run/run-review";
import type { Context } from "../context";
import { draftOn } from "../drafts";
import { addFileCommand } from "../file-command";
import type { Evidence } from "../findings/evidence";
import { requiredModel } from "../model/choice";
import { openNote } from "../notes/open-note";
import { askToExport } from "./export-dialog";
import { askToImport } from "./import-dialog";
import { reviewFiles } from "./review-files";
import { RunDialog } from "./run-dialog";

export function addReviewCommands(context: Context, evidence: Evidence): void {
  const { registry, attempt } = context;
  addFileCommand(context, {
    id: "review-plan",
    name: "Review this plan",
    icon: "scan-search",
    fits: ({ extension }) => extension === "md",
    run: (file) => attempt(() => askToReview(context, evidence, file)),
  });
  registry.addCommand({
    id: "import-sarif",
    name: "Import a .sarif log",
    icon: "import",
    callback: () => attempt(() => askToImport(context)),
  });
  registry.addCommand({
    id: "export-findings",
    name: "Export findings",
    icon: "download",
    callback: () => attempt(() => offerExport(context)),
  });
}

async function askToReview(context: Context, evidence: Evidence, plan: TFile): Promise<void> {
  const { app, device, attempt } = context;
  const model = requiredModel(context);
  const around = await evidence.around(plan.path);
  const stated = requestOf({ name: plan.name, text: await context.vault.read(plan.path) });
  const draft = draftOn(device, `request:${plan.path}`, z.string());
  const code = around.repository ? "the code that it cites" : "no code, as no repository is set";
  const dialog = new RunDialog(app, {
    planName: plan.basename,
    model: model.name,
    disclosure: `${model.name} at ${model.endpoint} gets the plan, this request, earlier rounds' findings and patterns, and ${code}. The review is written beside the plan.`,
    request: { ...draft, load: () => draft.load() ?? stated },
    run: (options) =>
      runReview(
        { ...around, files: reviewFiles(context), model },
        { ...options, planPath: plan.path },
      ),
    done: ({ path, review, patternsFault }) =>
      attempt(async () => {
        await openNote(app, path, "tab");
        const counts = countsText(review.findings.map(({ finding }) => finding));
        const fault = patternsFault ? ` The patterns were not collected. ${patternsFault}` : "";
        const turned =
          review.stated === review.verdict ? "" : ` ${unescaped(checkNotes(review)[0] ?? "")}`;
        return `Round ${review.round}: ${review.verdict}. ${counts}.${turned}${fault}`;
      }),
  });
  context.show(dialog);
}

async function offerExport(context: Context): Promise<string | undefined> {
  const { model, rows: all } = await allFindings(context.annals);
  if (all.length === 0) return "This vault has no findings yet.";
  const path = context.app.workspace.getActiveFile()?.path;
  const open = model.byPath.get(path ?? "");
  const isHere = ({ task, ...row }: FindingRow): boolean =>
    row.path === path ||
    (task?.source === open?.source && !!task && !!open?.root?.treeIds.includes(task.id));
  const selections = [
    { name: "This note", rows: all.filter(isHere) },
    { name: "The whole vault", rows: all },
  ];
  askToExport(
    context,
    selections.filter(({ rows }) => rows.length > 0),
  );
  return undefined;
}

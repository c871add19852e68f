import { progressLine } from "../../audits/describe";
import { readAudit } from "../../audits/read/read";
import { newCatalogue, partsRead } from "../../audits/review/catalogue";
import { without } from "../../audits/review/codebase";
import { runReview } from "../../audits/review/review";
import { defaultLimits, overBudget, surveyCodebase, type Survey } from "../../audits/review/survey";
import { fileNameOf } from "../../markdown/file-name";
import type { Context } from "../context";
import { requiredModel } from "../model/choice";
import { openNote } from "../notes/open-note";
import { auditPath, fileAt, suggestedPath } from "./files";
import { ReviewDialog } from "./review-dialog";

export async function reviewCodebase(context: Context): Promise<void> {
  const { app, vault, repository } = context;
  const model = requiredModel(context);
  const { root } = await repository.require();
  const dialog = new ReviewDialog(app, {
    root,
    model,
    suggestedPath: suggestedPath(fileNameOf(root)),
    async survey(typedPath, budget) {
      const wanted = auditPath(typedPath);
      const existing = fileAt(app, wanted);
      const path = existing?.path ?? wanted;
      const read = existing ? partsRead(await vault.read(path)) : new Set<string>();
      const { openCodebase } = await import("../../node/codebase");
      const onDisk = `${repository.vaultFolder ?? ""}/${path}`.replaceAll("\\", "/");
      const codebase = without(await openCodebase(root), onDisk.replace(`${root}/`, ""));
      const survey = await surveyCodebase(codebase, read, { ...defaultLimits, budget });
      if (survey.requests.length > 0) return { survey, path };
      throw new Error(`There is nothing to send. ${whyNothing(survey)}`);
    },
    async run(survey, path, options) {
      if (!fileAt(app, path)) await vault.create(path, newCatalogue(fileNameOf(root), model.name));
      const report = await runReview(survey, {
        ...options,
        model,
        update: (change) => vault.update(path, change),
      });
      return { ...report, progress: progressLine(readAudit(await vault.read(path))) };
    },
    tell: (text) => context.attempt(() => text),
    open: (path) => openNote(app, path),
  });
  context.show(dialog);
}

function whyNothing({ skipped, alreadyRead }: Survey): string {
  if (skipped.some(({ reason }) => reason === overBudget)) return "Raise the budget.";
  return alreadyRead > 0
    ? "Every file has been read, and none has changed."
    : "The folder holds no code that may be sent.";
}

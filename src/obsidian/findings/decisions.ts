import { Notice } from "obsidian";
import * as z from "zod/mini";
import { waiveFinding } from "../../app/desk";
import { markFalsePositive } from "../../reviews/false-positive";
import { readReview } from "../../reviews/read/read-review";
import { findingsOf } from "../../reviews/review";
import { SourceError } from "../../sources/source";
import type { SourceSettings } from "../../sync/settings";
import { matchFinding } from "../../sync/waive";
import { summaryOf } from "../../tasks/finding";
import { whyNotWaivable } from "../../tasks/waivers";
import type { Context } from "../context";
import { draftOn } from "../drafts";
import type { Card } from "./layout/piece";
import { ReasonDialog } from "./reason-dialog";

/** Resolves to a refusal, or opens the dialog. */
export async function askToWaive(
  context: Context,
  { task, finding }: Card,
): Promise<string | undefined> {
  const { app, annals, device, settings, listeners } = context;
  const noted = task && (await annals.model()).find(task.source, task.id);
  const found = noted && matchFinding([noted], finding.id);
  if (!found) return "No note has this finding any more. Sync, and look again.";
  const refusal = whyNotWaivable(found.finding);
  if (refusal) return refusal;

  const name = found.note.source;
  const source = settings.current.sources.find((one) => one.name === name);
  const told =
    source && !device.browseOnly && listeners.isApproved(name) && keepsWaivers(context, source)
      ? source
      : undefined;
  const waive = async (note: string, local: boolean): Promise<void> => {
    const { accepted, message } = await waiveFinding(annals, found, {
      note,
      by: device.author,
      local,
    });
    if (!accepted) throw new Error(message);
    new Notice(message, 10_000);
  };
  const dialog = new ReasonDialog(app, {
    title: "Waive this finding",
    finding: found.finding,
    label: "Why it can stand",
    effect: [
      told
        ? `This note goes to ${name} at ${told.where}, and stays on record here.`
        : "It is recorded in this vault, labelled as local. The tracker is not told.",
      device.author
        ? `It is signed “${device.author}”.`
        : "To sign it, enter your name in the settings.",
    ].join(" "),
    draft: draftOn(device, `waiver:${name}/${found.note.id}/${finding.id}`, z.string()),
    action: {
      name: "Waive",
      run: (note) => waive(note, !told),
    },
    fallback: told && {
      name: "Waive in this vault only",
      run: (note) => waive(note, true),
      after: (error) => error instanceof SourceError,
    },
  });
  context.show(dialog);
  return undefined;
}

function keepsWaivers({ connections }: Context, source: SourceSettings): boolean {
  try {
    return connections.to(source).source.auditor?.waive !== undefined;
  } catch {
    // The dialog will show the cause, such as a missing token, and offer a local waiver.
    return true;
  }
}

export function askToMarkFalsePositive(context: Context, { home, finding }: Card): void {
  if (!home) return;
  const mark = (text: string, reason: string): string => {
    // A finding with no id of its own is numbered by its place, which an edit may have changed.
    const current = findingsOf(readReview(text)).find(({ id }) => id === finding.id);
    if (current && summaryOf(current) === summaryOf(finding))
      return markFalsePositive(text, finding.id, reason);
    throw new Error("The finding has changed meanwhile. Close this dialog and try again.");
  };
  const dialog = new ReasonDialog(context.app, {
    title: "Mark as a false positive",
    finding,
    label: "Why it is wrong",
    effect:
      "The reason is added to the finding, which then no longer blocks. Nothing else in the review changes.",
    draft: draftOn(context.device, `false-positive:${home.path}/${finding.id}`, z.string()),
    action: {
      name: "Mark",
      run: (reason) => context.vault.update(home.path, (text) => mark(text, reason)),
    },
  });
  context.show(dialog);
}

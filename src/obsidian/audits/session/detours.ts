import type { TFile } from "obsidian";
import type { Audit, Question } from "../../../audits/audit";
import { referencesOf } from "../../../audits/references";
import { askAboutQuestion, citedCode, relatedNotes } from "../../../audits/research";
import type { Note, Research } from "../../../audits/research";
import { forEachPaced } from "../../../pacing/paced";
import { compareText } from "../../../values/order";
import type { Context } from "../../context";
import { requiredModel } from "../../model/choice";

export interface Subject {
  audit: Audit;
  question: Question;
  signal: AbortSignal;
}

/** Each rejects with what to do about it. */
export interface Detours {
  code: (subject: Subject) => Promise<Research>;
  notes: (subject: Subject) => Promise<Research>;
  /** What asking would send, and where. Throws when no model is set. */
  disclosure: () => string;
  ask: (subject: Subject, asked: string) => Promise<Research>;
}

export function detoursFrom(context: Context, file: TFile): Detours {
  const { app, repository, ports } = context;
  const code: Detours["code"] = async ({ audit, question }) => {
    const { root } = await repository.require();
    const { openCodebase } = await import("../../../node/codebase");
    return citedCode(audit, question, await openCodebase(root));
  };
  return {
    code,
    async notes({ audit, question, signal }) {
      const names = referencesOf(audit, question).map(({ path }) => path);
      const others = names.length > 0 ? app.vault.getMarkdownFiles().filter((f) => f !== file) : [];
      const notes: Note[] = [];
      await forEachPaced(others, { clock: ports.clock, signal }, async (other) => {
        const text = await app.vault.cachedRead(other).catch(() => "");
        if (names.some((name) => text.includes(name))) notes.push({ path: other.path, text });
      });
      return relatedNotes(
        audit,
        question,
        notes.sort((a, b) => compareText(a.path, b.path)),
      );
    },
    disclosure() {
      const { name, endpoint } = requiredModel(context);
      const what = repository.path
        ? "This question and the code it cites go"
        : "This question goes";
      return `${what} to ${name} at ${endpoint}.`;
    },
    async ask(subject, asked) {
      const { audit, question, signal } = subject;
      const cited = await code(subject).catch(() => undefined);
      return askAboutQuestion(requiredModel(context), audit, question, {
        asked,
        code: cited,
        signal,
      });
    },
  };
}

import { basename, dirname } from "node:path";
import type { Audit, Question } from "../../audits/audit";
import { askAboutQuestion, citedCode, relatedNotes } from "../../audits/research";
import type { Note, Research } from "../../audits/research";
import { openCodebase } from "../../node/codebase";
import { requiredModel, type ModelOptions } from "../options/model";
import { vaultNear } from "../options/nearby-vault";
import { warn } from "../terminal";
import { about } from "./files";
import type { Input } from "./session-input";

export interface DetourOptions extends ModelOptions {
  repo?: string;
}

/** Looks something up for a question: its code, related notes, or a model's view. */
export async function detour(
  input: Input,
  audit: Audit,
  question: Question,
  options: DetourOptions & { file: string; signal: AbortSignal },
): Promise<Research> {
  const { signal } = options;
  const folder = dirname(options.file);
  const repo = options.repo ?? folder;
  const code = async (): Promise<Research> =>
    citedCode(audit, question, await about(repo, () => openCodebase(repo)));
  if (input.kind === "code") return code();
  if (input.kind !== "ask")
    return relatedNotes(audit, question, await notesIn(folder, basename(options.file)));
  const model = requiredModel(options, vaultNear(folder));
  warn(`Asking ${model.name} at ${model.endpoint}…`);
  const cited = options.repo ? await code().catch(() => undefined) : undefined;
  return askAboutQuestion(model, audit, question, { asked: input.text, code: cited, signal });
}

async function notesIn(folder: string, except: string): Promise<Note[]> {
  const codebase = await openCodebase(folder);
  const notes: Note[] = [];
  for (const { path } of (await codebase.list()).files) {
    const text =
      path.endsWith(".md") && path !== except && (await codebase.read(path).catch(() => undefined));
    if (text) notes.push({ path, text });
  }
  return notes;
}

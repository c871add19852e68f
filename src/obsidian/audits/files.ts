import { TFile, type App } from "obsidian";
import { isAudit, type Audit } from "../../audits/audit";
import { noQuestions } from "../../audits/check";
import { refuseIfTooLarge } from "../../audits/limits";
import { readAudit } from "../../audits/read/read";
import { portableName } from "../../markdown/file-name";
import { notesFolder } from "../../notes/path";
import type { Context } from "../context";

export function isAuditFile({ metadataCache }: App, file: unknown): file is TFile {
  if (!(file instanceof TFile) || file.extension !== "md") return false;
  return isAudit(file.path, metadataCache.getFileCache(file)?.frontmatter);
}

/** With what is being typed in it. */
export async function loadAudit({ vault }: Context, file: TFile): Promise<Audit> {
  refuseIfTooLarge(file.stat.size);
  const audit = readAudit(await vault.read(file.path));
  if (audit.questions.length === 0) throw new Error(noQuestions);
  return audit;
}

/** In any letter case, as most disks see it. */
export function fileAt({ vault }: App, path: string): TFile | undefined {
  const folded = path.toLowerCase();
  return (
    vault.getFileByPath(path) ?? vault.getFiles().find((file) => file.path.toLowerCase() === folded)
  );
}

export function slugNameOf({ vault }: App, { basename, path }: TFile): string {
  return /^questions$/i.test(basename) ? (path.split("/").at(-2) ?? vault.getName()) : basename;
}

/** The path of a new audit as someone typed it. Throws when no note can be there. */
export function auditPath(typed: string): string {
  const parts = typed.trim().replace(/\.md$/i, "");
  if (!parts) throw new Error("Say where in the vault the audit goes.");
  return `${notesFolder(parts.replace(/[\\/]$/, "/questions"))}.md`;
}

export const suggestedPath = (name: string): string =>
  `Audits/${portableName(name, 80)}/questions.md`;

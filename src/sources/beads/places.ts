import * as z from "zod/mini";
import { parseJsonAs } from "../../values/json";
import { text } from "../fields";
import { nameFrom } from "../files/watched-file";
import type { SourceFiles } from "../source";

const usualNames = ["issues.jsonl", "beads.jsonl"];
/** Some versions of bd took it for the export. */
const auditLog = "interactions.jsonl";
const longestSetting = 2 ** 20;
const metadataSchema = z.object({ backend: text, jsonl_export: text });

/** `export.path: x`, or `path: x` under `export:`. */
const exportPath = /^export(?:\.|:.*\n(?:[ \t#].*\n|\n)*?[ \t]+)path:[ \t]*["']?([^"'#\n]*)/m;

/** The project of a path to it, to its `.beads`, or to a file in that. */
export function projectAt(given: string): string {
  return given.replace(/(?:^|[\\/])\.beads(?:[\\/][^\\/]+)?$/, "") || ".";
}

/** Where a project's export may lie, the live one first. */
export async function exportPlaces(
  given: string,
  files: SourceFiles,
): Promise<{ places: string[]; warnings: string[] }> {
  const project = projectAt(given);
  const setting = async (path: string): Promise<string> => {
    const status = await files.stat(path);
    const isReadable = status && !status.isFolder && status.size <= longestSetting;
    return isReadable ? (await files.readText(path)).replace(/\r\n?/g, "\n") : "";
  };

  // A worktree shares another checkout's issues, and its own export is whatever git left there.
  const redirect = /^[ \t]*([^#\s].*)/m.exec(await setting(`${project}/.beads/redirect`))?.[1];
  const target = redirect && within(project, redirect.trim());
  // Like bd, it passes over a redirect that leads nowhere.
  const folder = target && (await files.stat(target))?.isFolder ? target : `${project}/.beads`;
  const doubt = (file: string, fault: string): string =>
    `"${file}" ${fault}, so the export that was read may not be the live one. Correct that file.`;
  const warnings =
    target && folder !== target ? [doubt(`${folder}/redirect`, "points to no folder")] : [];
  if (!(await files.stat(given))?.isFolder) {
    const name = given.slice(nameFrom(given));
    const isMoved = folder === target && usualNames.includes(name);
    return { places: [isMoved ? `${folder}/${name}` : given], warnings };
  }

  const written = await setting(`${folder}/metadata.json`);
  const metadata = parseJsonAs(metadataSchema, written);
  if (written && !metadata)
    warnings.push(doubt(`${folder}/metadata.json`, "cannot be read as JSON"));
  const names = [
    exportPath.exec(await setting(`${folder}/config.yaml`))?.[1]?.trim(),
    // With Dolt, bd no longer goes by this name.
    metadata?.backend === "dolt" ? undefined : metadata?.jsonl_export,
    ...usualNames,
  ].flatMap((name) => (name && name !== auditLog ? [within(folder, name)] : []));
  const loose = folder === target ? [] : usualNames.map((name) => `${given}/${name}`);
  return { places: [...names, ...loose], warnings };
}

function within(folder: string, path: string): string {
  return /^(?:[\\/]|[a-z]:[\\/])/i.test(path) ? path : `${folder}/${path}`;
}

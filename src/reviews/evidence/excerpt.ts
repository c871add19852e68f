import { clip, count, listOf } from "../../wording/phrases";
import type { Place } from "../review";
import { checkCitation } from "./citation";
import { CitedFiles, type EvidenceSource } from "./cited-files";

export interface ExcerptLine {
  number: number;
  text: string;
  cited?: boolean;
}

export interface Excerpt {
  file: string;
  commit?: string;
  /** Why the lines are not the ones that were cited. */
  remark?: string;
  lines: ExcerptLine[];
}

const linesAround = 20;
const maxLines = 400;

/** The cited lines among their neighbours. Rejects, with the reason, when there is no one file to show. */
export async function excerptOf(source: EvidenceSource, place: Place): Promise<Excerpt> {
  const files = new CitedFiles(source);
  const checked = await checkCitation(files, place);
  const found = (await files.find(place.path)).filter((file) => file.kind === "text");
  const file = found.find(({ path }) => path === checked.file);
  if (!file) {
    const paths = found.map(({ path }) => path);
    const cause = paths.length > 1 ? `fits several files: ${listOf(paths, 4)}` : checked.note;
    throw new Error(`${place.path} ${cause}.`);
  }
  const { lines } = file.content;
  const line = checked.foundAt ?? place.line;
  const length = Math.max(0, (place.endLine ?? 0) - (place.line ?? 0));
  const first = Math.max(1, Math.min(line ?? 1, lines.length) - linesAround);
  const last = Math.min((line ?? Infinity) + length + linesAround, first + maxLines - 1);
  const remarks: Partial<Record<typeof checked.outcome, string>> = {
    moved: `The quoted text ${checked.note}.`,
    wrong: "The cited lines do not contain the quoted text.",
    "no-line": `It has only ${count(lines.length, "line")}.`,
  };
  return {
    file: file.path,
    commit: source.commit,
    remark: remarks[checked.outcome],
    lines: lines.slice(first - 1, last).map((text, at) => ({
      number: first + at,
      text: clip(text, 500),
      cited: line !== undefined && first + at >= line && first + at <= line + length,
    })),
  };
}

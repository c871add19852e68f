import { applyEdits, type Edit } from "../markdown/edits";
import { escapeLine, oneLine } from "../markdown/escape";
import { falsePositive } from "../tasks/finding";
import { listOf } from "../wording/phrases";
import { readReview } from "./read/read-review";
import type { WrittenFinding } from "./review";

/** The one insertion that marks a finding. Throws, with the remedy, when it cannot be marked. */
export function falsePositiveEdit(text: string, id: string, reason: string): Edit {
  const words = escapeLine(oneLine(reason), { keepVaultLinks: true, inTable: true });
  if (!words) throw new Error("A false positive needs a reason. Say why the finding is wrong.");
  const { findings } = readReview(text);
  const written = findings.find(({ finding }) => finding.id.toLowerCase() === id.toLowerCase());
  if (!written) {
    const ids = listOf(
      findings.map(({ finding }) => finding.id),
      20,
    );
    throw new Error(
      `It has no finding ${id}. ${ids ? `Its findings are ${ids}.` : "It has none."}`,
    );
  }
  if (written.finding.status === falsePositive) {
    throw new Error(`${id} is marked as a false positive already. Edit the reason in the file.`);
  }
  return markFor(text, written, `**False positive:** ${words}`);
}

export function markFalsePositive(text: string, id: string, reason: string): string {
  return applyEdits(text, [falsePositiveEdit(text, id, reason)]);
}

function markFor(text: string, { shape, fields, to, finding }: WrittenFinding, mark: string): Edit {
  const at = (from: number, insert: string): Edit => ({ from, to: from, insert });
  const last = fields.at(-1);
  if (shape === "signal") {
    throw new Error(`${finding.id} stands only in the signal. Add it under "Issues Found" first.`);
  }
  if (shape === "row") return at(last?.to ?? to, ` ${mark.replace(/\\?\|/g, "\\|")}`);
  const bullet = last && /^[ \t]*[-*+] /.exec(text.slice(last.from, last.value.from))?.[0];
  if (bullet) return at(to, `\n${bullet}${mark}`);
  return at(to, shape === "heading" ? `\n\n${mark}` : `\n  ${mark}`);
}

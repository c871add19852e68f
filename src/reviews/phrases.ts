import { severityCounts, type Finding } from "../tasks/finding";
import { count, listOf } from "../wording/phrases";
import type { StatedVerdict } from "./review";

export function statedText(verdict: Pick<StatedVerdict, "value" | "word"> | undefined): string {
  if (!verdict) return "none stated";
  return verdict.word.toUpperCase() === verdict.value
    ? verdict.value
    : `${verdict.value} (${verdict.word})`;
}

export function countsText(findings: readonly Finding[]): string {
  const counts = severityCounts(findings).map(([word, amount]) => count(amount, word, word));
  return findings.length === 0
    ? "No findings"
    : `${count(findings.length, "finding")}: ${listOf(counts)}`;
}

import { compareText } from "../values/order";
import { isOpen, isSevere, hasKnownSeverity, type Finding, type Waiver } from "./finding";
import type { TaskFacts } from "./task";

/** Why a finding cannot be waived, or undefined when it can. */
export function whyNotWaivable(finding: Finding): string | undefined {
  if (isSevere(finding) || !hasKnownSeverity(finding)) {
    return `Only a minor finding or a nit can be waived, and this one is ${finding.severity}. It has to be fixed.`;
  }
  return isOpen(finding)
    ? undefined
    : `Only an open finding can be waived, and this one is ${finding.status}.`;
}

export function withWaiver(facts: TaskFacts, findingId: string, waiver: Waiver): TaskFacts {
  const waived = (finding: Finding): Finding =>
    finding.id === findingId ? { ...finding, status: "waived", waiver } : finding;
  return { ...facts, findings: facts.findings?.map(waived) };
}

/**
 * Carries the waivers that a note holds over to fresh facts. A waived finding stays waived while
 * the tracker calls it open, and stays on record when the tracker drops it.
 */
export function keepingWaivers(facts: TaskFacts, earlier: TaskFacts | undefined): TaskFacts {
  const waived = new Map(
    earlier?.findings?.filter(({ waiver }) => waiver).map((finding) => [finding.id, finding]),
  );
  if (waived.size === 0) return facts;
  const findings = (facts.findings ?? []).map((finding) => {
    const waiver = waived.get(finding.id)?.waiver;
    waived.delete(finding.id);
    // A finding that has since become severe needs a fix again.
    const status = whyNotWaivable(finding) ? finding.status : "waived";
    return waiver && !finding.waiver ? { ...finding, status, waiver } : finding;
  });
  return {
    ...facts,
    findings: [...findings, ...[...waived.values()].sort((a, b) => compareText(a.id, b.id))],
  };
}

/** Whether a note holds a waiver that these facts do not know of. */
export function lacksWaiverOf(facts: TaskFacts, earlier: TaskFacts): boolean {
  const known = new Set(facts.findings?.flatMap(({ id, waiver }) => (waiver ? [id] : [])));
  return earlier.findings?.some(({ id, waiver }) => waiver && !known.has(id)) ?? false;
}

import { formatSpan } from "../../tasks/time";
import { count } from "../../wording/phrases";
import type { Shipped } from "../../vault/shipped";
import { figuresOf, formatShare, notRecorded, type Figures } from "../trends/trends";

/** The figures of some completed roots, each as a name and a value in words. */
export function figureRows(shipped: readonly Shipped[]): [name: string, value: string][] {
  const { roots, tasks, cycleTime, rework, findings } = figuresOf(shipped);
  const span = (millis?: number): string =>
    millis === undefined ? notRecorded : formatSpan(millis);
  return [
    ["Velocity", `${count(roots, "root")}, ${count(tasks, "task")}`],
    ["Cycle time, median", span(cycleTime?.median)],
    ["Cycle time, 85th percentile", span(cycleTime?.p85)],
    ["Roots with rework", formatShare(rework)],
    ["Findings", describeFindings(findings)],
    ["Cost", describeCost(shipped)],
  ];
}

function describeFindings(findings: Figures["findings"]): string {
  if (!findings) return notRecorded;
  const parts = Object.entries(findings).filter(([, amount]) => amount > 0);
  return parts.map(([severity, amount]) => `${amount} ${severity}`).join(", ") || "none";
}

function describeCost(shipped: readonly Shipped[]): string {
  const tasks = shipped.flatMap(({ tree }) => tree);
  const costs = tasks.flatMap(({ costUsd }) => costUsd ?? []);
  if (costs.length === 0) return notRecorded;
  // Whole millionths add up to the same sum in any order.
  const sum = costs.reduce((total, cost) => total + Math.round(cost * 1e6), 0) / 1e6;
  const part =
    costs.length < tasks.length ? ` (${costs.length} of ${count(tasks.length, "task")})` : "";
  return `${sum.toFixed(2)} USD${part}`;
}

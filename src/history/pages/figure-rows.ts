import { commitsIn, linesIn } from "../../tasks/evidence";
import { formatSpan } from "../../tasks/time";
import { describeNotShipped, isShipped, type Finished } from "../../vault/finished";
import { count } from "../../wording/phrases";
import { describeLacks, figuresOf, formatShare, type Figures } from "../trends/trends";

export interface FigureRows {
  /** Each figure that some column has, with its value in each. */
  rows: [name: string, ...values: string[]][];
  /** One sentence on the figures that none has, or nothing. */
  lacks: string;
}

/** The figures of some sets of finished roots, of which only the shipped ones count. */
export function figureRows(columns: readonly (readonly Finished[])[]): FigureRows {
  const all = columns.map(valuesOf);
  const has = (name: string): boolean => all.some((values) => values[name]);
  const needs = {
    "Cycle time, median": "cycle time",
    "Roots with rework": "rework",
    Findings: "findings",
  };
  return {
    rows: Object.keys(all[0] ?? {})
      .filter(has)
      .map((name) => [name, ...all.map((values) => values[name] ?? "–")]),
    lacks: has("Velocity")
      ? describeLacks(Object.entries(needs).flatMap(([name, what]) => (has(name) ? [] : what)))
      : "",
  };
}

function valuesOf(finished: readonly Finished[]): Record<string, string | undefined> {
  const shipped = finished.filter(isShipped);
  const { roots, tasks, cycleTime, rework, findings } = figuresOf(shipped);
  const commits = commitsIn(shipped.flatMap(({ tree }) => tree));
  const lines = linesIn(commits);
  return {
    Velocity: roots > 0 ? `${count(roots, "root")}, ${count(tasks, "task")}` : undefined,
    "Not shipped": describeNotShipped(finished) || undefined,
    "Cycle time, median": cycleTime && formatSpan(cycleTime.median),
    "Cycle time, 85th percentile": cycleTime && formatSpan(cycleTime.p85),
    "Code changed":
      lines > 0 ? `${count(commits.length, "commit")}, ${count(lines, "line")}` : undefined,
    "Roots with rework": rework && formatShare(rework),
    Findings: findings && describeFindings(findings),
    Cost: describeCost(shipped),
  };
}

function describeFindings(findings: NonNullable<Figures["findings"]>): string {
  const parts = Object.entries(findings).filter(([, amount]) => amount > 0);
  return parts.map(([severity, amount]) => `${amount} ${severity}`).join(", ") || "none";
}

function describeCost(shipped: readonly Finished[]): string | undefined {
  const tasks = shipped.flatMap(({ tree }) => tree);
  const costs = tasks.flatMap(({ costUsd }) => costUsd ?? []);
  if (costs.length === 0) return undefined;
  // Whole millionths add up to the same sum in any order.
  const sum = costs.reduce((total, cost) => total + Math.round(cost * 1e6), 0) / 1e6;
  const part =
    costs.length < tasks.length ? ` (${costs.length} of ${count(tasks.length, "task")})` : "";
  return `${sum.toFixed(2)} USD${part}`;
}

import { withLineFeeds } from "../../markdown/lines";
import { readProperties } from "../../markdown/properties";
import { scanLines } from "../../markdown/scan";
import { findSection } from "../../markdown/sections";
import { withLines, type Problem, type Unplaced } from "../check";
import { propertyOf } from "../properties";
import { phasesSection } from "./outline";

export function isPlan(text: string): boolean {
  if (/^<!-- annals:plan /m.test(text)) return true;
  return (
    text.includes("# Implementation Plan") &&
    [...scanLines(withLineFeeds(text))].some(
      ({ level, title }) => level === 1 && /^Implementation Plan\b/.test(title),
    )
  );
}

export function checkPlan(saved: string): Problem[] {
  const text = withLineFeeds(saved);
  const problems: Unplaced[] = [];
  const report = (severity: Problem["severity"], message: string, from = 0): void => {
    problems.push({ from, to: from, code: "plan", severity, message });
  };
  const properties = readProperties(text);
  for (const name of ["feature_slug", "status", "created", "target_branch", "vcs"]) {
    const value = propertyOf({ properties }, name);
    const optional = name === "target_branch" || name === "vcs";
    if (typeof value !== "string" && !(optional && value === undefined)) {
      report("error", `The plan's property ${name} is missing or not text. Set it, in quotes.`);
    }
  }
  if (!/^\*\*Source(?:\*\*:|:\*\*)\s*\[/m.test(text)) {
    report("error", 'The plan has no "**Source**:" link to its audit. Add one below the title.');
  }
  for (const title of ["Decomposition", "Abstract Components", phasesSection]) {
    if (!findSection(text, title)) report("error", `The plan has no "## ${title}". Add it.`);
  }
  const bodyOf = (title: string): string => {
    const { from = 0, to = 0 } = findSection(text, title) ?? {};
    return text.slice(from, to);
  };
  const phases = findSection(text, phasesSection);
  if (phases && !/\|\s*Subsystem\s*\|/i.test(bodyOf(phasesSection))) {
    report("warning", "The table of phases has no Subsystem column. Add it.", phases.heading.from);
  }
  const subsystems = bodyOf("Decomposition").match(/^(?:\d+[.)]|[-*+]) /gm)?.length ?? 0;
  if (subsystems > 1 && !findSection(text, "Inter-System Contracts")) {
    report(
      "warning",
      'The plan has several subsystems and no "## Inter-System Contracts". Add it.',
    );
  }
  return withLines(text, problems);
}

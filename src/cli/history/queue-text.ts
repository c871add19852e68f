import { oneLine } from "../../markdown/escape";
import type { NarrativeChange } from "../../notes/narrate";
import type { Evidence, EvidenceTask } from "../../oversight/evidence/evidence";
import type { RootNote } from "../../sync/pending";
import { summaryOf } from "../../tasks/finding";
import { shortIdOf } from "../../tasks/identity";
import { clip, spoken } from "../../wording/phrases";

export const narrativeOutcomes: Record<NarrativeChange["kind"], string> = {
  write: "Narrative saved",
  draft: "Draft saved",
  accept: "Draft accepted",
  "still-accurate": "Marked as still accurate",
  "not-needed": "Taken off the queue",
};

const mostRows = 15;
const deepestIndent = 6;

/** A root of the queue: its evidence in brief, any text that it has, and the keys that apply. */
export function describeRoot({ id, path, root }: RootNote, evidence: Evidence): string {
  const { top, tree, changes, findings } = evidence;
  const yes = {
    draft: "y accept",
    stale: "y still accurate",
    pending: "n needs none",
    written: "",
  };
  const label = root.draft ? `A draft by ${root.draft.model}` : "The narrative so far";
  return [
    oneLine(`${top.title} (${shortIdOf(id)}, ${root.state})`),
    oneLine(path),
    ...part("Tree", tree, describeTask),
    ...part("Findings", findings, ({ finding }) => [`${finding.severity}: ${summaryOf(finding)}`]),
    ...part("What changed", changes, ({ text }) => [text]),
    ...(root.text ? ["", `${label}:`, root.text, ...(root.draft?.remarks ?? [])] : []),
    "",
    // A large tree scrolls its title out of sight.
    `Type the narrative of "${clip(oneLine(top.title), 50)}". A line with only "." saves it.`,
    `${yes[root.state]}  s skip  q quit`.trim(),
  ].join("\n");
}

function describeTask({ title, facts, depth }: EvidenceTask): string[] {
  const indent = "  ".repeat(Math.min(depth, deepestIndent));
  const head = `${indent}- ${title} (${spoken(facts.status)})`;
  return facts.summary ? [head, `${indent}  ${facts.summary}`] : [head];
}

function part<T>(title: string, items: readonly T[], linesOf: (item: T) => string[]): string[] {
  if (items.length === 0) return [];
  const rows = items
    .slice(0, mostRows)
    .flatMap(linesOf)
    .map((line) => `  ${/^ */.exec(line)?.[0] ?? ""}${clip(oneLine(line), 160)}`);
  const rest = items.length - mostRows;
  return ["", `${title}:`, ...rows, ...(rest > 0 ? [`  … and ${rest} more in the note`] : [])];
}

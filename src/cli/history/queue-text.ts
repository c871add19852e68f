import { oneLine } from "../../markdown/escape";
import type { NarrativeChange } from "../../notes/narrate";
import type { Evidence, EvidenceTask } from "../../oversight/evidence/evidence";
import { summaryOf } from "../../tasks/finding";
import { shortIdOf } from "../../tasks/identity";
import type { RootNote } from "../../vault/noted";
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
  const { top } = evidence;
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
    ...treeInBrief(evidence, mostRows),
    ...(root.text ? ["", `${label}:`, root.text, ...(root.draft?.remarks ?? [])] : []),
    "",
    // A large tree scrolls its title out of sight.
    `Type the narrative of "${clip(oneLine(top.title), 50)}". A line with only "." saves it.`,
    `${yes[root.state]}  s skip  q quit`.trim(),
  ].join("\n");
}

export function treeInBrief({ tree, findings, changes }: Evidence, most: number): string[] {
  return [
    ...part("Tree", tree, describeTask, most),
    ...part(
      "Findings",
      findings,
      ({ finding }) => [`${finding.severity}, ${spoken(finding.status)}: ${summaryOf(finding)}`],
      most,
    ),
    ...part("What changed", changes, ({ text }) => [text], most),
  ];
}

function describeTask({ title, facts, depth }: EvidenceTask): string[] {
  const indent = "  ".repeat(Math.min(depth, deepestIndent));
  const head = `${indent}- ${title} (${spoken(facts.status)})`;
  return facts.summary ? [head, `${indent}  ${facts.summary}`] : [head];
}

export function part<T>(
  title: string,
  items: readonly T[],
  linesOf: (item: T) => string[],
  most = Infinity,
): string[] {
  if (items.length === 0) return [];
  const rows = items
    .slice(0, most)
    .flatMap(linesOf)
    .map((line) => `  ${/^ */.exec(line)?.[0] ?? ""}${clip(oneLine(line), 160)}`);
  const rest = items.length - most;
  return ["", `${title}:`, ...rows, ...(rest > 0 ? [`  … and ${rest} more in the note`] : [])];
}

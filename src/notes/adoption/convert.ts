import { applyEdits } from "../../markdown/edits";
import { lineEndOf, withoutMacLineEnds } from "../../markdown/lines";
import { readProperties, setProperties, type Property } from "../../markdown/properties";
import { uncommentedLines } from "../../markdown/scan";
import { findSection, isHeadingOf } from "../../markdown/sections";
import type { Finding } from "../../tasks/finding";
import { annalsIdOf } from "../../tasks/identity";
import type { Task } from "../../tasks/task";
import { formatVersion, narrativeTitle, rescuedTitle } from "../format";
import { encodeRecord } from "../record";
import { unknownText, withRescued } from "../rescue";
import { listedLinks, type ListedLink } from "./roboco-note";

const placeholder = /^_Pending Auditor curation\._[ \t]*\r?$/m;
const headings = ["Acceptance Criteria", "Parent", "Subtasks", "Dependencies", "Findings"];
const linkLabels = { Parent: "Parent", Subtasks: "Subtask", Dependencies: "Dependency" };

export interface Adoptee {
  source: string;
  task: Task;
  /** Every title that RoboCo may have given a link to this short id. */
  titlesOf(shortId: string): string[];
  /** Whether neither the tracker nor the ledger can give this link back. */
  isLastRecord(link: ListedLink): boolean;
}

/**
 * Turns a note that RoboCo wrote into one of ours whose generated parts the next sync fills in.
 * Only what RoboCo would write again from the same facts is dropped.
 */
export function convertRobocoNote(
  saved: string,
  adoptee: Adoptee,
): { text: string; keptText: boolean } {
  const text = withoutMacLineEnds(saved);
  const properties = readProperties(text);
  const { bodyFrom } = properties;
  const isNarrative = (line: { text: string }): boolean => isHeadingOf(line.text, narrativeTitle);
  // RoboCo copies a description in as it is, headings and all.
  const imitations = uncommentedLines(adoptee.task.text?.description ?? "").filter(
    isNarrative,
  ).length;
  const found = uncommentedLines(text, bodyFrom).filter(isNarrative);
  const from = (found[imitations] ?? found.at(-1))?.from ?? text.length;
  const section = findSection(text, narrativeTitle, { from });

  const narrative = text
    .slice(section?.from ?? from, section?.to)
    .replace(placeholder, "")
    .trim();
  const below = text.slice(section?.to ?? text.length).trim();
  // With a label, such a link is no line of RoboCo's, and still says what it was without its heading.
  const labelled = listedLinks(text)
    .filter((link) => link.from < from && adoptee.isLastRecord(link))
    .map(({ list, from: at }) => ({ from: at, to: at, insert: `${linkLabels[list]}: ` }));
  const added = addedText(applyEdits(text.slice(0, from), labelled).slice(bodyFrom), adoptee);
  const blocks = [
    ...(narrative ? [`## ${narrativeTitle}`, narrative] : []),
    encodeRecord({ v: formatVersion }),
    below,
    added && `## ${rescuedTitle}`,
  ];
  const lineEnd = lineEndOf(text);
  const body = lineEnd + blocks.filter(Boolean).join(lineEnd + lineEnd) + lineEnd;

  const generated =
    properties.kind === "read" ? generatedProperties(properties.entries, adoptee.task) : [];
  const converted = setProperties(text.slice(0, bodyFrom) + body, [
    ...generated.map((name) => [name, undefined] as const),
    ["annals_id", annalsIdOf(adoptee.source, adoptee.task.facts.id)],
  ]);
  return {
    text: added ? withRescued(converted, "the note that RoboCo wrote", added) : converted,
    keptText: added !== "",
  };
}

function generatedProperties(entries: Map<string, Property>, { facts }: Task): string[] {
  const tags = entries.get("tags")?.value;
  const isTagged = (tag: string): boolean => Array.isArray(tags) && tags.includes(tag);
  const isGenerated: Record<string, (value: string) => boolean> = {
    status: (value) => value === facts.status || isTagged(`status/${value}`),
    team: (value) => value === facts.team || isTagged(`team/${value}`),
    priority: (value) => /^\d$/.test(value),
    parent: (value) => /^\[\[[\da-f]{8}\]\]$/.test(value),
    pr: (value) => value === facts.pullRequest,
  };
  return Object.keys(isGenerated).filter((name) =>
    isGenerated[name]?.(String(entries.get(name)?.value)),
  );
}

/** The lines above the narrative that the task's facts do not account for. */
function addedText(head: string, adoptee: Adoptee): string {
  const { facts, text } = adoptee.task;
  const links = [...head.matchAll(/^- \[\[([\da-f]{8})\|/gm)].flatMap(([, shortId = ""]) =>
    adoptee.titlesOf(shortId).map((title) => `- [[${shortId}|${title}]]`),
  );
  const expected = [
    `# ${facts.title}`,
    text?.description ?? "",
    ...headings.map((heading) => `## ${heading}`),
    text?.criteria ?? "",
    ...links,
    ...(facts.findings ?? []).flatMap(findingLines),
  ];
  return unknownText(head, [expected.join("\n")]);
}

/** In each status, as the note may be older than the last change. */
function findingLines({
  id,
  severity,
  round,
  file,
  line,
  expected,
  actual,
  fix,
}: Finding): string[] {
  const claim = [file, line, expected, actual, fix].filter(Boolean).join(" ");
  return ["open", "addressed", "verified", "waived"].map(
    (status) => `- [F-${id.slice(0, 8)}] (${severity}, round ${round ?? ""}, ${status}) ${claim}`,
  );
}

import { codeSpan, inlineText, plainText } from "../markdown/escape";
import { isBlocking, severityRank, type Finding, type Waiver } from "../tasks/finding";
import type { TaskFacts } from "../tasks/task";
import { formatInstant } from "../tasks/time";
import { count, spoken } from "../wording/phrases";
import type { Mentions } from "./mentions";

export const localWaiverLabel = "Waived locally";

export interface PlacedFinding {
  finding: Finding;
  task: TaskFacts;
}

/** Most severe first, and otherwise in the tree's order. */
export function findingsIn(tasks: readonly TaskFacts[]): PlacedFinding[] {
  return tasks
    .flatMap((task) => task.findings?.map((finding) => ({ finding, task })) ?? [])
    .sort((a, b) => severityRank(a.finding) - severityRank(b.finding));
}

/** It ends a finding's first line, where a card looks for it. */
export function shortIdOfFinding({ id }: Finding): string {
  return `F-${id.slice(0, 8)}`;
}

export function renderFindings(
  facts: TaskFacts,
  covered: readonly TaskFacts[],
  mentions: Mentions,
): string {
  const findings = findingsIn(covered);
  const rounds = [...new Set(findings.map(({ finding }) => finding.round))].sort(
    (a = 0, b = 0) => a - b,
  );
  const blocks = rounds.flatMap((round) => [
    ...(round === undefined ? [] : [`### Round ${round}`]),
    findings
      .filter(({ finding }) => finding.round === round)
      .map(({ finding, task }) =>
        renderFinding(finding, task.id === facts.id ? undefined : mentions.task(task.id)),
      )
      .join("\n"),
  ]);
  const serious = findings.filter(({ finding }) => isBlocking(finding)).length;
  if (facts.state === "completed" && serious > 0) {
    blocks.unshift(
      `> [!warning] Completed with ${count(serious, "blocker or major finding")} still open`,
    );
  }
  return blocks.join("\n\n");
}

/** A finding of a subtask is shown in short, with a link to the note that has the rest. */
function renderFinding(finding: Finding, subtask: string | undefined): string {
  const { file, line, origin, author, resolvedByCommit } = finding;
  const head = [
    `**${plainText(finding.severity.replace(/^./u, (first) => first.toUpperCase()))}**`,
    plainText(spoken(finding.status)),
    file && codeSpan(line ? `${file}:${line}` : file),
    subtask && `in ${subtask}`,
    codeSpan(shortIdOfFinding(finding)),
  ];
  const prose = (text?: string): string | undefined => text && inlineText(text);
  const { title, description, expected, actual } = finding;
  const claim = title ?? description;
  const fields = {
    Summary: claim !== expected && claim !== actual && prose(claim),
    Details: !subtask && ![claim, expected, actual].includes(description) && prose(description),
    Expected: prose(expected),
    Actual: prose(actual),
    Fix: prose(finding.fix),
    [finding.waiver?.local ? localWaiverLabel : "Waived"]: finding.waiver
      ? describeWaiver(finding.waiver)
      : finding.status === "waived" && prose(finding.resolution),
    ...(!subtask && {
      Criterion: prose(finding.criterion),
      Evidence: finding.evidence && codeSpan(finding.evidence),
      "Raised by": plainText(author ?? spoken(origin ?? "")),
      Resolution: [
        finding.status !== "waived" && prose(finding.resolution),
        resolvedByCommit && codeSpan(resolvedByCommit),
      ]
        .filter(Boolean)
        .join(" "),
    }),
  };
  const details = Object.entries(fields).flatMap(([label, value]) =>
    value ? [`\t- ${label}: ${value}`] : [],
  );
  return [`- ${head.filter(Boolean).join(" · ")}`, ...details].join("\n");
}

export function describeWaiver({ note, by, at }: Waiver): string {
  const signature = [by && plainText(by), at && formatInstant(at)].filter(Boolean).join(", ");
  return signature ? `${inlineText(note)} (${signature})` : inlineText(note);
}

import { inlineText } from "../markdown/escape";
import { trackerIdOf } from "../tasks/identity";
import type { TaskFacts } from "../tasks/task";
import { keepingWaivers } from "../tasks/waivers";
import { findMarkers } from "./markers";
import type { NoteRecord } from "./record";
import { describeWaiver, localWaiverLabel, shortIdOfFinding } from "./render-findings";

const label = `${localWaiverLabel}: `;

/** The record that a repair keeps, with the waivers of those that it drops. */
export function withWaiversOf(dropped: readonly NoteRecord[], kept: NoteRecord): NoteRecord {
  const { task } = kept;
  if (!task) return kept;
  const isSameTask = ({ id, createdAt }: TaskFacts): boolean =>
    trackerIdOf(id) === trackerIdOf(task.id) && createdAt === task.createdAt;
  const others = dropped.flatMap((record) => record.task ?? []).filter(isSameTask);
  return { ...kept, task: others.reduce(keepingWaivers, task) };
}

/**
 * The reasons that the Findings section shows for the task's own waivers, and the record lacks.
 * They are a person's words, which the next sync would write over.
 */
export function unrecordedWaivers(text: string, record: NoteRecord | undefined): string[] {
  const findings = record?.task?.findings ?? [];
  const recorded = new Set(
    findings.flatMap(({ waiver }) => (waiver ? describeWaiver(waiver) : [])),
  );
  const section = findMarkers(text).regions.get("findings")?.content ?? "";
  return section.split(/^(?=[-*+] )/m).flatMap((finding) => {
    // A formatter may have wrapped the lines.
    const [head = "", ...details] = finding
      .split(/^[ \t]+[-*+] /m)
      .map((part) => part.split(/\n\r?\n/, 1)[0]?.replace(/\s+/g, " ") ?? "");
    const waiver = details.find((detail) => detail.startsWith(label));
    const isOwn = !head.includes(" · in ");
    const isRecorded = recorded.has(waiver?.slice(label.length).trim() ?? "");
    const id = /`F-[^`]*`/.exec(head)?.[0] ?? "";
    return waiver && isOwn && !isRecorded ? [`${id} ${waiver}`.trim()] : [];
  });
}

/** A finding has one waiver. When each device gave it one, the other's reason is still a person's. */
export function outvotedWaivers(states: TaskFacts[], settled: TaskFacts | undefined): string[] {
  const reasons = new Map(settled?.findings?.map(({ id, waiver }) => [id, waiver?.note]));
  return states
    .flatMap(({ findings = [] }) => findings)
    .flatMap((finding) =>
      finding.waiver && finding.waiver.note !== reasons.get(finding.id)
        ? [
            `Another reason to waive ${inlineText(`${shortIdOfFinding(finding)}: ${finding.waiver.note}`)}`,
          ]
        : [],
    );
}

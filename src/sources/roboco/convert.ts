import type { Finding } from "../../tasks/finding";
import type { Commit, Task, TaskFacts, TaskLink, TaskText } from "../../tasks/task";
import { latest, toInstant } from "../../tasks/time";
import { compact } from "../../values/compact";
import { compareText } from "../../values/order";
import type { Names } from "./names";
import { stateOf, type Body, type WireFinding } from "./wire";

const noteLabels = [
  ["constraints", "Constraints"],
  ["dev_notes", "Developer"],
  ["qa_notes", "QA"],
  ["doc_notes", "Documenter"],
  ["pr_reviewer_notes", "PR reviewer"],
  ["pm_notes", "PM"],
  ["auditor_notes", "Auditor"],
] as const;

export function toTask(body: Body, wireFindings: WireFinding[], names: Names): Task {
  const agent = (id: string | null | undefined): string | undefined => names.agents.get(id ?? "");
  const state = stateOf(body.status);
  const findings = wireFindings.map((finding) => toFinding(finding, names)).sort(compareFindings);
  const commits = (body.commits ?? []).map((commit) =>
    known<Commit>({
      hash: commit.hash,
      subject: commit.message
        .trim()
        .replace(`[${body.id.slice(0, 8)}] `, "")
        .replace(/[\r\n].*/s, ""),
      author: agent(commit.author_agent_id),
      at: toInstant(commit.timestamp),
    }),
  );
  // A finished task is usually assigned to whoever reviewed it last.
  const developer = agent(body.orchestration_markers?.original_developer);
  const authors = [developer, ...commits.map(({ author }) => author)].flatMap((name) => name ?? []);
  const facts = known<TaskFacts>({
    id: body.id,
    title: body.title,
    status: body.status,
    state,
    reopened: state === "open" && body.completed_at ? true : undefined,
    parentId: body.parent_task_id ?? undefined,
    project: names.projects.get(body.project_id ?? "") ?? filled(body.project_slug),
    team: filled(body.team),
    type: filled(body.task_type),
    priority: typeof body.priority === "number" ? `P${body.priority}` : undefined,
    assignee: agent(body.assigned_to),
    authors: some([...new Set(authors)]),
    createdBy: agent(body.created_by),
    createdAt: toInstant(body.created_at),
    startedAt: toInstant(body.started_at),
    completedAt: state === "completed" ? toInstant(body.completed_at) : undefined,
    updatedAt: toInstant(body.updated_at),
    touchedAt: latest(findings.map(({ createdAt, updatedAt }) => updatedAt ?? createdAt)),
    pullRequest: filled(body.pr_url) ?? (body.pr_number ? `#${body.pr_number}` : undefined),
    branch: filled(body.branch_name),
    summary: state === "open" ? undefined : summaryOf(body),
    bounces: body.revision_count === 0 ? undefined : (body.revision_count ?? undefined),
    links: some([
      ...linksTo(body.blocker_ids, "blocks"),
      ...linksTo(body.dependency_ids, "waits-for"),
    ]),
    findings: some(findings),
    commits: some(commits),
  });
  return { facts, text: textOf(body) };
}

function textOf(body: Body): TaskText {
  const criteria = (body.acceptance_criteria ?? []).flatMap((criterion) => filled(criterion) ?? []);
  const notes = noteLabels.flatMap(([field, label]) => {
    const text = noteText(body[field]);
    return text ? [{ label, text }] : [];
  });
  return known<TaskText>({
    description: body.description?.trim() ? body.description : undefined,
    criteria: filled(criteria.map((line) => `- ${line.replaceAll("\n", "\n  ")}`).join("\n")),
    notes: some(notes),
  });
}

/** Under its label, a note needs no opening "Summary" heading. */
function noteText(note: string | null | undefined): string | undefined {
  return filled(note?.replace(/^\s*## Summary[ \t]*\r?\n/, ""));
}

/** Why it was cancelled, or else the opening of the first note that tells what was delivered. */
function summaryOf(body: Body): string | undefined {
  if (body.status === "cancelled")
    return filled(/^[^\w\n]{0,40}cancelled\b.*/im.exec(body.dev_notes ?? "")?.[0]);
  return (
    [body.dev_notes, body.pm_notes, body.doc_notes]
      .map((note) => filled(noteText(note)?.split(/^## /m, 1)[0]))
      // A note that lists findings is from a bounce, not from the end.
      .find((opening) => opening && !opening.startsWith("[F-"))
  );
}

function toFinding(finding: WireFinding, names: Names): Finding {
  return known<Finding>({
    id: finding.id,
    severity: finding.severity,
    status: finding.status,
    origin: filled(finding.origin),
    round: finding.round ?? undefined,
    author: names.agents.get(finding.author_slug ?? "") ?? filled(finding.author_slug),
    file: filled(finding.file),
    line: finding.line ?? undefined,
    // No route says which criterion such an id means.
    criterion: filled(finding.criterion?.replace(/^[\da-f-]{32,36}$/, "")),
    expected: filled(finding.expected),
    actual: filled(finding.actual),
    fix: filled(finding.fix),
    evidence: filled(finding.evidence),
    resolution: filled(finding.resolution_note),
    resolvedByCommit: filled(finding.addressed_by_commit),
    createdAt: toInstant(finding.created_at),
    updatedAt: toInstant(finding.updated_at),
  });
}

function compareFindings(a: Finding, b: Finding): number {
  return compareText(a.createdAt ?? "", b.createdAt ?? "") || compareText(a.id, b.id);
}

function linksTo(ids: string[] | null | undefined, kind: TaskLink["kind"]): TaskLink[] {
  return [...new Set(ids)].sort(compareText).map((id) => ({ kind, id }));
}

function filled(text: string | null | undefined): string | undefined {
  const trimmed = text?.trim();
  return trimmed === "" ? undefined : trimmed;
}

function some<T>(items: T[]): T[] | undefined {
  return items.length > 0 ? items : undefined;
}

/** Leaves out the keys of all that is unknown. */
function known<T extends object>(record: T): T {
  const copy: Partial<T> = {};
  for (const key in record) if (record[key] !== undefined) copy[key] = record[key];
  return compact(copy as T);
}

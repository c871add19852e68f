import { unescaped } from "../../markdown/escape";
import { filesOf, type Evidence, type EvidenceTask } from "../../oversight/evidence/evidence";
import { shortIdOf } from "../../tasks/identity";
import { pageOfLists } from "./bounded";

type Lists = Record<
  "changes" | "tree" | "rework" | "findings" | "timeline" | "commits" | "unreadableTasks",
  unknown[]
>;

interface Reply extends Lists {
  id: string;
  title: string;
  project?: string;
  path?: string;
  narrative?: object;
}

/** `offset` counts in each list. The narrative comes with the first page alone. */
export function evidencePage(evidence: Evidence, offset: number): object {
  const { id, title, project, path, narrative, ...lists } = evidenceReply(evidence);
  const head = { id, title, project, path, narrative: offset === 0 ? narrative : undefined };
  return pageOfLists(lists, { offset }, head);
}

/** All of it. Each task is told of once, in `tree`. The other lists name it by its short id. */
export function evidenceReply(evidence: Evidence): Reply {
  const { id, top, narrative, changes, tree, rework, findings, timeline, commits } = evidence;
  const idOf = ({ facts }: EvidenceTask): string => shortIdOf(facts.id);
  return {
    id,
    title: top.title,
    project: top.facts.project,
    path: top.path || undefined,
    narrative: narrative && {
      state: narrative.state,
      text: narrative.text || undefined,
      by: narrative.draft?.model ?? narrative.by,
      remarks: narrative.draft?.remarks,
    },
    changes: changes.map(({ text }) => text),
    tree: tree.map(taskReply),
    rework: rework.map(({ task, bounces }) => ({ task: idOf(task), bounces })),
    findings: findings.map(({ task, finding }) => ({ task: idOf(task), ...finding })),
    timeline: timeline
      .filter(({ kind }) => kind !== "committed")
      .map(({ at, task, text }) => ({ at, task: idOf(task), text })),
    commits: commits.map((one) => ({
      task: idOf(one.task),
      ...one.commit,
      message: one.whole?.message,
      files: (one.whole ?? one.commit.files) && filesOf(one),
    })),
    unreadableTasks: evidence.incomplete,
  };
}

function taskReply(task: EvidenceTask): object {
  const { facts, depth, title, description, criteria } = task;
  const isInHandOffs = task.handOffs.some(({ markdown }) => unescaped(markdown) === facts.summary);
  const texts = (entries: EvidenceTask["handOffs"]): object[] | undefined =>
    entries.length > 0
      ? entries.map(({ label, markdown }) => ({ label, text: unescaped(markdown) }))
      : undefined;
  return {
    id: shortIdOf(facts.id),
    depth,
    title,
    status: facts.status,
    team: facts.team,
    authors: facts.authors,
    pullRequest: facts.pullRequest,
    branch: facts.branch,
    links: facts.links?.map(({ kind, id }) => `${kind} ${shortIdOf(id)}`),
    description: description && unescaped(description),
    criteria: criteria && unescaped(criteria),
    outcome: isInHandOffs ? undefined : facts.summary,
    handOffs: texts(task.handOffs),
    comments: texts(task.comments),
  };
}

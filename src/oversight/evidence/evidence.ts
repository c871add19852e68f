import type { ChangedFile } from "../../git/port";
import { titleOf } from "../../notes/mentions";
import { narrativeOf, type Narrative } from "../../notes/narrative";
import type { IntactNote } from "../../notes/parse";
import { readNote } from "../../notes/read";
import { shownTexts, type NoteTexts } from "../../notes/render-texts";
import { forEachPaced } from "../../pacing/paced";
import { severityRank, type Finding } from "../../tasks/finding";
import { changesBetween, type TreeChange } from "../../tasks/fingerprint";
import type { Forest, TreeNode } from "../../tasks/forest";
import { annalsIdOf, shortIdOf } from "../../tasks/identity";
import { reworkRounds } from "../../tasks/rework";
import type { Commit, TaskText } from "../../tasks/task";
import { compareText } from "../../values/order";
import type { TaskNote } from "../../vault/catalog";
import type { VaultModel } from "../../vault/model";
import type { AnnalsPorts } from "../../vault/ports";
import { spoken } from "../../wording/phrases";
import { textsOf } from "./texts";
import { timelineOf, type TaskEvent } from "./timeline";

export interface EvidenceTask extends TreeNode, NoteTexts {
  title: string;
  /** Empty for a task that has no note. */
  path: string;
}

/** A note, or a task straight from its source: that has an empty path, and brings its texts. */
export type KnownTask = TaskNote & { text?: TaskText };

export interface EvidenceCommit {
  task: EvidenceTask;
  commit: Commit;
  /** From the repository, where this device has the commit. */
  whole?: { message: string; files: ChangedFile[] };
}

/** What a writer needs to know of a task and all below it. */
export interface Evidence {
  /** As in `annals_id`. */
  id: string;
  top: EvidenceTask;
  /** In reading order, `top` first. */
  tree: EvidenceTask[];
  /** Only a root has one. */
  narrative?: Narrative;
  timeline: (TaskEvent & { task: EvidenceTask })[];
  /** The tasks that were sent back, most often first. */
  rework: { task: EvidenceTask; bounces: number }[];
  /** Most severe first. */
  findings: { task: EvidenceTask; finding: Finding }[];
  /** Oldest first, each once. */
  commits: EvidenceCommit[];
  /** Since the narrative or the draft was written. `text` is one plain sentence. */
  changes: (TreeChange & { text: string; path?: string })[];
  /** Tasks of the tree whose notes are gone or cannot be read, and so are not all here. */
  incomplete: string[];
  /** The vault's time zone. */
  zone: string;
}

/** From the notes alone. Rejects when the task's own note does not hold its facts. */
export async function gatherEvidence(
  note: TaskNote,
  model: VaultModel,
  ports: Pick<AnnalsPorts, "vault" | "clock">,
): Promise<Evidence> {
  const forest = model.forestOf(note.source);
  const known = (id: string): KnownTask | undefined => model.find(note.source, id);
  const pathOf = (id: string): string => known(id)?.path ?? "";
  const nodes = nodesOf(note, forest);
  const read = new Map<string, IntactNote>();
  await forEachPaced(nodes, ports, async ({ facts: { id } }) => {
    if (!pathOf(id)) return;
    const parsed = readNote(await ports.vault.read(pathOf(id)).catch(() => ""));
    if (parsed.kind === "intact") read.set(id, parsed);
  });

  const tree = nodes.map((node): EvidenceTask => {
    const intact = read.get(node.facts.id);
    const place = { title: titleOf(node.facts), path: pathOf(node.facts.id) };
    const texts = intact ? textsOf(intact) : shownTexts(known(node.facts.id)?.text ?? {});
    return { ...node, ...place, ...texts };
  });
  const [top] = tree;
  if (top?.facts.id !== note.id) {
    throw new Error(`"${note.path}" does not hold its task's facts. Repair it, then sync.`);
  }
  const topNote = read.get(note.id);
  const narrative = topNote?.record.tree && narrativeOf(topNote);
  const byId = new Map(tree.map((task) => [task.facts.id, task]));
  return {
    id: annalsIdOf(note.source, note.id),
    top,
    tree,
    zone: model.zone,
    narrative,
    timeline: timelineOf(tree.map(({ facts }) => facts)).map((event) => ({
      ...event,
      task: byId.get(event.taskId) ?? top,
    })),
    ...rolledUp(tree),
    changes: changesIn(topNote, narrative, forest).map((change) => ({
      ...change,
      text: describeChange(change, forest),
      path: known(change.id)?.path,
    })),
    incomplete: (note.root?.treeIds ?? [...byId.keys()]).filter(
      (id) => !read.has(id) && !known(id)?.text,
    ),
  };
}

/** A deleted note would otherwise hide all the notes below it. */
function nodesOf({ id, root }: TaskNote, forest: Forest): TreeNode[] {
  const cutOff = (root?.treeIds ?? []).filter((member) => member !== id && forest.isRoot(member));
  const below = cutOff.flatMap((member) => forest.treeOf(member));
  return [...forest.treeOf(id), ...below.map(({ facts, depth }) => ({ facts, depth: depth + 1 }))];
}

/** All of them where the repository is at hand, and otherwise those that the note keeps. */
export function filesOf({ commit, whole }: EvidenceCommit): { path: string; lines: number }[] {
  return (
    whole?.files.map(({ path, added, removed }) => ({ path, lines: added + removed })) ??
    (commit.files ?? []).map(([path, lines]) => ({ path, lines }))
  ).sort((a, b) => b.lines - a.lines);
}

/** The most changed first. */
export function filePathsOf(one: EvidenceCommit): string[] {
  return filesOf(one).map(({ path }) => path);
}

/** The message after its subject. */
export function bodyOf({ whole }: EvidenceCommit): string {
  return whole?.message.replace(/^.*/, "").trim() ?? "";
}

function rolledUp(tree: EvidenceTask[]): Pick<Evidence, "rework" | "findings" | "commits"> {
  const commits = tree.flatMap((task) =>
    (task.facts.commits ?? []).map((commit) => [commit.hash, { task, commit }] as const),
  );
  return {
    rework: tree
      .map((task) => ({ task, bounces: reworkRounds(task.facts) }))
      .filter(({ bounces }) => bounces > 0)
      .sort((a, b) => b.bounces - a.bounces),
    findings: tree
      .flatMap((task) => (task.facts.findings ?? []).map((finding) => ({ task, finding })))
      .sort((a, b) => severityRank(a.finding) - severityRank(b.finding)),
    commits: [...new Map(commits).values()].sort((a, b) =>
      compareText(a.commit.at ?? "", b.commit.at ?? ""),
    ),
  };
}

function changesIn(
  note: IntactNote | undefined,
  narrative: Narrative | undefined,
  forest: Forest,
): TreeChange[] {
  const [before, after] = [note?.record.narrative?.tree, note?.record.tree];
  if (!before?.length || !after || (narrative?.state !== "stale" && narrative?.state !== "draft"))
    return [];
  return changesBetween(before, after, (id) => forest.facts(id));
}

function describeChange({ id, what }: TreeChange, forest: Forest): string {
  const facts = forest.facts(id);
  const labels: Record<TreeChange["what"], string> = {
    added: "Added",
    "moved-away": "Moved to another tree",
    title: "Retitled",
    state: `Now ${spoken(facts?.status ?? "in another state")}`,
    parent: "Moved under another task",
    brief: "New description or criteria",
    summary: "New final notes",
    findings: "New or changed findings",
    dependencies: "Other dependencies",
  };
  return `${labels[what]}: ${facts ? titleOf(facts) : shortIdOf(id)}`;
}

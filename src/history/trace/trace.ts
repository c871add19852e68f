import * as z from "zod/mini";
import type { Clock } from "../../pacing/clock";
import { forEachInSlices } from "../../pacing/slices";
import { addTo } from "../../values/groups";
import { parseJsonAs } from "../../values/json";
import type { TaskNote } from "../../vault/catalog";
import { matchTask } from "../../vault/match-task";
import type { VaultModel } from "../../vault/model";
import { foldWords } from "../timeline/entry";
import { cluesIn, type Clues } from "./clues";
import type { TraceDocument } from "./documents";
import { infer, type Doubt } from "./infer";
import { Names } from "./names";
import { findingSteps, narrativeSteps, stages, stepsIn, taskStep, type Step } from "./steps";

/** A step of a chain, and why it is there. */
export interface Reached {
  step: Step;
  why: string;
  /** The line of a link that a person added. */
  added?: NoteLine;
}

export interface NoteLine {
  path: string;
  line: number;
}

export interface Chain {
  /** What led to the step, and what came of it. Each is in the order of the stages. */
  before: Reached[];
  after: Reached[];
  doubts: Doubt[];
}

const keySchema = z.tuple([z.string(), z.string(), z.string()], z.unknown());

/** The links between one vault's questions, work packages, tasks, findings and narratives. */
export class Trace {
  /** Added links with an end that is gone, or that is not clear. */
  readonly broken: NoteLine[] = [];
  private readonly names = new Names();
  private readonly earlier = new Map<string, Reached[]>();
  private readonly later = new Map<string, Reached[]>();
  private readonly doubts = new Map<string, Doubt[]>();
  private readonly serving = new Map<string, Step[]>();

  private constructor(
    readonly model: VaultModel,
    readonly documents: ReadonlyMap<string, TraceDocument>,
  ) {}

  /** Lets the interface draw as it works. */
  static async of(
    model: VaultModel,
    documents: readonly TraceDocument[],
    cluesOf: (note: TaskNote) => Clues | undefined,
    clock: Clock,
  ): Promise<Trace> {
    const trace = new Trace(model, new Map(documents.map((one) => [one.path, one])));
    await forEachInSlices(trace.notes(), clock, (note) => trace.names.addNote(note));
    for (const document of documents) trace.names.addDocument(document);
    for (const document of documents) trace.followAdded(document);
    const items = documents.flatMap((document) => document.items);
    await forEachInSlices(items, clock, (item) => trace.follow(item, item.clues));
    await forEachInSlices(trace.notes(), clock, (note) => {
      const clues = cluesOf(note);
      if (clues) trace.follow(taskStep(note), clues);
      for (const step of narrativeSteps(note)) trace.follow(step, cluesIn(note.root?.text ?? ""));
    });
    return trace;
  }

  /** Undefined when it is gone, or the key is none of ours. */
  step(key: string): Step | undefined {
    const [kind, place = "", id = ""] = parseJsonAs(keySchema, key) ?? [];
    const note = kind === "item" ? undefined : this.model.find(place, id);
    const steps = note ? stepsIn(note) : this.documents.get(place)?.items;
    return steps?.find((step) => step.key === key);
  }

  /** What an id such as `Q7` stands for, or a note's path with or without `#Q7`. */
  named(reference: string): Step[] {
    const byId = [...this.names.itemsNamed(reference), ...this.names.stepsNamed(reference)];
    if (byId.length > 0) return byId;
    const file = this.names.file(reference, "");
    if (file && "items" in file && !reference.includes("#")) return file.items;
    const step = this.names.stepAt({ target: reference, ids: [] }, "");
    return step ? [step] : matchTask(this.model.notes, reference).slice(0, 1).map(taskStep);
  }

  /** The first steps that have every word in their id, title or path. */
  find(query: string, limit: number): Step[] {
    const words = foldWords(query).split(/\s+/);
    const found: Step[] = [];
    const consider = (step: Step): void => {
      const text = foldWords(`${step.id} ${step.title} ${step.path}`);
      if (found.length < limit && words.every((word) => text.includes(word))) found.push(step);
    };
    for (const { items } of this.documents.values()) items.forEach(consider);
    for (const note of this.notes()) if (found.length < limit) stepsIn(note).forEach(consider);
    return found;
  }

  /** The packages and tasks that are there to deal with a question or a package. */
  workOn({ key }: Step): Step[] {
    return this.serving.get(key) ?? [];
  }

  /** The questions and packages that some text of a step is there to deal with. */
  servedBy(holder: Step, clues: Clues): Step[] {
    return infer(holder, clues, this.names, this.documents).serves;
  }

  chainOf(start: Step): Chain {
    // What led to a subtask led to a part of the task above it.
    const parts = start.stage === "task" && start.note ? this.subtasks(start.note, true) : [];
    const after = inStages(walk([start], (step) => this.next(step)));
    const before = inStages(
      walk([start, ...parts.map(taskStep)], (step) => this.previous(step)).reverse(),
    );
    const linked = new Set([...before, ...after].map(({ step }) => step.key));
    const doubts = (this.doubts.get(start.key) ?? []).filter(
      ({ candidates }) => !candidates.some(({ key }) => linked.has(key)),
    );
    return { before, after, doubts };
  }

  private next({ key, stage, note, id }: Step): Reached[] {
    const linked = this.later.get(key) ?? [];
    if (!note || stage === "narrative") return linked;
    const root = this.rootOf(note);
    const told = reach(narrativeSteps(root), `narrative of ${taskStep(root).id}`);
    if (stage === "finding") return [...linked, ...told];
    return [
      ...linked,
      ...reach(this.subtasks(note).map(taskStep), `subtask of ${id}`),
      ...reach(this.related(note, "led-to"), `came up during ${id}`),
      ...reach(findingSteps(note), `found in ${id}`),
      ...told,
    ];
  }

  private previous({ key, stage, note, id }: Step): Reached[] {
    const linked = this.earlier.get(key) ?? [];
    if (!note) return linked;
    if (stage === "finding") return [...linked, ...reach([taskStep(note)], `${id} was found here`)];
    if (stage === "narrative") {
      const tree = [note, ...this.subtasks(note, true)];
      const steps = tree.flatMap((task) => [taskStep(task), ...findingSteps(task)]);
      return [...reach(steps, `in the tree of ${taskStep(note).id}`), ...linked];
    }
    const parent = this.model.forestOf(note.source).parentOf(note.id);
    return [
      ...linked,
      ...reach(this.noted(note, parent ? [parent] : []).map(taskStep), `parent of ${id}`),
      ...reach(this.related(note, "discovered-from"), `${id} came up here`),
    ];
  }

  private follow(holder: Step, clues: Clues): void {
    const { found, doubts, serves } = infer(holder, clues, this.names, this.documents);
    for (const { key } of isWork(holder) ? serves : []) addTo(this.serving, key, holder);
    const isLink = (step: Step): boolean =>
      // Tasks mention each other for many reasons, and the tracker's own links say which.
      step.stage !== holder.stage && !this.isOneTree(step, holder);
    for (const [step, how] of found.filter(([step]) => isLink(step))) {
      // A task that cites a finding was made to deal with it.
      const isFollowUp = holder.stage === "task" && step.stage === "finding";
      const [from, to] = isFollowUp ? [step, holder] : inOrder(step, holder);
      const subject = holder.stage === "narrative" ? "the narrative" : holder.id;
      this.join(from, to, { why: `${subject} ${how} ${step.id}` });
    }
    const open = doubts.filter(({ candidates }) => candidates.every(isLink));
    if (open.length > 0) this.doubts.set(holder.key, open);
  }

  private followAdded({ path, added = [] }: TraceDocument): void {
    for (const { line, ends } of added) {
      const steps = ends.map((end) => this.names.stepAt(end, path));
      if (steps.includes(undefined)) this.broken.push({ path, line });
      for (const [at, to] of steps.entries()) {
        const from = steps[at - 1];
        if (!from || !to) continue;
        this.join(from, to, { why: "added link", added: { path, line } });
        if (isWork(to) && byStage(from, to) < 0) addTo(this.serving, from.key, to);
      }
    }
  }

  private join(from: Step, to: Step, reason: Omit<Reached, "step">): void {
    addTo(this.later, from.key, { ...reason, step: to });
    addTo(this.earlier, to.key, { ...reason, step: from });
  }

  private isOneTree({ note: a }: Step, { note: b }: Step): boolean {
    return a !== undefined && b !== undefined && this.rootOf(a) === this.rootOf(b);
  }

  private rootOf(note: TaskNote): TaskNote {
    const id = this.model.forestOf(note.source).rootOf(note.id);
    return this.model.find(note.source, id) ?? note;
  }

  private subtasks(note: TaskNote, deep = false): TaskNote[] {
    const forest = this.model.forestOf(note.source);
    if (!deep) return this.noted(note, forest.childrenOf(note.id));
    const tree = forest.treeOf(note.id).map(({ facts }) => facts);
    return this.noted(note, tree.slice(1));
  }

  private related(note: TaskNote, kind: "led-to" | "discovered-from"): Step[] {
    const relations = this.model.forestOf(note.source).relationsOf(note.id);
    const others = relations.filter((relation) => relation.kind === kind);
    return this.noted(note, others).map(taskStep);
  }

  private noted({ source }: TaskNote, tasks: readonly { id: string }[]): TaskNote[] {
    return tasks.flatMap(({ id }) => this.model.find(source, id) ?? []);
  }

  private *notes(): Iterable<TaskNote> {
    for (const { tasks } of this.model.sources.values()) yield* tasks.values();
  }
}

/** The earlier stage first. Two of one stage stay as they are. */
export function inOrder(a: Step, b: Step): [Step, Step] {
  return byStage(a, b) > 0 ? [b, a] : [a, b];
}

function isWork({ stage }: Step): boolean {
  return stage === "package" || stage === "task";
}

function byStage(a: Step, b: Step): number {
  return stages.indexOf(a.stage) - stages.indexOf(b.stage);
}

function reach(steps: Step[], why: string): Reached[] {
  return steps.map((step) => ({ step, why }));
}

/** In rings, the nearest first. Each step comes once, so a loop ends. */
function walk(starts: Step[], neighbours: (step: Step) => Reached[]): Reached[][] {
  const seen = new Set(starts.map(({ key }) => key));
  const rings: Reached[][] = [];
  for (let edge = starts; edge.length > 0;) {
    const ring = edge
      .flatMap(neighbours)
      .filter(({ step }) => !seen.has(step.key) && seen.add(step.key));
    rings.push(ring);
    edge = ring.map(({ step }) => step);
  }
  return rings;
}

function inStages(rings: Reached[][]): Reached[] {
  return rings.flat().sort((a, b) => byStage(a.step, b.step));
}

import { fileNameOf } from "../../markdown/file-name";
import { foldPath } from "../../markdown/links";
import { annalsIdOf, shortIdOf, trackerIdOf } from "../../tasks/identity";
import { addTo, groupBy } from "../../values/groups";
import type { TaskNote } from "../../vault/catalog";
import { formerNamesOf } from "../../vault/match-task";
import type { LinkEnd } from "./added-links";
import type { Item, TraceDocument } from "./documents";
import { findingSteps, stepsIn, taskStep, type Step } from "./steps";

type File = TraceDocument | TaskNote;

/** Finds what a link or an id stands for. An id may stand for several things. */
export class Names {
  private readonly files = new Map<string, File[]>();
  private readonly tasks = new Map<string, TaskNote[]>();
  private readonly findings = new Map<string, TaskNote[]>();
  private readonly items = new Map<string, Item[]>();
  private readonly parts = new WeakMap<Step[], Map<string, Step[]>>();

  addNote(note: TaskNote): void {
    addTo(this.files, baseName(note.path), note);
    // An id such as "12" or "cleanup" is an everyday word, and counts only with its source.
    const bare = [trackerIdOf(note.id), shortIdOf(note.id), ...formerNamesOf(note)].filter(
      (id) => !/^[\d.]{1,7}$|^\p{L}+$/u.test(id),
    );
    for (const name of new Set([annalsIdOf(note.source, note.id), ...bare])) {
      addTo(this.tasks, name.toLowerCase(), note);
    }
    for (const { id } of note.facts?.findings ?? []) {
      addTo(this.findings, `f-${id.slice(0, 8).toLowerCase()}`, note);
    }
  }

  addDocument(document: TraceDocument): void {
    addTo(this.files, baseName(document.path), document);
    for (const item of document.items) addTo(this.items, foldId(item.id), item);
  }

  /** Beside the linking note first, then from the vault's root, then by the end of its path. */
  file(target: string, fromPath: string): File | undefined {
    const given = foldName(target.replace(/#.*/s, "").trim() || fromPath);
    const parts = foldName(fromPath).split("/").slice(0, -1);
    for (const part of given.split("/")) {
      if (part === "..") parts.pop();
      else if (part !== ".") parts.push(part);
    }
    const namesakes = this.files.get(baseName(given)) ?? [];
    const at = (path: string): File | undefined =>
      namesakes.find((file) => foldName(file.path) === path);
    const tails = namesakes.filter(({ path }) => foldName(path).endsWith(`/${given}`));
    return (
      at(parts.join("/")) ??
      at(given.replace(/^\//, "")) ??
      (tails.length === 1 ? tails[0] : undefined)
    );
  }

  itemsNamed(id: string): Item[] {
    return this.items.get(foldId(id)) ?? [];
  }

  /** Tasks and their findings. */
  stepsNamed(word: string): Step[] {
    const name = word.toLowerCase();
    const findings = [...new Set(this.findings.get(name))].flatMap(findingSteps);
    return [
      ...(this.tasks.get(name) ?? []).map(taskStep),
      ...findings.filter(({ id }) => id.toLowerCase() === name),
    ];
  }

  /** The step that a link names by its heading or by one of `ids`. A task's note names its task. */
  stepAt({ target, ids }: LinkEnd, fromPath: string): Step | undefined {
    const [first = ""] = ids;
    const named = target === undefined ? this.stepsNamed(first) : [];
    if (named.length === 1 && named[0]?.stage === "finding") return named[0];
    const file = target === undefined ? sole(named)?.note : this.file(target, fromPath);
    if (!file) return undefined;
    const heading = /#[^\w#]*(\w+(?:[.-]\d+|-[a-z]+)*)/i.exec(target ?? "")?.[1];
    const wanted = [...(heading ? [heading] : []), ...ids].map(foldId);
    const steps: Step[] = "items" in file ? file.items : stepsIn(file);
    const parts = this.partsOf(steps);
    const part = wanted.flatMap((id) => parts.get(id)?.[0] ?? [])[0];
    const lacksPart = ids.some((id) => /^(?:F-\w+|narrative)$/i.test(id));
    return part ?? ("items" in file || lacksPart ? undefined : steps[0]);
  }

  /** Each package of a plan links into the one audit, so its questions are indexed once. */
  private partsOf(steps: Step[]): Map<string, Step[]> {
    const parts =
      this.parts.get(steps) ??
      groupBy(
        steps.filter(({ stage }) => stage !== "task"),
        ({ id }) => foldId(id),
      );
    this.parts.set(steps, parts);
    return parts;
  }
}

function sole<T>(items: readonly T[]): T | undefined {
  return items.length === 1 ? items[0] : undefined;
}

/** `wp-1` and `WP01` are one id. */
function foldId(id: string): string {
  return id.toLowerCase().replace(/^([a-z]+)[- ]?0*(?=\d)/, "$1");
}

function foldName(path: string): string {
  return foldPath(path).replace(/\.md$/, "");
}

function baseName(path: string): string {
  return foldName(fileNameOf(path));
}

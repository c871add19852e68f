import { baseFiles } from "../history/pages/bases";
import { foldPath } from "../markdown/links";
import { linkKeeper, withAbsoluteLinks } from "../markdown/moved-links";
import type { Scene } from "../notes/mentions";
import type { ParsedNote } from "../notes/parse";
import { editable, readNote } from "../notes/read";
import { renderTask } from "../notes/render";
import { pathParts } from "../notes/shape/path-pattern";
import { reshapeNote } from "../notes/shape/reshape";
import { shapeIn, type Shape } from "../notes/shape/shape";
import { forEachPaced } from "../pacing/paced";
import { annalsIdOf } from "../tasks/identity";
import { isSame } from "../values/equality";
import { groupByEach } from "../values/groups";
import { compareText } from "../values/order";
import { VaultModel } from "../vault/model";
import { isNoted, type Noted } from "../vault/noted";
import { sceneOf } from "../vault/scene";
import { count, messageOf } from "../wording/phrases";
import { Annals } from "./annals";

export interface ReshapeRequest {
  /** Moves a file as it is, makes missing folders and removes emptied ones. Never replaces a file. */
  move: (from: string, to: string) => Promise<void>;
  /** The paths of the vault's canvases, whose cards follow too. */
  canvases?: () => string[];
  dryRun?: boolean;
  /** Also the notes that are not where their old pattern would put them now. */
  moveAll?: boolean;
  signal?: AbortSignal;
  onProgress?: (done: number, total: number) => void;
}

export interface ReshapeItem {
  /** `relinked` is for a file in which only links change. */
  outcome: "reshaped" | "relinked" | "skipped" | "failed";
  id?: string;
  path: string;
  movedTo?: string;
  /** Each reads on from "It will". */
  changes: string[];
  message?: string;
}

export interface Reshaping {
  dryRun: boolean;
  /** It was stopped early. The next run goes on from there. */
  cancelled: boolean;
  /** Task notes in the vault. */
  notes: number;
  /** Notes that stay off the pattern, as someone moved or renamed them, or their task has changed. */
  offPattern: number;
  items: ReshapeItem[];
}

interface Step {
  note: Noted;
  to?: string;
  /** The paths that links to it may still name. */
  movedFrom: string[];
}

/**
 * Gives the existing notes the shape in the settings. It needs no source. A note keeps its old path
 * on record until every link has followed it, so a run that was cut short is finished by the next.
 */
export function reshape(annals: Annals, request: ReshapeRequest): Promise<Reshaping> {
  return annals.inTurn(async () => {
    await annals.catalog.refresh({ thorough: true });
    const report = await new Reshaper(annals, await annals.model(), request).run();
    if (!request.dryRun) {
      annals.catalog.changes.add(undefined);
      await annals.catalog.refresh({ thorough: true });
    }
    return report;
  }, request);
}

class Reshaper {
  private readonly items = new Map<string, ReshapeItem>();
  private readonly shape: Shape | undefined;
  private readonly earlierShapes = new Map<string, Shape | undefined>();
  private readonly scenes: Map<string, Scene>;
  private offPattern = 0;

  constructor(
    private readonly annals: Annals,
    private readonly model: VaultModel,
    private readonly request: ReshapeRequest,
  ) {
    this.shape = shapeIn(annals.setup.settings());
    this.scenes = new Map([...model.sources.keys()].map((name) => [name, sceneOf(model, name)]));
  }

  async run(): Promise<Reshaping> {
    const { dryRun = false, signal, onProgress, move } = this.request;
    const paths = this.annals.catalog.paths().filter((path) => !path.endsWith("/"));
    const steps = await this.plan();
    // Once the notes are reshaped, nothing says which names the bases were written with.
    await this.renewBases();

    const arrived = new Map<string, string>();
    let done = 0;
    await this.each(
      steps,
      ({ note }) => note.path,
      async ({ note, to, movedFrom }) => {
        const { path } = note;
        const item = await this.rewrite(note, path, movedFrom, to !== undefined);
        if (to && !dryRun) await move(path, to);
        if (to) Object.assign(item, { movedTo: to, changes: ["move", ...item.changes] });
        arrived.set(path, to ?? path);
        onProgress?.(++done, steps.length);
      },
    );

    const moved = steps.filter(({ note, movedFrom }) => movedFrom[0] && arrived.has(note.path));
    if (moved.length > 0 && (await this.relink(paths, moved, arrived)) && !dryRun)
      await this.each(
        moved,
        ({ note }) => note.path,
        ({ note }) => this.rewrite(note, arrived.get(note.path) ?? note.path, []),
      );
    return {
      ...{ dryRun, cancelled: signal?.aborted ?? false, notes: this.model.notes.length },
      offPattern: this.offPattern,
      items: [...this.items.values()].sort((a, b) => compareText(a.path, b.path)),
    };
  }

  private async plan(): Promise<Step[]> {
    const { catalog, ports, setup } = this.annals;
    const { folder } = setup.settings();
    const shapes = new Map<string, Shape | undefined>();
    await this.each(
      this.model.notes,
      ({ path }) => path,
      async ({ path, source, id }) => {
        const note = readNote(await ports.vault.read(path));
        const was = "record" in note ? note.record?.shape : undefined;
        const message = whyNotNow(note, catalog.notesOf(source, id).length);
        if (!message) shapes.set(path, was);
        else if (!isSame(was, this.shape))
          this.items.set(path, {
            outcome: "skipped",
            id: annalsIdOf(source, id),
            path,
            changes: [],
            message,
          });
      },
    );

    const free = await catalog.freePaths();
    const notes = this.model.notes.filter(isNoted).filter(({ path }) => shapes.has(path));
    // In the order of a sync, so that every device gives out the same paths.
    notes.sort((a, b) => compareText(a.id, b.id) || compareText(a.source, b.source));
    return notes.flatMap((note) => {
      const { path, source, facts } = note;
      const was = shapes.get(path);
      const isAt = (shape: Shape | undefined, known = facts): boolean =>
        isPlacedAt(path, [folder, ...pathParts(source, known, shape)]);
      const isUndated = isAt(was, { ...facts, completedAt: undefined });
      const mayMove =
        this.request.moveAll === true ||
        was?.movedFrom?.includes(path) === true ||
        isAt(was) ||
        isUndated;
      const isOff = !isAt(this.shape);
      if (isOff && !mayMove) this.offPattern++;
      const to =
        isOff && mayMove ? free.forTask(folder, pathParts(source, facts, this.shape)) : undefined;
      if (!to && isSame(was, this.shape)) return [];
      this.earlierShapes.set(JSON.stringify([was?.properties, was?.labels]), was);
      const earlier = was?.movedFrom?.filter((from) => from !== path) ?? [];
      return [{ note, to, movedFrom: to ? [...earlier, path] : earlier }];
    });
  }

  private async rewrite(
    note: Noted,
    path: string,
    movedFrom: string[],
    isLeaving = false,
  ): Promise<ReshapeItem> {
    const shape = movedFrom.length > 0 ? { ...this.shape, movedFrom } : this.shape;
    let changes: string[] = [];
    await this.change(path, (saved) => {
      const now = editable(isLeaving ? withAbsoluteLinks(saved, path) : saved);
      const { task } = now.record;
      if (now.source !== note.source || task?.id !== note.id)
        throw new Error("The file was replaced meanwhile. Try again.");
      const reshaped = reshapeNote(
        now,
        renderTask(
          { facts: task },
          path,
          this.scenes.get(note.source) ?? sceneOf(this.model, note.source),
        ),
        shape,
      );
      changes = reshaped.changes;
      return reshaped.text;
    });
    const id = annalsIdOf(note.source, note.id);
    const item = this.items.get(note.path) ?? { outcome: "reshaped", id, path: note.path, changes };
    this.items.set(note.path, item);
    return item;
  }

  /** Gives whether every link has followed. */
  private async relink(
    before: string[],
    moved: Step[],
    arrived: Map<string, string>,
  ): Promise<boolean> {
    const { catalog } = this.annals;
    const placeOf = (path: string): string => arrived.get(path) ?? path;
    const taken = new Set(before.map(placeOf));
    const moves = moved.flatMap(({ note, movedFrom }) =>
      movedFrom.flatMap((from) => (taken.has(from) ? [] : [[from, placeOf(note.path)] as const])),
    );
    const keepLinks = linkKeeper([...taken], new Map(moves));
    return this.each(
      [...before, ...(this.request.canvases?.() ?? [])],
      (path) => path,
      async (path) => {
        const isChanged = await this.change(this.request.dryRun ? path : placeOf(path), (text) =>
          keepLinks(text, placeOf(path)),
        );
        if (isChanged && !this.items.has(path) && !catalog.isOurs(path))
          this.items.set(path, {
            outcome: "relinked",
            path,
            changes: ["have links follow the moved notes"],
          });
      },
    );
  }

  /** A ready base that nobody has changed takes the new names. */
  private async renewBases(): Promise<void> {
    const { folder } = this.annals.setup.settings();
    const earlier = [...this.earlierShapes.values()].map((shape) => baseFiles(folder, shape));
    const wanted = baseFiles(folder, this.shape);
    for (const path of baseFiles(folder).keys()) {
      const text = await this.annals.ports.vault.read(path).catch(() => undefined);
      const is = wanted.get(path);
      if (text === undefined || text === is || earlier.every((files) => files.get(path) === is))
        continue;
      const isReady = [baseFiles(folder), ...earlier].some((files) => files.get(path) === text);
      if (is !== undefined && isReady) {
        await this.each([path], String, async () => {
          await this.change(path, (now) => (now === text ? is : now));
          this.items.set(path, { outcome: "reshaped", path, changes: ["show the new properties"] });
        });
      } else {
        const message = is
          ? "It has changes of yours, so give it the new properties yourself. Or delete it, and update the pages."
          : 'It finds roots by the "narrative" property, which is now left out.';
        this.items.set(path, { outcome: "skipped", path, changes: [], message });
      }
    }
  }

  /** Gives whether the text changes. A file that does not is only read, whatever its encoding. */
  private async change(path: string, change: (text: string) => string): Promise<boolean> {
    const { vault } = this.annals.ports;
    const text = await vault.read(path);
    const changed = change(text);
    if (changed !== text && !this.request.dryRun)
      await vault.update(path, (now) => (now === text ? changed : change(now)));
    return changed !== text;
  }

  /** One failure never stops the rest. Gives whether all were done. */
  private async each<T>(
    some: readonly T[],
    pathOf: (one: T) => string,
    work: (one: T) => Promise<unknown>,
  ): Promise<boolean> {
    let done = 0;
    await forEachPaced(some, { ...this.annals.ports, signal: this.request.signal }, async (one) => {
      try {
        await work(one);
        done++;
      } catch (error) {
        const path = pathOf(one);
        const known = { path, changes: [], ...this.items.get(path) };
        this.items.set(path, { ...known, outcome: "failed", message: messageOf(error) });
      }
    });
    return done === some.length;
  }
}

function whyNotNow(note: ParsedNote, copies: number): string | undefined {
  if (note.kind === "newer-format") return "A newer Task Annals wrote it. Update Task Annals.";
  if (note.kind === "damaged") return `Repair it first: ${note.damage.reason}.`;
  if (copies > 1)
    return "Another note has the same annals_id. Move your words into one, and delete the other.";
  return note.kind === "intact" && note.record.task && !note.otherSide
    ? undefined
    : "Sync it first.";
}

/** A number at the end is what a second note of that name was given. */
function isPlacedAt(path: string, parts: string[]): boolean {
  const [is, wanted] = [foldPath(path), foldPath(parts.filter(Boolean).join("/"))];
  return is.startsWith(wanted) && /^(?: \d+)?\.md$/.test(is.slice(wanted.length));
}

/** What a person reads before and after: each change with how many files it is for. */
export function describeReshaping({ dryRun, cancelled, notes, items }: Reshaping): {
  headline: string;
  changes: string[];
} {
  const done = items.filter(({ outcome }) => outcome === "reshaped" || outcome === "relinked");
  const reshaped = done.filter(({ id, outcome }) => id && outcome === "reshaped").length;
  const notesFirst = [...done].sort((a, b) => Number(!a.id) - Number(!b.id));
  const changes = [...groupByEach(notesFirst, (item) => item.changes)].map(([change, own]) => {
    const files = count(
      own.length,
      own[0]?.id ? "note" : own[0]?.outcome === "relinked" ? "other file" : "base",
    );
    return `${files} will ${change}`;
  });
  const share =
    reshaped === notes ? count(notes, "note") : `${count(reshaped, "note")} out of ${notes}`;
  const isWhole = items.length === 0;
  const headline = cancelled
    ? "Stopped early. Apply the shape again to finish."
    : isWhole
      ? `No note needs to change.`
      : dryRun
        ? `${share} would take the new shape.`
        : `${share} took the new shape.`;
  return { headline, changes: dryRun ? changes : [] };
}

export function describeOffPattern({ offPattern }: Reshaping): string {
  return `${count(offPattern, "note")} that ${offPattern === 1 ? "was" : "were"} moved, renamed or retitled will stay in place.`;
}

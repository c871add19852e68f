import { DropdownComponent, Platform } from "obsidian";
import type { NarrativeChange } from "../../notes/narrate";
import { Turns } from "../../pacing/turns";
import { pendingRoots } from "../../sync/pending";
import { shortIdOf } from "../../tasks/identity";
import { dayIn } from "../../tasks/time";
import { compareText } from "../../values/order";
import type { TaskNote } from "../../vault/catalog";
import { isRootNote, projectOf, type RootNote } from "../../vault/noted";
import { count } from "../../wording/phrases";
import { drawMuted } from "../elements";
import { gestureSpent } from "../gestures";
import { NarrativeEditor } from "../narrative/narrative-editor";
import type { NarrativeForm, Undo } from "../narrative/narrative-form";
import type { Rendering } from "../narrative/rendering";
import { drawPaged } from "../narrative/rows";
import { StatusLine } from "../status-line";
import { drawCheckbox, drawEmpty, noNotesYet, Panel } from "./panel";

export interface QueueActions {
  rendering: Rendering;
  notes: () => Promise<TaskNote[]>;
  formFor: (root: RootNote) => Promise<NarrativeForm>;
  reflect: (root: RootNote) => void;
}

const outcomes: Record<NarrativeChange["kind"], string> = {
  write: "Saved",
  draft: "Drafted",
  accept: "Accepted",
  "still-accurate": "Still accurate",
  "not-needed": "Off the queue",
};

const keyOf = ({ source, id }: RootNote): string => `${source}/${id}`;

/** The roots that wait for a narrative, and one of them open for writing. */
export class QueuePanel extends Panel {
  private readonly projects: DropdownComponent;
  private readonly all: HTMLInputElement;
  private readonly status: StatusLine;
  private readonly listEl: HTMLElement;
  private readonly workEl: HTMLElement;
  private readonly turns = new Turns();
  private readonly undoEl: HTMLElement;
  /** The roots that were settled here, the latest last. */
  private readonly settled: { root: RootNote; undo: Undo }[] = [];
  private hasTyped = false;
  private notes: readonly TaskNote[] = [];
  private queue: RootNote[] = [];
  private current: { key: string; editor?: NarrativeEditor } | undefined;

  constructor(
    el: HTMLElement,
    private readonly actions: QueueActions,
  ) {
    super();
    el.addClass("annals-queue");
    const side = el.createDiv("annals-queue-side");
    const filters = side.createDiv("annals-desk-bar");
    const filter = (): void => void this.inTurn(() => this.follow(this.notes, false));
    this.projects = new DropdownComponent(filters).onChange(filter);
    this.projects.selectEl.setAttr("aria-label", "Project");
    this.all = drawCheckbox(filters, "Lone tasks too", filter);
    this.listEl = side.createDiv("annals-queue-list");
    this.status = new StatusLine(side);
    this.undoEl = this.status.button(side, "Undo", () => this.undoLast()).buttonEl;
    this.undoEl.addClass("annals-queue-undo");
    this.showUndo();
    this.workEl = el.createDiv("annals-queue-work");
    this.workEl.addEventListener("input", () => (this.hasTyped = true));
  }

  /** A root that leaves the queue stays open while it is worked on, or typing would land in another. */
  refresh(notes: readonly TaskNote[]): Promise<void> {
    return this.inTurn(() => this.follow(notes, this.hasFocus || this.current?.editor?.isEdited));
  }

  override focus(): void {
    this.current?.editor?.focus();
  }

  override submit(event: KeyboardEvent): void {
    this.current?.editor?.submit(event);
  }

  override step(by: number): void {
    this.choose(() => this.queue.at((this.place + by) % this.queue.length));
  }

  override undo(): boolean {
    if (this.hasTyped || this.settled.length === 0) return false;
    this.undoEl.click();
    return true;
  }

  private get place(): number {
    return this.queue.findIndex((root) => keyOf(root) === this.current?.key);
  }

  private get hasFocus(): boolean {
    return this.workEl.contains(this.workEl.doc.activeElement);
  }

  private choose(root: () => RootNote | undefined): void {
    this.status.say("");
    void this.inTurn(() => this.open(root()));
  }

  private async follow(notes: readonly TaskNote[], keepOpen = false): Promise<void> {
    this.take(notes);
    const editor = this.current?.editor;
    if (editor && (keepOpen || this.place >= 0)) await editor.refresh();
    else await this.open(this.queue[this.place] ?? this.queue[0], false);
  }

  private inTurn(work: () => Promise<unknown>): Promise<void> {
    return this.turns.take(() => this.status.report(work));
  }

  private take(notes: readonly TaskNote[]): void {
    const [project, all] = [this.projects.getValue(), this.all.checked];
    this.notes = notes;
    this.queue = pendingRoots(notes, { project, all });
    const names = new Set([project, ...pendingRoots(notes, { all }).map(projectOf), ""]);
    const options = [...names].sort(compareText);
    const { selectEl } = this.projects;
    if (
      options.join() !== Array.from(selectEl.options, ({ value }) => value).join() ||
      !selectEl.length
    ) {
      selectEl.empty();
      for (const name of options) this.projects.addOption(name, name || "All projects");
      this.projects.setValue(project);
    }
    this.drawList();
  }

  private drawList(): void {
    const { queue, place, listEl } = this;
    if (!this.isNew([place, queue.map(({ path, textHash }) => path + textHash)])) return;
    const { scrollTop } = listEl;
    listEl.empty();
    const draw = (root: RootNote, row: HTMLElement): void => {
      const button = row.createEl("button", { attr: { "aria-current": root === queue[place] } });
      const head = button.createDiv();
      head.createSpan({ cls: "annals-queue-title", text: root.facts.title });
      const hasTwin = queue.some(
        (other) => other !== root && other.facts.title === root.facts.title,
      );
      drawMuted(
        button,
        projectOf(root),
        finishedOn(root, this.actions.rendering),
        hasTwin && shortIdOf(root.id),
      );
      const { state } = root.root;
      if (state !== "pending") head.createSpan({ cls: "annals-desk-tag", text: state });
      button.addEventListener("click", () => this.choose(() => root));
    };
    drawPaged(listEl, queue, draw, place + 2);
    listEl.scrollTop = scrollTop;
  }

  private async open(root: RootNote | undefined, focus = true): Promise<void> {
    const before = this.current?.editor;
    const hadFocus = this.hasFocus;
    this.hasTyped = false;
    this.current = root && { key: keyOf(root) };
    this.drawList();
    this.listEl.querySelector('[aria-current="true"]')?.scrollIntoView({ block: "nearest" });
    const form = await (root && this.actions.formFor(root))?.finally(() => this.clear(before));
    if (!root || !form) {
      this.clear(before);
      drawEmpty(this.workEl, this.whyEmpty());
      return;
    }
    const { rendering, reflect } = this.actions;
    const head = this.workEl.createDiv("annals-queue-head");
    head.createEl("h3", { text: form.opened.evidence.top.title });
    this.status.button(head, "Reflect", () => reflect(root));
    this.status.button(head, "Skip", () => this.step(1));
    const behind = new Set(this.queue.slice(0, Math.max(0, this.place)).map(keyOf));
    const editor = new NarrativeEditor(this.workEl, form, {
      saveLabel: "Save and next",
      rendering,
      onDone: ({ kind }, undo) => {
        this.settled.push({ root, undo });
        return this.inTurn(() => this.moveOn(root, behind, kind));
      },
    });
    this.workEl.createDiv({ cls: "annals-muted annals-queue-keys", text: keyHints() });
    this.current = { key: keyOf(root), editor: this.addChild(editor) };
    if (focus || hadFocus) editor.focus();
  }

  private clear(editor: NarrativeEditor | undefined): void {
    if (editor) this.removeChild(editor);
    this.workEl.empty();
  }

  /** Roots that were skipped come round again at the end. */
  private async moveOn(
    done: RootNote,
    behind: Set<string>,
    how: NarrativeChange["kind"],
  ): Promise<string> {
    this.take(await this.actions.notes());
    const next = this.queue.find((root) => !behind.has(keyOf(root))) ?? this.queue[0];
    if (this.current?.key === keyOf(done)) await this.open(next);
    this.showUndo();
    gestureSpent();
    return `${outcomes[how]}: ${done.facts.title}`;
  }

  private undoLast(): Promise<void> {
    return this.inTurn(async () => {
      const last = this.settled.at(-1);
      if (!last) return undefined;
      const isUndone = await last.undo();
      // One that was refused would be refused for ever, and block those before it.
      this.settled.splice(this.settled.indexOf(last), 1);
      this.showUndo();
      const { title } = last.root.facts;
      if (isUndone) {
        this.take(await this.actions.notes());
        // Its note may have moved.
        await this.open(
          this.notes.filter(isRootNote).find((one) => keyOf(one) === keyOf(last.root)),
        );
      }
      gestureSpent();
      if (isUndone) return `Undone: ${title}`;
      throw new Error(`Not undone: the note of "${title}" has changed since, and stays as it is.`);
    });
  }

  private showUndo(): void {
    const title = this.settled.at(-1)?.root.facts.title;
    this.undoEl.toggle(title !== undefined);
    this.undoEl.setAttr("title", `Puts "${title ?? ""}" back into the queue`);
  }

  private whyEmpty(): string {
    if (this.notes.length === 0) return noNotesYet;
    const project = this.projects.getValue();
    const lone = pendingRoots(this.notes, { project, all: true }).length;
    const more =
      lone > 0
        ? ` "Lone tasks too" adds ${count(lone, "task")} with neither subtasks nor findings.`
        : "";
    return `Nothing${project && ` in ${project}`} waits for a narrative.${more}`;
  }
}

function finishedOn({ facts }: RootNote, { zone }: Rendering): string | undefined {
  return facts.completedAt && dayIn(zone(), facts.completedAt);
}

function keyHints(): string {
  const [mod, alt] = Platform.isMacOS ? ["⌘", "⌥"] : ["Ctrl+", "Alt+"];
  return `${mod}Enter saves or confirms, and goes on. ${alt}↓ and ${alt}↑ move through the queue. ${mod}Z takes back the last one.`;
}

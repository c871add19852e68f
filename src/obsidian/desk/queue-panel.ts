import { Platform } from "obsidian";
import type { NarrativeChange } from "../../notes/narrate";
import { Turns } from "../../pacing/turns";
import { pendingRoots, type Queued, type QueueFilter } from "../../history/queue";
import { unworkedGroups } from "../../vault/finished";
import { VaultModel } from "../../vault/model";
import { isRootNote, type RootNote } from "../../vault/noted";
import { count } from "../../wording/phrases";
import type { Draft } from "../drafts";
import { gestureSpent } from "../gestures";
import { NarrativeEditor } from "../narrative/narrative-editor";
import type { NarrativeForm, Undo } from "../narrative/narrative-form";
import type { Rendering } from "../narrative/rendering";
import { StatusLine } from "../status-line";
import { drawEmpty, noNotesYet, Panel } from "./panel";
import { QueueFilters } from "./queue-filters";
import { drawQueue } from "./queue-list";

export interface QueueActions {
  rendering: Rendering;
  model: () => Promise<VaultModel>;
  /** Where the writer stopped. */
  stop: Draft<{ key?: string; filter: QueueFilter }>;
  isUnsaved: (root: RootNote) => boolean;
  /** Asks what came of a root and its group. */
  settle: (root: RootNote) => void;
  /** Takes some roots off the queue. */
  dismiss: (roots: RootNote[]) => Promise<Undo>;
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
  private readonly filters: QueueFilters;
  private readonly dismissEl: HTMLElement;
  /** Takes what is typed between a save and the next root. */
  private readonly aheadEl = createEl("textarea", {
    cls: "annals-queue-ahead",
    attr: { tabindex: -1, "aria-label": "Saving" },
  });
  private readonly status: StatusLine;
  private readonly listEl: HTMLElement;
  private readonly workEl: HTMLElement;
  private readonly turns = new Turns();
  private readonly undoEl: HTMLElement;
  /** The roots that were settled here, the latest last. */
  private readonly settled: { root: RootNote; title: string; undo: Undo }[] = [];
  private hasTyped = false;
  private model = new VaultModel([]);
  private queue: Queued[] = [];
  private current: { key: string; editor?: NarrativeEditor } | undefined;

  constructor(
    el: HTMLElement,
    private readonly actions: QueueActions,
  ) {
    super();
    el.addClass("annals-queue");
    const side = el.createDiv("annals-queue-side");
    const { key, filter = {} } = actions.stop.load() ?? {};
    this.current = key === undefined ? undefined : { key };
    const follow = (): void => void this.inTurn(() => this.follow(false));
    this.filters = new QueueFilters(side.createDiv("annals-desk-bar"), filter, follow);
    this.listEl = side.createDiv("annals-queue-list");
    this.status = new StatusLine(side);
    const buttons = side.createDiv("annals-desk-bar");
    this.dismissEl = this.status.button(buttons, "", () => this.dismissListed()).buttonEl;

    this.undoEl = this.status.button(buttons, "Undo", () => this.undoLast()).buttonEl;
    this.undoEl.addClass("annals-queue-undo");
    this.showUndo();
    this.workEl = el.createDiv("annals-queue-work");
    this.workEl.addEventListener("input", () => {
      this.hasTyped = true;
      this.drawList();
    });
  }

  /** A root that leaves the queue stays open while it is worked on, or typing would land in another. */
  refresh(): Promise<void> {
    return this.inTurn(() => this.follow(this.hasFocus || this.current?.editor?.isEdited));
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
    const { activeElement } = this.workEl.doc;
    return this.workEl.contains(activeElement) || activeElement === this.aheadEl;
  }

  private choose(root: () => RootNote | undefined): void {
    this.status.say("");
    void this.inTurn(() => this.open(root()));
  }

  private async follow(keepOpen = false): Promise<void> {
    await this.take();
    const editor = this.current?.editor;
    if (editor && (keepOpen || this.place >= 0)) await editor.refresh();
    else await this.open(this.queue[this.place] ?? this.queue[0], false);
  }

  private inTurn(work: () => Promise<unknown>): Promise<void> {
    return this.turns.take(() => this.status.report(work));
  }

  private async take(): Promise<void> {
    this.model = await this.actions.model();
    this.queue = pendingRoots(this.model, this.filters.filter);
    this.filters.offer(this.model);
    this.dismissEl.toggle(this.filters.isNarrowed && this.dismissible.length > 1);
    this.dismissEl.setText(`Dismiss these ${this.dismissible.length}`);
    this.drawList();
  }

  private get dismissible(): RootNote[] {
    return this.queue.filter((one) => one.root.state === "pending" && !this.actions.isUnsaved(one));
  }

  private drawList(): void {
    const {
      queue,
      place,
      model: { finished, zone },
      filters: { filter },
      actions: { isUnsaved, settle, stop },
    } = this;
    const groups = unworkedGroups(finished);
    const shown = [
      place,
      filter,
      queue.map(({ path, textHash, weight }) => path + textHash + String(weight)),
      groups.map(({ length }) => length),
    ];
    if (!this.isNew([shown, queue[place] && isUnsaved(queue[place])])) return;
    stop.save({ key: this.current?.key, filter });
    drawQueue(this.listEl, {
      queue,
      place,
      groups,
      zone,
      isUnsaved,
      settle,
      choose: (root) => this.choose(() => root),
    });
  }

  private dismissListed(): Promise<void> {
    return this.inTurn(async () => {
      const roots = this.dismissible;
      const title = count(roots.length, "root");
      if (!roots[0]) return undefined;
      this.settled.push({ root: roots[0], title, undo: await this.actions.dismiss(roots) });
      await this.follow();
      this.showUndo();
      gestureSpent();
      return `${outcomes["not-needed"]}: ${title}`;
    });
  }

  /** What is typed meanwhile goes to the root that is open afterwards. */
  private holdKeys(): () => void {
    const { aheadEl } = this;
    this.listEl.after(aheadEl);
    if (!Platform.isPhone) aheadEl.focus();
    return () => {
      const editor = this.current?.editor;
      if (aheadEl.doc.activeElement === aheadEl) editor?.focus();
      aheadEl.remove();
      if (!aheadEl.value) return;
      this.hasTyped = true;
      if (editor) editor.append(aheadEl.value);
      else this.status.say(`No root is left for what you typed: ${aheadEl.value}`, "problem");
      aheadEl.value = "";
      this.drawList();
    };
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
    this.status.button(head, "Outcome", () => this.actions.settle(root));
    this.status.button(head, "Reflect", () => reflect(root));
    this.status.button(head, "Skip", () => this.step(1));
    const behind = new Set(this.queue.slice(0, Math.max(0, this.place)).map(keyOf));
    const editor = new NarrativeEditor(this.workEl, form, {
      saveLabel: "Save and next",
      holdKeys: () => this.holdKeys(),
      rendering,
      onDone: ({ kind }, undo) => {
        this.settled.push({ root, title: root.facts.title, undo });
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
    await this.take();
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
      const { title } = last;
      if (isUndone) {
        await this.take();
        // Its note may have moved.
        await this.open(
          this.model.notes.filter(isRootNote).find((one) => keyOf(one) === keyOf(last.root)),
        );
      }
      gestureSpent();
      if (isUndone) return `Undone: ${title}`;
      throw new Error(`Not undone: the note of "${title}" has changed since, and stays as it is.`);
    });
  }

  private showUndo(): void {
    const title = this.settled.at(-1)?.title;
    this.undoEl.toggle(title !== undefined);
    this.undoEl.setAttr("title", `Puts "${title ?? ""}" back into the queue`);
  }

  private whyEmpty(): string {
    if (this.model.notes.length === 0) return noNotesYet;
    const { filter, isNarrowed } = this.filters;
    const lone = pendingRoots(this.model, { ...filter, all: true }).length;
    const more = lone > 0 ? ` "Lone tasks too" adds ${count(lone, "small task")}.` : "";
    return `Nothing${isNarrowed ? " under these filters" : ""} waits for a narrative.${more}`;
  }
}

function keyHints(): string {
  const [mod, alt] = Platform.isMacOS ? ["⌘", "⌥"] : ["Ctrl+", "Alt+"];
  return `${mod}Enter saves or confirms, and goes on. ${alt}↓ and ${alt}↑ move through the queue. ${mod}Z takes back the last one.`;
}

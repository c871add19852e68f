import { Scope, type ViewStateResult, type WorkspaceLeaf } from "obsidian";
import * as z from "zod/mini";
import { Turns } from "../../pacing/turns";
import type { TaskNote } from "../../vault/catalog";
import { ignoreRepeats, repeatsGesture } from "../gestures";
import { namedView } from "../named-view";
import { deskView } from "../startup/names";
import { StatusLine } from "../status-line";
import type { Panel } from "./panel";

export const tabIds = ["queue", "alerts", "triage", "sweeps", "search", "reflections"] as const;
export type TabId = (typeof tabIds)[number];

export interface DeskTab {
  title: string;
  count?: () => number | Promise<number>;
  create: (el: HTMLElement) => Panel;
}

export interface Desk {
  tabs: Record<TabId, DeskTab>;
  notes: () => Promise<TaskNote[]>;
  /** Gives the function that stops listening. */
  onChange: (listener: () => void) => () => void;
}

const stateSchema = z.object({ tab: z.enum(tabIds) });
/** A sync writes many notes in a row. */
const quietMs = 300;

export class DeskView extends namedView(deskView) {
  private readonly buttons = new Map<TabId, HTMLElement>();
  private readonly panels = new Map<TabId, { el: HTMLElement; panel: Panel }>();
  private readonly turns = new Turns();
  private status: StatusLine | undefined;
  private tab: TabId = "queue";
  private timer: number | undefined;
  private isOpen = false;

  constructor(
    leaf: WorkspaceLeaf,
    private readonly desk: Desk,
  ) {
    super(leaf);
    this.scope = new Scope(this.app.scope);
    const onKey = (keys: "Mod" | "Alt", key: string, act: (event: KeyboardEvent) => void): void =>
      void this.scope?.register([keys], key, (event) => {
        act(event);
        return false;
      });
    onKey("Mod", "Enter", (event) => this.panel?.submit?.(event));
    onKey("Alt", "ArrowDown", () => this.panel?.step?.(1));
    onKey("Alt", "ArrowUp", () => this.panel?.step?.(-1));
    this.scope.register(["Mod"], "z", (event) => {
      if (repeatsGesture(event)) return false;
      return !event.repeat && this.panel?.undo?.() ? false : undefined;
    });
  }

  override getState(): Record<string, unknown> {
    return { tab: this.tab };
  }

  override async setState(state: unknown, result: ViewStateResult): Promise<void> {
    this.tab = stateSchema.safeParse(state).data?.tab ?? this.tab;
    await super.setState(state, result);
    // The app waits for this while it restores the layout, and the notes wait for the layout.
    void this.show(this.tab);
  }

  /** This is all that a view hears when its sidebar is unfolded. */
  override onResize(): void {
    this.refreshSoon();
  }

  /** Shows a tab, ready for the keyboard. */
  async goTo(tab = this.tab): Promise<void> {
    await this.show(tab);
    this.panels.get(tab)?.el.focus();
    this.panel?.focus?.();
  }

  protected override onOpen(): Promise<void> {
    this.isOpen = true;
    this.contentEl.addClass("annals-desk");
    ignoreRepeats(this.contentEl);
    this.drawTabs();
    this.status = new StatusLine(this.contentEl);
    const later = (): void => this.refreshSoon();
    this.registerEvent(this.app.workspace.on("active-leaf-change", later));
    this.register(this.desk.onChange(later));
    later();
    return Promise.resolve();
  }

  protected override onClose(): Promise<void> {
    this.isOpen = false;
    window.clearTimeout(this.timer);
    return Promise.resolve();
  }

  private get panel(): Panel | undefined {
    return this.panels.get(this.tab)?.panel;
  }

  /** A hidden desk does no work. It catches up when it is shown. */
  private refreshSoon(): void {
    window.clearTimeout(this.timer);
    this.timer = window.setTimeout(() => {
      if (this.isOpen && this.contentEl.isShown()) void this.show(this.tab);
    }, quietMs);
  }

  private drawTabs(): void {
    const bar = this.contentEl.createDiv({ cls: "annals-desk-tabs", attr: { role: "tablist" } });
    for (const [place, id] of tabIds.entries()) {
      const text = this.desk.tabs[id].title;
      const button = bar.createEl("button", { text, attr: { role: "tab" } });
      button.createSpan("annals-desk-count");
      button.addEventListener("click", () => void this.goTo(id));
      button.addEventListener("keydown", ({ key }) => {
        const by = { ArrowLeft: -1, ArrowRight: 1 }[key];
        const next = by && tabIds.at((place + by) % tabIds.length);
        if (!next) return;
        void this.show(next);
        this.buttons.get(next)?.focus();
      });
      this.buttons.set(id, button);
    }
  }

  private show(tab: TabId): Promise<void> {
    if (tab !== this.tab) this.app.workspace.requestSaveLayout();
    this.tab = tab;
    for (const [id, button] of this.buttons) {
      button.setAttrs({ "aria-selected": String(id === tab), tabindex: id === tab ? 0 : -1 });
      this.panels.get(id)?.el.toggle(id === tab);
    }
    return this.turns.take(async () => this.status?.report(() => this.refresh()));
  }

  private async refresh(): Promise<string> {
    if (this.panels.size === 0) this.status?.say("Reading the notes…");
    const notes = await this.desk.notes();
    if (!this.isOpen) return "";
    for (const [id, button] of this.buttons) {
      const amount = await this.desk.tabs[id].count?.();
      button.lastElementChild?.setText(amount ? String(amount) : "");
    }
    if (!this.panel) {
      const el = this.contentEl.createDiv({
        cls: "annals-desk-panel",
        attr: { role: "tabpanel", tabindex: -1 },
      });
      this.panels.set(this.tab, { el, panel: this.addChild(this.desk.tabs[this.tab].create(el)) });
    }
    await this.panel?.refresh(notes);
    return "";
  }
}

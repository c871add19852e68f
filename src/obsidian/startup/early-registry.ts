import type {
  MarkdownPostProcessorContext,
  ObsidianProtocolHandler,
  Plugin,
  ViewCreator,
} from "obsidian";
import { historyLayout, type HistoryBase } from "./history-base";
import {
  addressAction,
  deskView,
  historyView,
  queryLanguage,
  traceView,
  type ViewName,
} from "./names";
import { WaitingView, waitingView } from "./waiting-view";

type SectionProcessor = (el: HTMLElement, section: MarkdownPostProcessorContext) => unknown;
type BlockProcessor = (source: string, ...rest: Parameters<SectionProcessor>) => void;

/**
 * What the app calls on while it restores its layout: views, ribbon icons, rendered notes and
 * addresses. They are registered at load, and each call waits here until the features have said
 * what to do with it.
 */
export class EarlyRegistry {
  readonly views = new Map<ViewName, ViewCreator>();
  readonly sectionProcessors: SectionProcessor[] = [];
  /** What a view's ribbon icon does. */
  readonly openers = new Map<ViewName, () => void>();
  fillBase: ((view: HistoryBase, el: HTMLElement) => void) | undefined;
  drawQuery: BlockProcessor | undefined;
  openAddress: ObsidianProtocolHandler | undefined;
  private waiting: (() => unknown)[] | undefined = [];

  constructor(private readonly plugin: Plugin) {
    for (const name of [deskView, historyView, traceView]) {
      plugin.registerView(
        name.type,
        (leaf) => this.views.get(name)?.(leaf) ?? waitingView(name, leaf),
      );
    }
    // The app keeps an icon's place, and whether it is hidden, by its title.
    for (const [name, title] of [
      [deskView, "Open the auditor's desk"],
      [historyView, "Open history"],
    ] as const) {
      plugin.addRibbonIcon(name.icon, title, () => this.onceOpen(() => this.openers.get(name)?.()));
    }
    plugin.registerBasesView(
      historyView.type,
      historyLayout((...base) => void this.onceOpen(() => this.fillBase?.(...base))),
    );
    plugin.registerMarkdownPostProcessor((el, section) =>
      this.onceOpen(() => Promise.all(this.sectionProcessors.map((draw) => draw(el, section)))),
    );
    plugin.registerMarkdownCodeBlockProcessor(queryLanguage, (...block) =>
      this.onceOpen(() => this.drawQuery?.(...block)),
    );
    plugin.registerObsidianProtocolHandler(addressAction, (parameters) =>
      this.onceOpen(() => this.openAddress?.(parameters)),
    );
  }

  /** Call it when every feature is registered. */
  open(): void {
    const waiting = this.waiting ?? [];
    this.waiting = undefined;
    for (const call of waiting) void Promise.resolve().then(call);
    for (const [{ type }, create] of this.views) {
      for (const { view } of this.plugin.app.workspace.getLeavesOfType(type)) {
        if (view instanceof WaitingView) void view.giveWayTo(create);
      }
    }
  }

  /** A call that waits gives the app no promise: the layout might wait for it, and we for the layout. */
  private onceOpen(call: () => unknown): Promise<unknown> | undefined {
    if (!this.waiting) return Promise.resolve(call());
    this.waiting.push(call);
    return undefined;
  }
}

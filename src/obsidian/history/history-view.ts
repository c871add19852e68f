import type { ViewStateResult, WorkspaceLeaf } from "obsidian";
import { namedView } from "../named-view";
import { historyView } from "../startup/names";
import { HistoryPanel, type HistoryState, type HistorySurroundings } from "./history-panel";

interface Surroundings extends HistorySurroundings {
  /** Keeps the state for a view that is opened later. */
  remember: (state: HistoryState) => void;
}

/** The history of the whole vault, in a tab. */
export class HistoryView extends namedView(historyView) {
  override navigation = true;
  private readonly panel: HistoryPanel;

  constructor(leaf: WorkspaceLeaf, around: Surroundings) {
    super(leaf);
    const save = (): void => void this.app.workspace.requestSaveLayout();
    this.panel = this.addChild(new HistoryPanel(this.app, this.contentEl, around, { save }));
    this.register(() => around.remember(this.panel.state));
  }

  override getState(): HistoryState {
    return this.panel.state;
  }

  override async setState(state: unknown, result: ViewStateResult): Promise<void> {
    this.panel.restore(state);
    await super.setState(state, result);
  }

  override onResize(): void {
    this.panel.resize();
  }
}

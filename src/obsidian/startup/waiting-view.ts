import { ItemView, type ViewCreator, type ViewStateResult, type WorkspaceLeaf } from "obsidian";
import type { ViewName } from "./names";

/** Holds a restored tab's place and state until the real view's code is loaded. */
export abstract class WaitingView extends ItemView {
  private state: Record<string, unknown> = {};

  override getState(): Record<string, unknown> {
    return this.state;
  }

  override setState(state: unknown, result: ViewStateResult): Promise<void> {
    if (typeof state === "object") this.state = { ...state };
    return super.setState(state, result);
  }

  async giveWayTo(create: ViewCreator): Promise<void> {
    const { leaf, state } = this;
    await leaf.open(create(leaf));
    await leaf.setViewState({ ...leaf.getViewState(), state });
  }
}

/** The app asks a view for its name during construction, when no field could hold it yet. */
export function waitingView(name: ViewName, leaf: WorkspaceLeaf): WaitingView {
  return new (class extends WaitingView {
    getViewType(): string {
      return name.type;
    }
    getDisplayText(): string {
      return name.title;
    }
    override getIcon(): string {
      return name.icon;
    }
  })(leaf);
}

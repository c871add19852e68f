import { ItemView, type WorkspaceLeaf } from "obsidian";
import type { ViewName } from "./startup/names";

interface NamedView extends ItemView {
  getViewType(): string;
  getDisplayText(): string;
}

/** A view's base class. The app asks for its name during construction, when no field could hold it yet. */
export function namedView(name: ViewName): new (leaf: WorkspaceLeaf) => NamedView {
  return class extends ItemView {
    getViewType(): string {
      return name.type;
    }

    getDisplayText(): string {
      return name.title;
    }

    override getIcon(): string {
      return name.icon;
    }
  };
}

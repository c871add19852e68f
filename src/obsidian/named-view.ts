import { ItemView } from "obsidian";
import type { ViewName } from "./startup/names";

declare class NamedView extends ItemView {
  getViewType(): string;
  getDisplayText(): string;
}

/** A view's base class. The app asks for its name during construction, when no field could hold it yet. */
export function namedView(name: ViewName): typeof NamedView {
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

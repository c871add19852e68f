import type { ViewStateResult } from "obsidian";
import type { App } from "./app";
import { Component } from "./events";
import { setIcon } from "./icons";
import type { Scope } from "./keymap";
import type { WorkspaceLeaf } from "./workspace";

export class View extends Component {
  app: App;
  scope: Scope | null = null;
  containerEl: HTMLElement = createDiv("workspace-leaf-content");

  constructor(public leaf: WorkspaceLeaf) {
    super();
    this.app = leaf.app;
    // As in the app, this is asked before a subclass has set its fields.
    this.containerEl.dataset.type = this.getViewType();
  }
  getViewType() {
    return "empty";
  }
  getDisplayText() {
    return "";
  }
  getState(): Record<string, unknown> {
    return {};
  }
  async setState(state: unknown, result: ViewStateResult) {
    void [state, result];
  }
  async onOpen() {}
  async onClose() {}
}

export class ItemView extends View {
  #header = this.containerEl.createDiv("view-header");
  titleEl = this.#header.createDiv("view-header-title");
  contentEl: HTMLElement = this.containerEl.createDiv("view-content");

  addAction(icon: string, title: string, onclick: (event: MouseEvent) => unknown): HTMLElement {
    const el = this.#header.createEl("button", { cls: "clickable-icon view-action" });
    setIcon(Object.assign(el, { ariaLabel: title, onclick }), icon);
    return el;
  }
}

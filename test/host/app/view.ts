import { Component } from "./events";
import { setIcon } from "./icons";
import type { Scope } from "./keymap";

export class View extends Component {
  app: any;
  scope: Scope | null = null;
  containerEl = createDiv("workspace-leaf-content");

  constructor(public leaf: any) {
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
  getState(): any {
    return {};
  }
  async setState(..._state: any[]) {
    void _state;
  }
  async onOpen() {}
  async onClose() {}
}

export class ItemView extends View {
  #header = this.containerEl.createDiv("view-header");
  titleEl = this.#header.createDiv("view-header-title");
  contentEl = this.containerEl.createDiv("view-content");

  addAction(icon: string, title: string, onclick: any) {
    const el = this.#header.createEl("button", { cls: "clickable-icon view-action" });
    setIcon(Object.assign(el, { ariaLabel: title, onclick }), icon);
    return el;
  }
}

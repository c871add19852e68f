import type { MenuPositionDef } from "obsidian";
import { Component } from "./events";
import { setIcon } from "./icons";

export class MenuItem {
  el = createDiv({ cls: "menu-item", attr: { role: "menuitem" } });
  #icon = this.el.createDiv("menu-item-icon");
  #title = this.el.createDiv("menu-item-title");

  setTitle(title: string | DocumentFragment) {
    this.#title.setText(title);
    return this;
  }
  setIcon(name: string | null) {
    if (name) setIcon(this.#icon, name);
    else this.#icon.empty();
    return this;
  }
  setChecked(on: boolean | null) {
    return on ? this.setIcon("check") : this;
  }
  setDisabled(off: boolean) {
    this.el.toggleClass("is-disabled", off);
    return this;
  }
  setSection() {
    return this;
  }
  onClick(handler: (event: MouseEvent | KeyboardEvent) => unknown) {
    this.el.onclick = (event) => void handler(event);
    return this;
  }
}

export class Menu extends Component {
  #el = createDiv("menu");

  addItem(configure: (item: MenuItem) => unknown) {
    const item = new MenuItem();
    this.#el.append(item.el);
    configure(item);
    return this;
  }
  addSeparator() {
    this.#el.createDiv("menu-separator");
    return this;
  }
  showAtMouseEvent(event: MouseEvent) {
    return this.showAtPosition(event);
  }
  showAtPosition({ x, y }: MenuPositionDef) {
    document.body.append(this.#el);
    this.#el.style.left = `${Math.min(x, innerWidth - this.#el.offsetWidth)}px`;
    this.#el.style.top = `${Math.min(y, innerHeight - this.#el.offsetHeight)}px`;
    setTimeout(() => addEventListener("click", () => this.hide(), { once: true }));
    return this;
  }
  hide() {
    this.#el.remove();
    return this;
  }
}

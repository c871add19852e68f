import { Component } from "./events";
import { setIcon } from "./icons";

export class MenuItem {
  el = createDiv({ cls: "menu-item", attr: { role: "menuitem" } });
  #icon = this.el.createDiv("menu-item-icon");
  #title = this.el.createDiv("menu-item-title");

  setTitle = (title: string) => (this.#title.setText(title), this);
  setIcon = (name: string) => (setIcon(this.#icon, name), this);
  setChecked = (on: boolean) => (on ? this.setIcon("check") : this);
  setDisabled = (off: boolean) => (this.el.toggleClass("is-disabled", off), this);
  setSection = () => this;
  onClick = (handler: any) => ((this.el.onclick = (event) => void handler(event)), this);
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
  showAtPosition({ x, y }: { x: number; y: number }) {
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

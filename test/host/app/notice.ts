export const notices: string[] = [];

export class Notice {
  containerEl: HTMLElement = document.querySelector(".notice-container")!.createDiv("notice");
  messageEl: HTMLElement = this.containerEl.createDiv("notice-message");

  constructor(message: string | DocumentFragment, duration = 5000) {
    this.setMessage(message);
    this.containerEl.onclick = () => this.hide();
    if (duration) setTimeout(() => this.hide(), duration);
  }
  setMessage(message: string | DocumentFragment) {
    this.messageEl.replaceChildren(message);
    notices.push(this.messageEl.textContent);
    return this;
  }
  hide() {
    this.containerEl.remove();
  }
}

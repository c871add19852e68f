import { ButtonComponent, DropdownComponent, Setting, TextComponent, type Modal } from "obsidian";
import { messageOf } from "../wording/phrases";

/** The app leaves a plugin's dialogs open when the plugin is turned off. */
export function dialogOpener(unloaded: AbortSignal): (dialog: Modal) => void {
  return (dialog) => {
    if (unloaded.aborted) return;
    const close = (): void => dialog.close();
    unloaded.addEventListener("abort", close);
    dialog.setCloseCallback(() => unloaded.removeEventListener("abort", close));
    dialog.modalEl.addClass("annals-dialog");
    dialog.containerEl.addClass("annals-dialog-container");
    dialog.open();
  };
}

/** Each option is a value and its text. */
export function addMenu(
  parent: HTMLElement,
  name: string,
  options: [string, string][],
): DropdownComponent {
  const menu = new DropdownComponent(new Setting(parent).setName(name).controlEl);
  menu.selectEl.setAttr("aria-label", name);
  for (const [value, text] of options) menu.addOption(value, text);
  return menu;
}

export function addField(parent: HTMLElement, name: string, description: string): TextComponent {
  const field = new TextComponent(new Setting(parent).setName(name).setDesc(description).controlEl);
  field.inputEl.setAttr("aria-label", name);
  return field;
}

/** A dialog's buttons, and above them a line that says how the last one went. */
export class DialogFooter {
  private readonly messageEl: HTMLElement;
  private readonly buttonsEl: HTMLElement;
  private busy = false;

  constructor(parent: HTMLElement) {
    this.messageEl = parent.createDiv({ cls: "annals-message", attr: { role: "status" } });
    this.buttonsEl = parent.createDiv("modal-button-container");
  }

  /** One action runs at a time. If it fails, the dialog stays as it is and shows why. */
  add(label: string, action: () => unknown): ButtonComponent {
    return new ButtonComponent(this.buttonsEl).setButtonText(label).onClick(() => this.run(action));
  }

  runOnEnter(field: HTMLInputElement, action: () => unknown): void {
    field.addEventListener("keydown", ({ key, isComposing }) => {
      if (key === "Enter" && !isComposing) void this.run(action);
    });
  }

  /** A button that works even while another's action runs. */
  addClose(label: string, dialog: Modal): ButtonComponent {
    return new ButtonComponent(this.buttonsEl).setButtonText(label).onClick(() => dialog.close());
  }

  say(text: string, tone: "plain" | "good" | "warning" | "problem" = "plain"): void {
    this.messageEl.setText(text);
    this.messageEl.dataset.tone = tone;
  }

  async run(action: () => unknown): Promise<void> {
    if (this.busy) return;
    this.busy = true;
    try {
      await action();
    } catch (error) {
      this.say(messageOf(error), "problem");
    } finally {
      this.busy = false;
    }
  }
}

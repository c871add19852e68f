import { ConfirmationModal, type App } from "obsidian";
import type { Context } from "../context";

type Surroundings = Pick<Context, "app" | "guards" | "device" | "show">;

/** Before a write to an audit's file: asks once for a folder that a link brings into the vault. */
export async function askIfLinked(around: Surroundings, path: string): Promise<void> {
  const { app, guards, device, show } = around;
  const folder = await guards.unallowedFolderOf(path);
  if (folder === undefined) return;
  const isAllowed = await new Promise<boolean>((answer) =>
    show(new LinkedFolderDialog(app, path, folder, answer)),
  );
  if (!isAllowed)
    throw new Error(`Nothing was written, as ${folder} is not allowed. Try again to allow it.`);
  device.linkedFolders = [...device.linkedFolders, folder];
}

class LinkedFolderDialog extends ConfirmationModal {
  constructor(
    app: App,
    path: string,
    folder: string,
    private readonly answer: (isAllowed: boolean) => void,
  ) {
    super(app);
    this.setTitle("Write outside the vault?");
    this.contentEl.createEl("p", { text: `Through a link, “${path}” leads to:` });
    this.contentEl.createEl("p").createEl("code", { text: folder });
    this.contentEl.createEl("p", {
      text: "If you made that link, you can allow the plugin to change and add files there. This holds on this device, until you take it back in the settings.",
    });
    this.addButton((button) => button.setButtonText("Allow").onClick(() => answer(true)));
    // It opens amid typing, where the next key must not allow anything.
    this.addButton((button) => button.setButtonText("Cancel").setCancel().setInitialFocus());
  }

  override onClose(): void {
    super.onClose();
    this.answer(false);
  }
}

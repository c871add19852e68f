import { Modal, type App } from "obsidian";
import type { NarrativeChange } from "../../notes/narrate";
import type { RootNote } from "../../sync/pending";
import type { TreeNode } from "../../tasks/forest";
import { DialogFooter } from "../dialogs";
import type { Draft } from "../drafts";
import { drawTree } from "./tree-view";

export interface NarrativeForm {
  title: string;
  narrative: RootNote["root"];
  tree: TreeNode[];
  author: string | undefined;
  draft: Draft<string>;
  /** The tree as it is now, if it has changed in substance since it was last given. */
  changedTree: () => Promise<TreeNode[] | undefined>;
  save: (change: NarrativeChange) => Promise<void>;
}

const guidance = {
  pending: "What happened, and what should the next person know?",
  draft: "A model wrote this. Check it against the tree, and correct it before you save.",
  written: "If you replace this narrative, the note keeps the earlier text.",
  stale: "The tree has changed since this was written. Revise it, or confirm that it still holds.",
};

export class NarrativeDialog extends Modal {
  constructor(
    app: App,
    private readonly form: NarrativeForm,
  ) {
    super(app);
  }

  override onOpen(): void {
    const { title, narrative, tree, draft, author } = this.form;
    this.setTitle(title);
    this.modalEl.addClass("annals-narrative-dialog");
    const columns = this.contentEl.createDiv("annals-narrative-columns");
    const label = columns.createEl("label", { cls: "annals-narrative-text" });
    label.createSpan({ cls: "annals-muted", text: guidance[narrative.state] });
    const field = label.createEl("textarea", { attr: { "aria-label": "Narrative" } });
    const treeEl = columns.createDiv({
      cls: "annals-tree",
      attr: { tabindex: 0, role: "region", "aria-label": "The task and its subtasks" },
    });
    drawTree(treeEl, tree);

    const footer = new DialogFooter(this.contentEl);
    const finish = async (change: NarrativeChange): Promise<void> => {
      const changed = await this.form.changedTree();
      if (changed) {
        drawTree(treeEl, changed);
        throw new Error("The tree changed while this was open. Look it over, then try again.");
      }
      await this.form.save(change);
      // Words typed during the save, or left unsaved by another button, stay a draft.
      if (change.kind === "write" && field.value === change.text) draft.clear();
      this.close();
    };
    const write = (): Promise<void> =>
      finish({ kind: "write", text: field.value, origin: "typed", by: author });
    footer.add("Save narrative", write).setCta();
    if (narrative.state === "stale") {
      footer.add("Still accurate", () => finish({ kind: "still-accurate" }));
    } else if (narrative.state === "pending" && !narrative.notNeeded) {
      footer.add("Needs no narrative", () => finish({ kind: "not-needed" }));
    }
    footer.addClose("Close", this);
    this.scope.register(["Mod"], "Enter", () => {
      void footer.run(write);
      return false;
    });

    this.keepDraft(field, label, footer);
    field.focus();
  }

  private keepDraft(field: HTMLTextAreaElement, parent: HTMLElement, footer: DialogFooter): void {
    const { draft, narrative } = this.form;
    field.value = draft.load() ?? narrative.text;
    field.addEventListener("input", () => {
      if (field.value === narrative.text) draft.clear();
      else draft.save(field.value);
      footer.say("");
    });
    if (field.value === narrative.text) return;
    footer.say("This is your unsaved text from last time.");
    if (!narrative.text) return;
    const saved = parent.createEl("details", { cls: "annals-muted annals-narrative-saved" });
    saved.createEl("summary", { text: "The narrative in the note" });
    saved.createDiv({ text: narrative.text });
  }
}

import { Component, Platform, type ButtonComponent } from "obsidian";
import type { NarrativeChange } from "../../notes/narrate";
import { clip, messageOf } from "../../wording/phrases";
import { DialogFooter } from "../dialogs";
import { gestureSpent, repeatsGesture } from "../gestures";
import { drawEvidence } from "./evidence-view";
import type { NarrativeForm, RootState, Undo } from "./narrative-form";
import type { Rendering } from "./rendering";

export interface EditorPlace {
  saveLabel: string;
  rendering: Rendering;
  /** The narrative is settled, one way or another. */
  onDone: (change: NarrativeChange, undo: Undo) => unknown;
  /** Takes the keyboard while a change is saved, until the function that it gives is called. */
  holdKeys?: () => () => void;
}

/** A root's text box with its evidence, for the dialog and the desk alike. */
export class NarrativeEditor extends Component {
  readonly footer: DialogFooter;
  private readonly guidanceEl: HTMLElement;
  private readonly field: HTMLTextAreaElement;
  private readonly notedEl: HTMLElement;
  private readonly evidenceEl: HTMLElement;
  private readonly buttons: Record<"save" | "draft" | "notNeeded", ButtonComponent>;
  private state: RootState;
  /** A change that was drawn while the writer may not have been looking. */
  private news: string | undefined;
  private drafting: AbortController | undefined;

  constructor(
    parent: HTMLElement,
    private readonly form: NarrativeForm,
    private readonly place: EditorPlace,
  ) {
    super();
    this.state = form.opened;
    const columns = parent
      .createDiv("annals-narrative-frame")
      .createDiv("annals-narrative-columns");
    const writing = columns.createDiv("annals-narrative-text");
    this.guidanceEl = writing.createDiv("annals-muted");
    this.field = writing.createEl("textarea", { attr: { "aria-label": "Narrative" } });
    this.notedEl = writing.createDiv("annals-muted annals-narrative-noted");
    this.footer = new DialogFooter(writing);
    this.evidenceEl = columns.createDiv({
      cls: "annals-evidence",
      attr: { tabindex: 0, role: "region", "aria-label": "Evidence" },
    });
    this.buttons = {
      save: this.footer.add("", () => this.finish(this.intent())).setCta(),
      // It is not one of the footer's actions, which would hold up saving until the model answers.
      draft: this.footer.add("", () =>
        this.drafting ? this.drafting.abort() : void this.askForDraft(),
      ),
      notNeeded: this.footer.add("Needs no narrative", () => this.finish({ kind: "not-needed" })),
    };
    this.field.addEventListener("input", () => this.keepTyped());
    // The same root may be open elsewhere too.
    this.field.addEventListener("focus", () => this.showText());

    if (!form.unsaved.load()?.trim()) form.unsaved.clear();
    this.show(this.state);
    if (form.unsaved.load() !== undefined && this.isEdited)
      this.footer.say("This is your unsaved text from last time.");
  }

  get isEdited(): boolean {
    return this.field.value.trim() !== this.state.narrative.text;
  }

  /** On a phone the keyboard would cover the evidence before it has been read. */
  focus(): void {
    if (!Platform.isPhone) this.field.focus();
  }

  /** Adds text as if it were typed at the end. */
  append(text: string): void {
    this.field.value += text;
    this.keepTyped();
  }

  /** What the first button does. A key that is held down or pressed twice must not settle the next root. */
  submit(event: KeyboardEvent): false {
    if (!repeatsGesture(event) && !event.repeat)
      void this.footer.run(() => this.finish(this.intent()));
    return false;
  }

  /** Takes in what has changed in the notes. Unsaved text stays. */
  async refresh(): Promise<void> {
    const now = await this.form.reload();
    const { fingerprint, narrative } = this.state;
    if (outlineOf(now) === outlineOf(this.state)) return;
    if (now.fingerprint !== fingerprint) this.news = "The tree changed";
    else if (now.narrative.text !== narrative.text) this.news = "The narrative in the note changed";
    this.show(now);
  }

  private intent(): NarrativeChange {
    const { state } = this.state.narrative;
    const by = this.form.author();
    if (!this.isEdited && state === "draft") return { kind: "accept", by };
    if (!this.isEdited && state === "stale") return { kind: "still-accurate" };
    return { kind: "write", text: this.field.value, origin: "typed", by };
  }

  private finish(change: NarrativeChange): Promise<void> {
    const release = this.place.holdKeys?.();
    return this.settle(change).finally(release);
  }

  private async settle(change: NarrativeChange): Promise<void> {
    await this.refresh();
    const { news } = this;
    this.news = undefined;
    if (news) {
      gestureSpent();
      throw new Error(`${news} while this was open. Look it over, then try again.`);
    }
    const undo = await this.form.save(change);
    // Words typed during the save, or left unsaved by another button, are kept.
    const saved = change.kind === "write" ? change.text : this.state.narrative.text;
    if (this.form.unsaved.load()?.trim() === saved.trim()) this.form.unsaved.clear();
    gestureSpent();
    await this.place.onDone(change, undo);
  }

  private async askForDraft(): Promise<void> {
    const { footer, form } = this;
    const { signal } = (this.drafting = new AbortController());
    this.showChoices();
    footer.say("The model is writing…");
    this.focus();
    try {
      await form.draft?.(this.state.narrative.state === "draft", signal);
      await this.refresh();
      this.news = undefined;
      footer.say(this.isEdited ? "Your text is as you left it. The draft stands below it." : "");
    } catch (error) {
      if (signal.aborted) footer.say("The draft was cancelled.");
      else if (this.field.isConnected) footer.say(messageOf(error), "problem");
      else
        form.tell(`No draft of "${clip(this.state.evidence.top.title, 60)}". ${messageOf(error)}`);
    } finally {
      this.drafting = undefined;
      this.showChoices();
    }
  }

  private keepTyped(): void {
    if (this.field.value === this.state.narrative.text) this.form.unsaved.clear();
    else this.form.unsaved.save(this.field.value);
    this.footer.say("");
    this.showChoices();
  }

  private show(state: RootState): void {
    const { rendering } = this.place;
    const { narrative, evidence } = (this.state = state);
    this.guidanceEl.setText(guidanceFor(state));
    for (const text of narrative.draft?.remarks ?? [])
      this.guidanceEl.createDiv({ cls: "annals-narrative-remark", text });
    drawEvidence(this.evidenceEl, evidence, {
      link: rendering.link,
      diff: rendering.diff,
      markdown: (el, markdown) => rendering.markdown(el, markdown, this),
    });
    this.showText();

    this.notedEl.empty();
    if (!this.isEdited || !narrative.text) return;
    const noted = this.notedEl.createEl("details", { attr: { open: "" } });
    noted.createEl("summary", {
      text: `The ${narrative.draft ? "draft" : "narrative"} in the note`,
    });
    noted.createDiv({ text: narrative.text });
  }

  private showText(): void {
    const { text: noted, unsure = "" } = this.state.narrative;
    const text = this.form.unsaved.load() ?? `${noted}\n\n${unsure}`.trim();
    if (this.field.value !== text) this.field.value = text;
    this.showChoices();
  }

  private showChoices(): void {
    const { state, notNeeded } = this.state.narrative;
    const { save, draft } = this.buttons;
    const labels: Record<string, string> = { accept: "Accept", "still-accurate": "Still accurate" };
    save.setButtonText(labels[this.intent().kind] ?? this.place.saveLabel);
    draft.setButtonText(
      this.drafting ? "Cancel the draft" : state === "draft" ? "Draft again" : "Draft",
    );
    draft.buttonEl.toggle(
      this.drafting !== undefined ||
        (this.form.draft !== undefined && ["pending", "draft"].includes(state)),
    );
    this.buttons.notNeeded.buttonEl.toggle(state === "pending" && !notNeeded);
  }
}

function outlineOf({ fingerprint, narrative, evidence }: RootState): string {
  return JSON.stringify([fingerprint, narrative, evidence.tree.map(({ path }) => path)]);
}

function guidanceFor({ narrative: { state, draft }, evidence }: RootState): string {
  const outdated = evidence.changes.length > 0 ? " The tree has changed since." : "";
  return {
    pending: "What happened, and what should the next person know?",
    draft: `A model wrote this (${draft?.model ?? "unnamed"}).${outdated} Check it against the evidence, then correct or accept it.`,
    written: "If you replace this narrative, the note keeps the earlier text.",
    stale:
      "The tree has changed since this was written. Revise it, or confirm that it still holds.",
  }[state];
}

import { ButtonComponent, Modal, type App } from "obsidian";
import { DialogFooter } from "../dialogs";
import { drawReport } from "./report-view";
import { describeStatus, headlineOf, isGuest, type SourceStatus, type SyncStatus } from "./status";

export interface StatusActions {
  status: () => SyncStatus;
  /** Gives the function that stops listening. */
  onChange: (redraw: () => void) => () => void;
  syncNow: () => void;
  stop: () => void;
  open: (path: string) => void;
  editSource: (name: string) => void;
  confirmSameSource: (name: string) => void;
  setBrowseOnly: (on: boolean) => void;
}

export class StatusDialog extends Modal {
  private stopListening: (() => void) | undefined;
  private drawn = "";

  constructor(
    app: App,
    private readonly actions: StatusActions,
  ) {
    super(app);
  }

  override onOpen(): void {
    const { actions } = this;
    this.setTitle("Sync status");
    const body = this.contentEl.createDiv("annals-sources");
    const footer = new DialogFooter(this.contentEl);
    const sync = footer.add("Sync now", actions.syncNow);
    const stop = footer.add("Stop", actions.stop);
    const browse = footer.add("", () => actions.setBrowseOnly(!actions.status().browseOnly));
    const redraw = (): void => {
      const status = actions.status();
      sync.setDisabled(status.sources.length === 0);
      sync.setButtonText(status.sources.some((one) => one.isStopped) ? "Resume" : "Sync now");
      sync.buttonEl.toggleClass("mod-cta", !isGuest(status));
      browse.buttonEl.toggleClass("mod-cta", isGuest(status));
      stop.buttonEl.toggle(status.sources.some((one) => one.progress));
      browse.setButtonText(
        status.browseOnly ? "Sync on this device" : "Browse only on this device",
      );
      this.draw(body, status);
    };
    this.stopListening = actions.onChange(redraw);
    redraw();
  }

  override onClose(): void {
    this.stopListening?.();
  }

  private draw(body: HTMLElement, status: SyncStatus): void {
    const now = Date.now();
    const { detail, isProblem } = headlineOf(status, now);
    // Drawing the same again would take the focus from a link or a button.
    const wanted = JSON.stringify([detail, status.sources.map(({ report }) => report?.counts)]);
    if (wanted === this.drawn) return;
    this.drawn = wanted;
    body.empty();
    if (status.sources.length === 0) {
      body.createEl("p", { cls: isProblem ? "annals-problem" : "", text: detail });
    }
    for (const source of status.sources) this.drawSource(body.createEl("section"), source, now);
  }

  private drawSource(section: HTMLElement, source: SourceStatus, now: number): void {
    const { actions } = this;
    const { name, failure, report } = source;
    section.createDiv({ cls: "annals-source-name", text: name });
    section.createEl("p", {
      cls: failure && !failure.isGuest ? "annals-problem" : "annals-muted",
      text: describeStatus(source, now),
    });
    if (failure) {
      const remedies = section.createDiv("annals-remedies");
      const offer = (label: string, remedy: (name: string) => void): ButtonComponent =>
        new ButtonComponent(remedies).setButtonText(label).onClick(() => remedy(name));
      offer("Edit source", actions.editSource);
      if (failure.unfamiliar) offer("It is the same tracker", actions.confirmSameSource);
    } else if (report) {
      drawReport(section, report, (path) => {
        this.close();
        actions.open(path);
      });
    }
  }
}

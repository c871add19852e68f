import { Modal, type App } from "obsidian";
import type { SyncReport } from "../../sync/report";
import { messageOf } from "../../wording/phrases";
import { DialogFooter } from "../dialogs";
import { drawReport } from "./report-view";

export interface Preview {
  title: string;
  about: string;
  action: string;
  sources: string[];
  preview: (source: string, signal: AbortSignal) => Promise<SyncReport>;
  proceed: () => void;
  open: (path: string) => void;
}

export class PreviewDialog extends Modal {
  private readonly closed = new AbortController();

  constructor(
    app: App,
    private readonly data: Preview,
  ) {
    super(app);
  }

  override onOpen(): void {
    this.setTitle(this.data.title);
    this.contentEl.createDiv({
      cls: "annals-muted",
      text: `${this.data.about} Nothing has been written.`,
    });
    const body = this.contentEl.createDiv("annals-sources");
    for (const source of this.data.sources) void this.draw(body.createEl("section"), source);
    const footer = new DialogFooter(this.contentEl);
    footer
      .add(this.data.action, () => {
        this.close();
        this.data.proceed();
      })
      .setCta();
    footer.addClose("Close", this);
  }

  override onClose(): void {
    this.closed.abort();
  }

  private async draw(section: HTMLElement, source: string): Promise<void> {
    section.createDiv({ cls: "annals-source-name", text: source });
    const waiting = section.createEl("p", { cls: "annals-muted", text: "Reading…" });
    try {
      drawReport(section, await this.data.preview(source, this.closed.signal), (path) => {
        this.close();
        this.data.open(path);
      });
    } catch (error) {
      section.createEl("p", { cls: "annals-problem", text: messageOf(error) });
    }
    waiting.remove();
  }
}

import { Component, DropdownComponent } from "obsidian";
import { readProperties } from "../../markdown/properties";
import type { Rendering } from "../narrative/rendering";
import { StatusLine } from "../status-line";
import { drawBar, drawEmpty, Panel } from "./panel";

export interface SweepActions {
  rendering: Rendering;
  /** Newest first. */
  reports: () => Promise<{ path: string; name: string }[]>;
  read: (path: string) => Promise<string>;
  /** When sweeps run by themselves, as a sentence. */
  schedule: () => string;
  sweep: () => Promise<{ message: string }>;
}

/** Shows reports as they stand in the vault, so a device that never sweeps has them too. */
export class SweepsPanel extends Panel {
  private readonly scheduleEl: HTMLElement;
  private readonly status: StatusLine;
  private readonly reportEl: HTMLElement;
  private chosen: string | undefined;
  private shown: Component | undefined;

  constructor(
    el: HTMLElement,
    private readonly actions: SweepActions,
  ) {
    super();
    const { bar, remark } = drawBar(el);
    this.scheduleEl = remark;
    this.status = new StatusLine(el);
    this.status.button(bar, "Sweep now", () => this.sweep()).setCta();
    this.reportEl = el.createDiv("annals-sweep-report");
  }

  async refresh(): Promise<void> {
    const { reportEl, actions } = this;
    this.scheduleEl.setText(actions.schedule());
    const reports = await actions.reports();
    const report = reports.find(({ path }) => path === this.chosen) ?? reports[0];
    const text = report ? await actions.read(report.path) : "";
    if (!this.isNew([reports, report, text])) return;
    if (this.shown) this.removeChild(this.shown);
    this.shown = this.addChild(new Component());
    reportEl.empty();
    if (!report) {
      drawEmpty(
        reportEl,
        "No sweep has run yet. A sweep looks for patterns in recent work, and needs no model.",
      );
      return;
    }
    const bar = reportEl.createDiv("annals-desk-bar");
    const choice = new DropdownComponent(bar);
    for (const { path, name } of reports) choice.addOption(path, name);
    choice.selectEl.setAttr("aria-label", "Report");
    choice.setValue(report.path).onChange(async (path) => {
      this.chosen = path;
      await this.status.report(() => this.refresh());
      reportEl.querySelector("select")?.focus();
    });
    actions.rendering.link(bar, "Open as a note", report.path);
    actions.rendering.markdown(reportEl, text.slice(readProperties(text).bodyFrom), this.shown);
  }

  private async sweep(): Promise<string> {
    this.status.say("Sweeping…");
    const { message } = await this.actions.sweep();
    this.chosen = undefined;
    await this.refresh();
    return message;
  }
}

import type { Triage } from "../../app/desk";
import { annalsIdOf } from "../../tasks/identity";
import type { TaskNote } from "../../vault/catalog";
import { drawMuted } from "../elements";
import type { Rendering } from "../narrative/rendering";
import { drawPaged } from "../narrative/rows";
import { StatusLine } from "../status-line";
import { drawBar, drawEmpty, drawEntry, noNotesYet, Panel } from "./panel";

export interface TriageActions {
  rendering: Rendering;
  triage: () => Promise<Triage>;
  reflect: (note: TaskNote | undefined) => void;
}

export class TriagePanel extends Panel {
  constructor(
    private readonly el: HTMLElement,
    private readonly actions: TriageActions,
  ) {
    super();
  }

  async refresh(): Promise<void> {
    const { el, actions } = this;
    const { items, model, warnings } = await actions.triage();
    const hasTasks = model.notes.length > 0;
    if (!this.isNew([items, hasTasks, warnings])) return;
    el.empty();
    drawBar(el, "What needs a look, the most pressing first.");
    for (const warning of warnings) drawMuted(el.createDiv(), warning);
    const status = new StatusLine(el);
    if (items.length === 0) drawEmpty(el, hasTasks ? "Nothing needs a look." : noNotesYet);
    drawPaged(el, items, ({ id, title, path, project, reasons }, row) => {
      const { bar, about } = drawEntry(row, actions.rendering, title, path);
      drawMuted(about, project);
      for (const { why } of reasons) about.createDiv({ text: why });
      status.button(bar, "Reflect", () =>
        actions.reflect(model.notes.find((task) => annalsIdOf(task.source, task.id) === id)),
      );
    });
  }
}

import { triage } from "../../oversight/triage";
import type { TaskNote } from "../../sync/catalog/catalog";
import { annalsIdOf } from "../../tasks/identity";
import { drawMuted } from "../elements";
import type { Rendering } from "../narrative/rendering";
import { drawPaged } from "../narrative/rows";
import { StatusLine } from "../status-line";
import { drawBar, drawEmpty, drawEntry, noNotesYet, Panel } from "./panel";

export interface TriageActions {
  rendering: Rendering;
  now: () => number;
  withOpenWork: (notes: readonly TaskNote[]) => TaskNote[];
  reflect: (note: TaskNote | undefined) => void;
}

export class TriagePanel extends Panel {
  constructor(
    private readonly el: HTMLElement,
    private readonly actions: TriageActions,
  ) {
    super();
  }

  refresh(notes: readonly TaskNote[]): void {
    const { el, actions } = this;
    const tasks = actions.withOpenWork(notes);
    const items = triage(tasks, actions.now());
    if (!this.isNew([items, notes.length > 0])) return;
    el.empty();
    drawBar(
      el,
      "What needs a look, the most pressing first. It includes the open work that this device has read.",
    );
    const status = new StatusLine(el);
    if (items.length === 0) drawEmpty(el, notes.length > 0 ? "Nothing needs a look." : noNotesYet);
    drawPaged(el, items, ({ id, title, path, project, reasons }, row) => {
      const { bar, about } = drawEntry(row, actions.rendering, title, path);
      drawMuted(about, project);
      for (const { why } of reasons) about.createDiv({ text: why });
      status.button(bar, "Reflect", () =>
        actions.reflect(tasks.find((task) => annalsIdOf(task.source, task.id) === id)),
      );
    });
  }
}

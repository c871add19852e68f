import type { AllWork } from "../../app/open-work";
import type { Alert } from "../../oversight/alerts";
import { annalsIdOf } from "../../tasks/identity";
import type { TaskNote } from "../../vault/catalog";
import { spoken } from "../../wording/phrases";
import { drawMuted } from "../elements";
import { gestureSpent } from "../gestures";
import { shownTime } from "../narrative/evidence-view";
import { drawFinding } from "../narrative/finding-view";
import type { Rendering } from "../narrative/rendering";
import { drawPaged } from "../narrative/rows";
import { StatusLine } from "../status-line";
import { drawBar, drawEmpty, drawEntry, Panel } from "./panel";

export interface AlertActions {
  rendering: Rendering;
  list: () => Alert[];
  /** Why some alerts may be missing. */
  problems: () => string[];
  setDismissed: (alerts: readonly Alert[], isDismissed: boolean) => void;
  allWork: () => Promise<AllWork>;
  reflect: (task: TaskNote | undefined, alert: Alert) => void;
}

export class AlertsPanel extends Panel {
  private byId = new Map<string, TaskNote>();
  /** Each dismissal, the latest last. */
  private readonly dismissed: (readonly Alert[])[] = [];

  constructor(
    private readonly el: HTMLElement,
    private readonly actions: AlertActions,
  ) {
    super();
  }

  async refresh(): Promise<void> {
    const { model } = await this.actions.allWork();
    this.byId = new Map(model.notes.map((note) => [annalsIdOf(note.source, note.id), note]));
    this.draw();
  }

  private draw(): void {
    const { el, actions } = this;
    const noteOf = ({ taskId = "" }: Alert): TaskNote | undefined => this.byId.get(taskId);
    const [alerts, problems] = [actions.list(), actions.problems()];
    const paths = alerts.map((alert) => noteOf(alert)?.path);
    if (!this.isNew([alerts, problems, paths, this.dismissed.length])) return;

    el.empty();
    const { bar } = drawBar(
      el,
      "Work that was sent back. Dismissing an alert tells the source nothing.",
    );
    const status = new StatusLine(el);
    status.say(problems.join(" "), "problem");
    if (this.dismissed.length > 0) status.button(bar, "Undo", () => this.undo());
    if (alerts.length > 1) status.button(bar, "Dismiss all", () => this.dismiss(alerts, 0));
    if (alerts.length === 0) drawEmpty(el, "No alerts.");
    drawPaged(el, alerts, (alert, row) => {
      const { title, project, at, findings } = alert;
      const { bar, about } = drawEntry(row, actions.rendering, title, noteOf(alert)?.path);
      const now = alert.status && `now ${spoken(alert.status)}`;
      drawMuted(about, project ?? alert.source, at && shownTime(actions.rendering.zone(), at), now);
      about.createDiv({ cls: "annals-alert-text", text: alert.text });
      for (const finding of findings) drawFinding(about, finding);
      const buttons = bar.createDiv("annals-desk-bar");
      status.button(buttons, "Reflect", () => actions.reflect(noteOf(alert), alert));
      status.button(buttons, "Dismiss", () => this.dismiss([alert], alerts.indexOf(alert)));
    });
  }

  override undo(): boolean {
    const last = this.dismissed.pop();
    if (!last) return false;
    this.actions.setDismissed(last, false);
    this.draw();
    this.el.focus();
    gestureSpent();
    return true;
  }

  /** The focus goes on to the next alert's Dismiss. */
  private dismiss(alerts: readonly Alert[], place: number): void {
    this.actions.setDismissed(alerts, true);
    this.dismissed.push(alerts);
    this.draw();
    const buttons = this.el.findAll("li button:last-child");
    (buttons[place] ?? buttons.at(-1) ?? this.el).focus();
    gestureSpent();
  }
}

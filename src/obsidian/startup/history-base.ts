import { BasesView, type BasesViewRegistration, type QueryController } from "obsidian";
import { historyView } from "./names";

/** A Base's layout may be restored before the features are there, so they fill it in later. */
export class HistoryBase extends BasesView {
  readonly type = historyView.type;
  /** Undefined until the app has run the Base's query. */
  basePaths: ReadonlySet<string> | undefined;
  onBasePaths: (() => void) | undefined;

  constructor(controller: QueryController, fill: (view: HistoryBase) => void) {
    super(controller);
    fill(this);
  }

  get takesSubtasks(): boolean {
    return this.config.get("subtasks") === true;
  }

  onDataUpdated(): void {
    this.basePaths = new Set(this.data.data.map(({ file }) => file.path));
    this.onBasePaths?.();
  }
}

export function historyLayout(
  fill: (view: HistoryBase, el: HTMLElement) => void,
): BasesViewRegistration {
  return {
    name: historyView.title,
    icon: historyView.icon,
    factory: (controller, el) => new HistoryBase(controller, (view) => fill(view, el)),
    options: () => [{ type: "toggle", key: "subtasks", displayName: "A subtask brings its root" }],
  };
}

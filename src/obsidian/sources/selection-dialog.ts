import { Modal, Setting, type App, type ButtonComponent, type DropdownComponent } from "obsidian";
import type { Selection } from "../../sync/connection";
import { describeLoneBoxes, type SyncReport } from "../../sync/report";
import { sinceSchema } from "../../sync/settings";
import { count, messageOf } from "../../wording/phrases";
import { addField, addMenu, DialogFooter } from "../dialogs";

const wishExample = "#work, Projects";

export interface SelectionForm {
  title: string;
  folder: string;
  selection: Selection;
  hasLoneBoxes: boolean;
  preview: (selection: Selection, signal: AbortSignal) => Promise<SyncReport>;
  start: (selection: Selection) => void;
  editSource: () => void;
}

/** Says how many notes will come, and lets the user narrow them down first. */
export class SelectionDialog extends Modal {
  /** Not `selection`: the app keeps the text selection of a dialog under that name. */
  private readonly chosen: Selection;
  private counting = new AbortController();

  constructor(
    app: App,
    private readonly form: SelectionForm,
  ) {
    super(app);
    this.chosen = { ...form.selection };
  }

  override onOpen(): void {
    const { contentEl, chosen: selection } = this;
    this.setTitle(this.form.title);
    const summary = contentEl.createEl("p", { cls: "annals-forecast", attr: { role: "status" } });
    const choose = (change: Selection): void => {
      Object.assign(selection, change);
      void this.recount({ summary, projects, footer, start, edit });
    };

    const day = addField(
      contentEl,
      "Start date",
      "Leave out work that was completed before this day.",
    );
    day.inputEl.type = "date";
    day.setValue(selection.since?.slice(0, 10) ?? "");
    day.onChange((typed) => choose({ since: sinceSchema.safeParse(typed).data }));
    const projects = addMenu(contentEl, "Project", []);
    projects.onChange((project) => choose({ project: project || undefined }));
    this.listProjects(projects, []);
    new Setting(contentEl)
      .setName("Open and cancelled work too")
      .addToggle((toggle) =>
        toggle.setValue(selection.all ?? false).onChange((on) => choose({ all: on || undefined })),
      );
    if (this.form.hasLoneBoxes) addLoneBoxes(contentEl, selection, choose);

    const footer = new DialogFooter(contentEl);
    const start = footer.add("Start syncing", () => {
      this.form.start(selection);
      this.close();
    });
    start.setCta();
    const edit = footer.add("Edit source", () => {
      this.close();
      this.form.editSource();
    }).buttonEl;
    footer.addClose("Not now", this);
    choose({});
  }

  override onClose(): void {
    this.counting.abort();
  }

  private async recount(parts: {
    summary: HTMLElement;
    projects: DropdownComponent;
    footer: DialogFooter;
    start: ButtonComponent;
    edit: HTMLElement;
  }): Promise<void> {
    const { summary, projects, footer, start, edit } = parts;
    this.counting.abort();
    const { signal } = (this.counting = new AbortController());
    summary.setText("Counting…");
    start.setDisabled(true);
    edit.hide();
    try {
      const report = await this.form.preview({ ...this.chosen }, signal);
      if (signal.aborted) return;
      summary.setText(
        [forecast(report, this.form.folder), ...describeLoneBoxes(report, "")].join(" "),
      );
      const warnings = [report.incomplete, ...report.warnings.slice(0, 3)];
      footer.say(warnings.filter(Boolean).join(" "), "warning");
      this.listProjects(projects, report.projects);
      start.setDisabled(false);
    } catch (error) {
      if (signal.aborted) return;
      summary.setText("The source cannot be read, so nothing is synced yet.");
      footer.say(messageOf(error), "problem");
      edit.show();
      edit.focus();
    }
  }

  private listProjects(list: DropdownComponent, projects: string[]): void {
    const { project = "" } = this.chosen;
    list.selectEl.empty();
    for (const name of new Set(["", ...projects, project])) {
      list.addOption(name, name || "All projects");
    }
    list.setValue(project);
  }
}

function addLoneBoxes(
  parent: HTMLElement,
  { lone }: Selection,
  choose: (change: Selection) => void,
): void {
  let [isOn, wishes] = [Boolean(lone), Array.isArray(lone) ? lone : []];
  const change = (): void => {
    field.setDisabled(!isOn);
    choose({ lone: isOn ? (wishes.length > 0 ? wishes : true) : undefined });
  };
  new Setting(parent).setName("Boxes with no subtasks too").addToggle((toggle) =>
    toggle.setValue(isOn).onChange((on) => {
      isOn = on;
      change();
    }),
  );
  const field = addField(
    parent,
    "Only those with a tag or in a folder",
    "Optional. Put commas between several.",
  )
    .setPlaceholder(wishExample)
    .setValue(wishes.join(", "))
    .setDisabled(!isOn)
    .onChange((typed) => {
      wishes = typed.split(",").flatMap((wish) => wish.trim() || []);
      change();
    });
}

function forecast({ counts, selected }: SyncReport, folder: string): string {
  if (counts.created === 0) return "No new notes for now. They will come as work is completed.";
  const place = folder ? `“${folder}”` : "the vault";
  return `${count(counts.created, "note")} will be created in ${place}: ${count(selected.roots, "top-level task")}, with subtasks and linked tasks.`;
}

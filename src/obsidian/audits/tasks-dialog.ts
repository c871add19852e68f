import { Modal, type App, type TFile } from "obsidian";
import { auditStatuses, trackedPackages } from "../../app/audit-status";
import {
  describeTasks,
  writeTasks,
  type TaskFiles,
  type TasksRequest,
} from "../../app/audit-tasks";
import { taskForms, type TaskForm } from "../../audits/tasks/forms";
import { notesFolder } from "../../notes/path";
import type { Context } from "../context";
import { addField, addMenu, DialogFooter } from "../dialogs";
import { suggestPaths } from "../path-suggest";
import { askIfLinked } from "./linked-folder";

const forms: Record<TaskForm, [label: string, file: string]> = {
  markdown: ["Markdown check boxes", "tasks.md"],
  beads: ["Beads", "tasks.jsonl"],
  backlog: ["Backlog.md", "tasks"],
  csv: ["CSV", "tasks.csv"],
};

type Choices = Pick<TasksRequest, "form" | "out" | "prefix" | "first">;

export function askToWriteTasks(context: Context, plan: TFile): void {
  const { app, annals, vault } = context;
  const files: TaskFiles = {
    read: async (path) => (app.vault.getFileByPath(path) ? vault.read(path) : undefined),
    list: (path) =>
      Promise.resolve(app.vault.getFolderByPath(path)?.children.map(({ name }) => name) ?? []),
    create: (path, text) => vault.create(path, text),
    update: (path, change) => vault.update(path, change),
  };
  const write = async (choices: Choices): Promise<string> => {
    await askIfLinked(context, choices.out);
    const statuses = await auditStatuses(annals);
    const result = await writeTasks(files, {
      ...choices,
      plan: await vault.read(plan.path),
      name: plan.parent?.name ?? "",
      tracked: trackedPackages(statuses, plan.path),
    });
    return [describeTasks(result, choices), ...statuses.warnings].join(" ");
  };
  context.show(new TasksDialog(app, plan.path.slice(0, -plan.name.length), write));
}

class TasksDialog extends Modal {
  constructor(
    app: App,
    private readonly folder: string,
    private readonly write: (choices: Choices) => Promise<string>,
  ) {
    super(app);
  }

  override onOpen(): void {
    const { contentEl: el } = this;
    this.setTitle("Write tasks for a tracker");
    const options = Object.entries(forms).map(([form, [label]]): [string, string] => [form, label]);
    const menu = addMenu(el, "Form", options);
    const out = addField(el, "Write to", "In this vault. Only tasks that are missing are added.");
    suggestPaths(this.app, out.inputEl, "files and folders");
    const ids = el.createDiv();
    const prefix = addField(
      ids,
      "Id prefix",
      "How your tracker's ids begin, as “shop” in shop-12.",
    );
    const numbers = el.createDiv();
    const first = addField(numbers, "First number", "The first that your project has not used.");
    const formOf = (): TaskForm => taskForms.find((form) => form === menu.getValue()) ?? "markdown";
    const show = (): void => {
      out.setValue(this.folder + forms[formOf()][1]);
      ids.toggle(formOf() !== "markdown");
      numbers.toggle(formOf() === "backlog");
    };
    menu.onChange(show);
    first.setValue("1");
    show();

    const footer = new DialogFooter(el);
    const write = async (): Promise<void> => {
      if (!out.getValue().trim()) throw new Error("Say where in the vault the tasks go.");
      if (!/^[1-9]\d{0,8}$/.test(first.getValue().trim()))
        throw new Error("The first number must be a whole number, such as 41.");
      const choices = {
        form: formOf(),
        out: notesFolder(out.getValue().trim()),
        prefix: prefix.getValue().trim() || undefined,
        first: Number(first.getValue()),
      };
      footer.say(await this.write(choices), "good");
    };
    footer.add("Write tasks", write).setCta();
    footer.addClose("Close", this);
  }
}

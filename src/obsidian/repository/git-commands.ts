import { Modal } from "obsidian";
import { describeTied, setTied } from "../../app/commits";
import { describeWhy, detailsOf, speakerOf, why } from "../../app/why";
import { howKnown } from "../../notes/render-commits";
import { commitsIn } from "../../tasks/evidence";
import type { TaskNote } from "../../vault/catalog";
import type { Context } from "../context";
import { addField, DialogFooter } from "../dialogs";
import { drawMuted } from "../elements";
import { renderingIn } from "../narrative/rendering";
import { drawPaged } from "../narrative/rows";
import { addNoteCommand } from "../notes/note-command";
import { Picker } from "../picker";

export function addGitCommands(context: Context): void {
  context.registry.addCommand({
    id: "why",
    name: "Ask which work made a file or a line",
    callback: () => context.attempt(() => askWhy(context)),
  });
  addNoteCommand(context, {
    id: "tie-commit",
    name: "Tie a commit to this task",
    icon: "git-commit-horizontal",
    run: (note) => askForCommit(context, note),
  });
  addNoteCommand(context, {
    id: "untie-commit",
    name: "Remove a commit from this task",
    icon: "unlink",
    run: (note) => pickCommit(context, note),
  });
}

function askWhy(context: Context): void {
  const { annals } = context;
  const question = { title: "Which work made this?", label: "Path", action: "Ask" };
  const help = "From the repository's top. For one line, add its number, as in src/cart.ts:42.";
  ask(context, { ...question, help }, async (place, answerEl, dialog) => {
    const answer = await why(annals, place);
    const { link } = renderingIn(context, () => dialog.close());
    answerEl.createEl("p", { text: describeWhy(answer), attr: { role: "status" } });
    drawMuted(answerEl, ...answer.warnings);
    drawPaged(answerEl, answer.tasks, (task, row) => {
      link(row, task.title, task.path);
      drawMuted(row, ...detailsOf(task, annals.zone));
      if (!task.why) return;
      row.createDiv({ text: task.why });
      drawMuted(row, speakerOf(task));
    });
  });
}

function askForCommit(context: Context, note: TaskNote): void {
  const question = { title: "Tie a commit to this task", label: "Commit", action: "Tie" };
  ask(
    context,
    { ...question, help: "At least 7 digits of its hash." },
    async (hash, _el, dialog) => {
      const tied = await setTied(context.annals, note, hash, true);
      dialog.close();
      context.attempt(() => describeTied(tied));
    },
  );
}

async function pickCommit(context: Context, note: TaskNote): Promise<string | undefined> {
  const { app, annals, attempt } = context;
  const tree = (await annals.model()).forestOf(note.source).treeOf(note.id);
  const commits = commitsIn(tree.map(({ facts }) => facts));
  if (commits.length === 0) return "This task has no commit.";
  const picker = new Picker(app, {
    placeholder: "Choose the commit that is not this task's work",
    items: commits,
    labelOf: ({ subject }) => subject,
    detailsOf: ({ hash, how }) => `${hash.slice(0, 8)} · ${howKnown[how ?? "tracker"]}`,
    choose: ({ hash }) => attempt(() => setTied(annals, note, hash, false).then(describeTied)),
  });
  context.show(picker);
  return undefined;
}

/** A dialog with one field, and room for the answer. */
function ask(
  { app, show }: Context,
  { title, label, help, action }: Record<"title" | "label" | "help" | "action", string>,
  answer: (typed: string, answerEl: HTMLElement, dialog: Modal) => Promise<void>,
): void {
  const dialog = new Modal(app).setTitle(title);
  const field = addField(dialog.contentEl, label, help);
  const footer = new DialogFooter(dialog.contentEl);
  const answerEl = dialog.contentEl.createDiv("annals-why");
  const submit = (): Promise<void> => {
    footer.say("");
    answerEl.empty();
    return answer(field.getValue(), answerEl, dialog);
  };
  footer.add(action, submit).setCta();
  footer.addClose("Close", dialog);
  field.inputEl.setAttr("autocapitalize", "off");
  footer.runOnEnter(field.inputEl, submit);
  show(dialog);
  field.inputEl.focus();
}

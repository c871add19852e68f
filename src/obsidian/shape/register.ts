import { Notice, type Setting } from "obsidian";
import { reshape } from "../../app/reshape";
import {
  describeClash,
  describeLabels,
  labelledNotes,
  sampleNote,
  sampleTask,
  typeClashFinder,
} from "../../app/shape-advice";
import { readTemplate } from "../../notes/shape/template";
import { templateFileOf } from "../../sync/new-note";
import type { Context } from "../context";
import { drawButton } from "../elements";
import { addRowButton } from "../settings/rows";
import { dailyNotesOf } from "./daily-notes";
import { noteMover } from "./move";
import { ReshapeDialog } from "./reshape-dialog";
import { ShapeDialog } from "./shape-dialog";

export function registerShape(context: Context): void {
  const { registry, settingsTab, settings, attempt } = context;
  const choose = (): void => attempt(() => chooseShape(context));
  const review = (): void => attempt(() => reviewChanges(context));
  registry.addCommand({ id: "shape-notes", name: "Change the shape of notes", callback: choose });
  registry.addCommand({
    id: "reshape-notes",
    name: "Apply the shape to existing notes",
    callback: review,
  });
  settingsTab.addSection({
    definitions: () => [
      {
        type: "group",
        heading: "Shape of notes",
        visible: !settings.problem,
        items: [
          {
            name: "New notes",
            desc: "Choose their path and template, get labels as tags, link to your daily note, rename a property that you use yourself, or switch off a section.",
            aliases: ["File name", "Properties", "Labels", "Tags", "Aliases", "Sections", "Graph"],
            render(row) {
              addRowButton(row, "Change shape", choose);
              return showAdvice(row, context);
            },
          },
          {
            name: "Existing notes",
            desc: "They keep their shape until you apply the new one. You see first what will change.",
            render: (row) => addRowButton(row, "Review changes", review),
          },
        ],
      },
    ],
  });
  tellOfHints(context);
}

/** Gives the row's clean-up. */
function showAdvice(row: Setting, { annals, settings, attempt }: Context): () => void {
  const el = row.descEl.createDiv("annals-shape-advice");
  const draw = (): void =>
    attempt(async () => {
      const labelled = labelledNotes(await annals.model());
      const { shape } = settings.current;
      el.empty();
      if (labelled > 0 && !shape?.labels) el.createDiv({ text: describeLabels(labelled) });
      for (const clash of typeClashFinder(annals.catalog.reader.files.values())(shape))
        el.createDiv({ text: describeClash(clash, shape) });
    });
  draw();
  const stop = settings.changed.listen(draw);
  return () => {
    stop();
    el.remove();
  };
}

async function chooseShape(context: Context): Promise<void> {
  const { app, annals, settings, show } = context;
  if (settings.problem) throw new Error(settings.problem);
  const model = await annals.model();
  const task = sampleTask(model);
  show(
    new ShapeDialog(app, {
      shape: settings.current.shape,
      labelled: labelledNotes(model),
      dailyNotes: await dailyNotesOf(app.vault),
      clashesOf: typeClashFinder(annals.catalog.reader.files.values()),
      async checkTemplate(typed) {
        const path = templateFileOf(typed);
        if (!app.vault.getFileByPath(path)) throw new Error(`This vault has no note "${path}".`);
        readTemplate(await annals.ports.vault.read(path));
      },
      sampleOf: task && ((shape) => sampleNote(annals, task, shape)),
      async save(shape) {
        await settings.update((all) => ({ ...all, shape }));
        if (task) reviewChanges(context);
      },
    }),
  );
}

function reviewChanges({ app, annals, settings, show, signal }: Context): void {
  // With no settings to go by, every note would go back to the usual shape.
  if (settings.problem) throw new Error(settings.problem);
  const move = noteMover(app, signal);
  const canvases = (): string[] =>
    app.vault.getFiles().flatMap(({ path, extension }) => (extension === "canvas" ? path : []));
  show(new ReshapeDialog(app, (request) => reshape(annals, { ...request, move, canvases })));
}

/** Someone whose change a sync has just undone hears, once a session, how to make it last. */
function tellOfHints(context: Context): void {
  const { listeners, attempt } = context;
  const told = new Set<string>();
  listeners.changed.listen(() => {
    for (const hint of listeners.status().sources.flatMap(({ report }) => report?.hints ?? [])) {
      if (told.has(hint)) continue;
      told.add(hint);
      const message = createFragment();
      message.createDiv({ text: hint });
      drawButton(message.createDiv("annals-shape-notice"), "Change shape", () =>
        attempt(() => chooseShape(context)),
      );
      new Notice(message, 20_000);
    }
  });
}

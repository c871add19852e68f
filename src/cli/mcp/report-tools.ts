import * as z from "zod/mini";
import { Annals } from "../../app/annals";
import { mark, withGroups } from "../../app/outcomes";
import { report, reportAsJson } from "../../app/report";
import { periodForms } from "../../history/period";
import { scopeFrom } from "../../history/report/scope";
import { narrativeLimit } from "../../notes/narrate";
import { rulings } from "../../tasks/outcome";
import type { TaskNote } from "../../vault/catalog";
import { pageOfLists } from "./bounded";
import { anId, effects, paging, shortText, taskId, type AddTool } from "./tool";

export function addReportTools(add: AddTool, annals: Annals): void {
  add("mark", {
    description:
      "Records in the vault whether finished tasks shipped, were dropped or were duplicates. It overrules the tracker, so use it only when the user says so.",
    input: {
      task_ids: z.array(taskId).check(z.minLength(1), z.maxLength(1000)),
      outcome: z.enum(rulings),
      note: z.optional(shortText("Why")),
      group: z
        ._default(z.boolean(), false)
        .check(z.describe("Also each root that was closed along with one, with no sign of work")),
    },
    hints: effects.adds,
    async run({ task_ids, outcome, note, group }, { by }) {
      const named: TaskNote[] = [];
      for (const id of task_ids) named.push(await annals.find(id));
      return mark(annals, group ? await withGroups(annals, named) : named, { outcome, note, by });
    },
  });

  add("report", {
    description:
      "Writes a note on what shipped in one period, range of tags or milestone, and gives its highlights and lists. Call it again with a summary to write that. Ask again with its nextOffset until there is none.",
    input: {
      period: z.optional(anId(periodForms)),
      range: z.optional(shortText("Such as v1.0.0..v1.1.0")),
      milestone: z.optional(anId("A milestone's name")),
      project: z.optional(shortText("Only this project")),
      summary: z.optional(
        z
          .string()
          .check(
            z.minLength(1),
            z.maxLength(narrativeLimit),
            z.describe("What shipped and why it matters, in Markdown"),
          ),
      ),
      offset: paging.offset,
    },
    hints: effects.adds,
    async run({ summary: text, offset, ...given }, { by }) {
      const summary =
        text === undefined ? undefined : ({ kind: "write", origin: "outside", text, by } as const);
      const { shipped, notShipped, commitsWithoutTask, ...rest } = reportAsJson(
        await report(annals, { scope: scopeFrom(given), summary }),
      );
      return pageOfLists(
        { shipped, notShipped, ...(commitsWithoutTask && { commitsWithoutTask }) },
        { offset },
        rest,
      );
    },
  });
}

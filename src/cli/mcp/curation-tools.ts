import * as z from "zod/mini";
import type { Annals } from "../../app/annals";
import { auditing, curate, evidenceFor, findingNamed, reflect, waiveFinding } from "../../app/desk";
import { periodForms } from "../../history/period";
import { narrativeLimit } from "../../notes/narrate";
import { sendReflection, sharingWarning } from "../../oversight/reflections";
import { pendingRoots, queueOrders } from "../../history/queue";
import { annalsIdOf, splitAnnalsId } from "../../tasks/identity";
import { projectOf } from "../../vault/noted";
import { messageOf } from "../../wording/phrases";
import { evidencePage } from "./evidence-reply";
import { anId, effects, pageOf, paging, shortText, taskId, type AddTool } from "./tool";

export function addCurationTools(add: AddTool, annals: Annals): void {
  add("pending", {
    description:
      "The roots that wait for a narrative (pending, draft or stale), those that most deserve one first, each with why.",
    input: {
      project: z.optional(shortText("Only this project")),
      all: z._default(z.boolean(), false).check(z.describe("Also small lone tasks")),
      type: z.optional(shortText("Only this type")),
      priority: z.optional(anId("Only this priority")),
      period: z.optional(anId(`Only work completed in ${periodForms}`)),
      release: z.optional(shortText("Only work first released in this tag")),
      order: z.optional(z.enum(queueOrders)),
      ...paging,
    },
    hints: effects.readsLocally,
    async run(input) {
      const roots = pendingRoots(await annals.model(), input).map((note) => ({
        id: annalsIdOf(note.source, note.id),
        state: note.root.state,
        title: note.facts.title,
        project: projectOf(note),
        completedAt: note.facts.completedAt,
        reasons: note.reasons,
      }));
      return pageOf("roots", roots, input);
    },
  });

  add("evidence", {
    description:
      "A task and all below it: the tree with its hand-off notes, rework, findings, a timeline and commits, and for a stale narrative what changed. Ask again with its nextOffset until there is none: each list goes on there.",
    input: { task_id: taskId, offset: paging.offset },
    hints: effects.readsSource,
    run: async ({ task_id, offset }, { signal }) =>
      evidencePage(await evidenceFor(annals, task_id, signal), offset),
  });

  add("curate_vault", {
    description:
      "Writes a root task's narrative into its note, after bringing the tree's notes up to date when the source answers. An earlier narrative is kept lower in the note. The task itself does not change.",
    input: {
      task_id: taskId,
      narrative: z
        .string()
        .check(
          z.minLength(1),
          z.maxLength(narrativeLimit),
          z.describe("What happened and why it matters, in Markdown"),
        ),
    },
    hints: effects.adds,
    async run({ task_id, narrative }, { by, signal }) {
      const { note, ...outcome } = await curate(annals, task_id, { text: narrative, by }, signal);
      const id = annalsIdOf(note.source, note.id);
      return { id, path: note.path, state: note.root?.state, ...outcome };
    },
  });

  add("note", {
    description: `Writes a private reflection in the vault, with the task's evidence trail attached. ${sharingWarning}`,
    input: {
      text: z.string().check(z.minLength(1), z.maxLength(100_000)),
      task_id: z.optional(taskId),
      title: z.optional(shortText("The text's first words, unless given")),
      send: z
        ._default(z.boolean(), false)
        .check(
          z.describe("Also add it to the private journal at the source. Only when the user asks"),
        ),
      source: z.optional(shortText("Where to send it, with several sources and no task")),
    },
    hints: effects.adds,
    async run({ text, task_id, title, send, source }, { by, signal }) {
      const evidence = task_id ? await evidenceFor(annals, task_id, signal) : undefined;
      const journal = send && auditing(annals, source ?? splitAnnalsId(evidence?.id ?? "")?.source);
      const reflection = { text, origin: "outside", title, by, evidence } as const;
      const saved = await reflect(annals, reflection);
      try {
        if (journal) await sendReflection(saved.path, journal, annals.ports);
      } catch (cause) {
        const failure = `It is saved as "${saved.path}", but sending it failed.`;
        throw new Error(`${failure} ${messageOf(cause)}`, { cause });
      }
      return { ...saved, sent: send, notice: sharingWarning };
    },
  });

  add("waive_finding", {
    description:
      "Lets an open minor finding or nit stand, for good. A blocker or major is refused. It is recorded at the source where that is possible, and otherwise in the vault as a local waiver.",
    input: {
      finding_id: anId("A finding's id, or a unique start of it"),
      note: z
        .string()
        .check(z.minLength(1), z.maxLength(2000), z.describe("Why the finding can stand")),
    },
    hints: effects.decides,
    async run({ finding_id, note }, { by }) {
      const outcome = await waiveFinding(annals, await findingNamed(annals, finding_id), {
        note,
        by,
      });
      if (outcome.accepted) return outcome;
      throw new Error(outcome.message);
    },
  });
}

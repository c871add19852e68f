import * as z from "zod/mini";
import { readFrontMatter } from "../../markdown/front-matter";
import type { Task } from "../../tasks/task";
import { toInstant } from "../../tasks/time";
import { converted } from "../../values/schemas";
import { anyId, notesOf, text, wrongField } from "../fields";
import { readBody } from "./sections";
import { readLooseYaml } from "./yaml";

/** A list of one is often written without its brackets. */
const list = converted(z.optional(z.union([z.array(text), text])), (given) =>
  [given].flat().filter((item) => item !== undefined),
);

const propertiesSchema = z.object({
  id: anyId,
  title: text,
  status: text,
  assignee: list,
  reporter: text,
  created_date: text,
  updated_date: text,
  labels: list,
  priority: text,
  type: text,
  project: z.catch(text, undefined),
  milestone: z.catch(text, undefined),
  parent_task_id: text,
  dependencies: list,
  references: z.catch(list, []),
  documentation: z.catch(list, []),
  modified_files: z.catch(list, []),
});

export type TaskFile =
  /** Its state and the ids that it names are not settled yet: they take the whole folder. */
  | { kind: "task"; task: Task }
  | { kind: "other" }
  | { kind: "unreadable"; id?: string; reason: string };

/** Backlog.md writes an id in capitals when it next saves an older task. */
export function idInFileName(name: string): string | undefined {
  return /^\p{L}+-\d+(?:\.\d+)*/u.exec(name)?.[0].toUpperCase();
}

export function readTaskFile(written: string, fileName: string): TaskFile {
  const id = idInFileName(fileName);
  const read = readFrontMatter(`${written.replace(/\r\n?/g, "\n").trim()}\n`, readLooseYaml);
  const unreadable = (reason: string): TaskFile => ({ kind: "unreadable", id, reason });
  if (read.kind === "none")
    return id ? unreadable('it has no properties between two "---" lines') : { kind: "other" };
  if (read.kind === "broken")
    return unreadable(`its properties cannot be read as YAML: ${read.reason}`);
  const { properties, body } = read;
  if (!id && !("id" in Object(properties))) return { kind: "other" };
  const parsed = propertiesSchema.safeParse(properties);
  if (!parsed.success) return unreadable(wrongField(parsed.error));
  return { kind: "task", task: toTask(parsed.data, body) };
}

function toTask(properties: z.infer<typeof propertiesSchema>, body: string): Task {
  const { text: texts, outcome } = readBody(body);
  const people = properties.assignee.map(withoutAt);
  const lists = notesOf({
    References: properties.references.map((item) => `- ${item}`).join("\n"),
    Documentation: properties.documentation.map((item) => `- ${item}`).join("\n"),
    "Modified files": properties.modified_files.map((path) => `- \`${path}\``).join("\n"),
  });
  return {
    facts: {
      id: properties.id.toUpperCase(),
      title: properties.title ?? "Untitled",
      status: properties.status?.trim() ?? "no status",
      state: "open",
      parentId: properties.parent_task_id,
      project: properties.project,
      milestone: properties.milestone,
      type: properties.type,
      priority: properties.priority,
      assignee: people[0],
      authors: people,
      createdBy: properties.reporter && withoutAt(properties.reporter),
      labels: properties.labels,
      createdAt: instantOf(properties.created_date),
      // It moves with any edit, so it is not the time of completion.
      updatedAt: instantOf(properties.updated_date),
      summary: outcome,
      links: properties.dependencies.map((id) => ({ kind: "waits-for", id })),
    },
    text: { ...texts, notes: [...(texts.notes ?? []), ...lists] },
  };
}

/** Early versions of Backlog.md wrote the day first, as in `31-12-25`. */
function instantOf(date: string | undefined): string | undefined {
  return toInstant(date?.replace(/^(\d\d)([-/.])(\d\d)\2(\d\d)$/, "20$4-$3-$1"));
}

function withoutAt(name: string): string {
  return name.trim().replace(/^@/, "");
}

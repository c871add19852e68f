import * as z from "zod/mini";
import { liesAt } from "../../tasks/evidence";

const named = (key: string): z.ZodMiniDefault<z.ZodMiniString<string>> =>
  z._default(z.string(), key);

/** What we use of TaskNotes' settings, with its defaults. */
export const taskNotesSettingsSchema = z.object({
  taskIdentificationMethod: named("tag"),
  taskTag: named("task"),
  taskPropertyName: named(""),
  taskPropertyValue: named(""),
  excludedFolders: z._default(z.union([z.string(), z.array(z.string())]), ""),
  defaultTaskStatus: named("open"),
  customStatuses: z._default(
    z.array(
      z.object({
        value: z.string(),
        isCompleted: z.optional(z.boolean()),
        isSkipped: z.optional(z.boolean()),
      }),
    ),
    ["none", "open", "in-progress", "done"].map((value) => ({
      value,
      isCompleted: value === "done",
    })),
  ),
  fieldMapping: z.prefault(
    z.object({
      title: named("title"),
      status: named("status"),
      priority: named("priority"),
      contexts: named("contexts"),
      projects: named("projects"),
      blockedBy: named("blockedBy"),
      completedDate: named("completedDate"),
      dateCreated: named("dateCreated"),
      dateModified: named("dateModified"),
      timeEntries: named("timeEntries"),
      completeInstances: named("complete_instances"),
      skippedInstances: named("skipped_instances"),
      recurrenceParent: named("recurrence_parent"),
      occurrenceDate: named("occurrence_date"),
    }),
    {},
  ),
});

export type TaskNotesSettings = z.infer<typeof taskNotesSettingsSchema>;

/** The texts in a property, which people and plugins write as one value or as a list. */
export function textsIn(value: unknown): string[] {
  return [value].flat().flatMap((item) => {
    // A link that was typed without quotes is a list in a list.
    if (Array.isArray(item)) return `[[${item.flat().join()}]]`;
    const isText = ["string", "number", "boolean"].includes(typeof item);
    return (isText && String(item).trim()) || [];
  });
}

export function tagsIn({ tags }: Record<string, unknown>): string[] {
  return textsIn(tags).flatMap((text) => text.match(/[^\s,#]+/g) ?? []);
}

/** Whether TaskNotes takes a note with these properties for a task. */
export function isTask(properties: Record<string, unknown>, settings: TaskNotesSettings): boolean {
  const { taskIdentificationMethod, taskPropertyName, taskPropertyValue, taskTag } = settings;
  if (taskIdentificationMethod !== "property")
    return tagsIn(properties).some((tag) => liesAt(tag.toLowerCase(), taskTag.toLowerCase()));
  const wanted = taskPropertyValue.replace(/^(?:true|false)$/i, (word) => word.toLowerCase());
  return textsIn(properties[taskPropertyName]).includes(wanted);
}

export function isExcluded(path: string, { excludedFolders }: TaskNotesSettings): boolean {
  const folders =
    typeof excludedFolders === "string" ? excludedFolders.split(",") : excludedFolders;
  return folders.some((folder) =>
    liesAt(path, folder.trim().split(/[\\/]/).filter(Boolean).join("/")),
  );
}

import * as z from "zod/mini";
import { lenient, orAbsent } from "../../values/schemas";
import { anyId, text } from "../fields";

/** Ids become parts of paths. */
const id = z.string().check(z.regex(/^[\w-]+$/, "is not an id"));
const flag = z.nullish(z.boolean());

export const itemSchema = z.object({
  id,
  content: z.string(),
  description: text,
  checked: z.boolean(),
  is_deleted: flag,
  parent_id: text,
  project_id: orAbsent(id),
  section_id: orAbsent(id),
  priority: z.nullish(z.number()),
  labels: orAbsent(z.array(z.string())),
  added_by_uid: text,
  responsible_uid: text,
  completed_by_uid: text,
  added_at: text,
  completed_at: text,
  updated_at: text,
});
export type Item = z.infer<typeof itemSchema>;

export const commentSchema = z.object({
  content: text,
  posted_uid: text,
  posted_at: text,
  is_deleted: flag,
  file_attachment: z.nullish(z.object({ file_name: text })),
});
export type TaskComment = z.infer<typeof commentSchema>;

export const commentsSchema = z.object({ results: z.array(commentSchema), next_cursor: text });
export const completedSchema = z.object({ items: z.array(z.unknown()), next_cursor: text });

export const namedSchema = z.object({ id: anyId, name: z.string() });
const personSchema = z.object({ id: anyId, full_name: z.string() });
export const userSchema = z.extend(personSchema, { joined_at: text });

export const resourceTypes = ["items", "notes", "projects", "sections", "collaborators", "user"];

/** Everything that is open or, given an earlier token, what has changed since. */
export const syncSchema = z.object({
  sync_token: z.string(),
  full_sync: flag,
  items: z.optional(z.array(z.unknown())),
  notes: z.optional(z.array(z.object({ item_id: text }))),
  projects: z.optional(z.array(namedSchema)),
  sections: z.optional(z.array(namedSchema)),
  collaborators: z.optional(z.array(personSchema)),
  user: lenient(userSchema),
});
export type Changes = z.infer<typeof syncSchema>;

export const refusalSchema = z.object({ error_extra: z.object({ retry_after: z.number() }) });

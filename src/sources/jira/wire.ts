import * as z from "zod/mini";
import { converted, lenient, orAbsent } from "../../values/schemas";
import { text } from "../fields";
import { markdownFromWiki } from "./markup";

/** Ids become parts of paths and searches. */
const id = z.string().check(z.regex(/^\d+$/, "is not an id"));
const name = orAbsent(converted(z.object({ name: z.string() }), (one) => one.name));
const wiki = converted(text, (given) => given && markdownFromWiki(given));
const list = <Item>(item: z.ZodMiniType<Item>): z.ZodMiniType<Item[]> =>
  converted(z.nullish(z.array(item)), (items) => items ?? []);

/** Cloud knows people by `accountId`, and Data Center by `name`. */
export const personSchema = z.object({ accountId: text, name: text, displayName: z.string() });
const person = lenient(personSchema);

export const serverSchema = z.object({ deploymentType: text, version: z.string() });

export const statusSchema = z.object({
  id: z.string(),
  name: z.string(),
  statusCategory: z.object({ key: z.string() }),
});

export const fieldsSchema = z.array(
  z.object({ id: z.string(), schema: z.nullish(z.object({ custom: text })) }),
);

export const searchSchema = z.object({
  issues: z.array(
    z.looseObject({ id, key: z.string(), fields: z.record(z.string(), z.unknown()) }),
  ),
  nextPageToken: text,
  total: z.nullish(z.number()),
  warnings: lenient(z.array(z.object({ message: text }))),
});
export type Found = z.infer<typeof searchSchema>["issues"][number];

const comment = z.object({ author: person, created: text, body: wiki });
export const commentsSchema = z.object({ comments: list(comment), total: z.number() });

/** A change's `toString` is a field, so an absent one is the method of every object. */
const change = z.object({ field: text, from: text, to: text, toString: lenient(z.string()) });
const history = z.object({ created: z.string(), items: list(change) });
export const historiesSchema = z.object({ values: list(history), total: z.number() });

const mentioned = z.object({
  id: z.string(),
  key: z.string(),
  fields: z.nullish(z.object({ summary: text })),
});
export type Mentioned = z.infer<typeof mentioned>;

const fields = z.object({
  summary: z.string(),
  description: wiki,
  status: statusSchema,
  resolution: name,
  issuetype: name,
  priority: name,
  project: name,
  assignee: person,
  reporter: person,
  labels: list(z.string()),
  fixVersions: list(z.object({ name: z.string() })),
  created: text,
  updated: text,
  resolutiondate: text,
  statuscategorychangedate: text,
  parent: z.nullish(mentioned),
  issuelinks: list(
    z.object({
      type: z.object({ name: z.string() }),
      inwardIssue: z.nullish(mentioned),
      outwardIssue: z.nullish(mentioned),
    }),
  ),
  comment: orAbsent(commentsSchema),
});

export const fieldNames = Object.keys(fields.shape);

export const issueSchema = z.object({
  key: z.string(),
  fields,
  changelog: z.nullish(z.object({ histories: list(history), total: z.number() })),
});

export type Issue = z.infer<typeof issueSchema> & {
  /** Data Center keeps a story's epic in a field of the site's own, by its key. */
  epic?: string;
};

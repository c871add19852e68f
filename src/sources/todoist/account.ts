import type { Clock } from "../../pacing/clock";
import { inParallel } from "../../pacing/parallel";
import { instantAt, millisOf, toInstant, toWholeSeconds } from "../../tasks/time";
import { compareText } from "../../values/order";
import { checked } from "../../values/schemas";
import { count } from "../../wording/phrases";
import { idOf, wrongField } from "../fields";
import { unless } from "../http/failures";
import type { Reading, ReadRequest } from "../source";
import { Comments } from "./comments";
import { toTask } from "./convert";
import { changesSince, pagesOf, type Get } from "./requests";
import { completedSchema, itemSchema, namedSchema, type Changes, type Item } from "./wire";

const day = 86_400_000;
/** Todoist lists at most three months of completed tasks at a time. */
const windowMs = 84 * day;
/** Todoist opened in 2007. */
const earliest = Date.UTC(2007, 0);

/** One account's tasks: the open ones from its sync, and the completed ones from their own list. */
export class Account {
  private items = new Map<string, Item | { problem: string }>();
  private readonly names = new Map<string, string>();
  private readonly asked = new Set<string>();
  private joinedAt = earliest;
  private refusedBefore: string | undefined;
  /** Set until a read ends well, so that what a failed one took in is not lost. */
  private isDue = true;

  constructor(
    private readonly comments: Comments,
    private readonly clock: Clock,
  ) {}

  async read(get: Get, { depth, onProgress }: ReadRequest): Promise<Reading | undefined> {
    const { comments } = this;
    const changes = comments.token
      ? await changesSince(get, comments.token).catch(unless(400))
      : undefined;
    if (depth === "full" || !changes || changes.full_sync) {
      const all = changes?.full_sync ? changes : await changesSince(get, "*");
      await this.readAll(get, all);
      await comments.follow(changes ?? { ...all, full_sync: true });
    } else {
      const { items = [], notes = [], projects = [], sections = [] } = changes;
      this.isDue ||= [items, notes, projects, sections].some(({ length }) => length > 0);
      this.learnNames(changes);
      for (const record of items) take(this.items, record);
      // The subtasks that were completed along with a task may not be among the changes.
      if (items.length > 0)
        for (const record of await completedIn(get, this.clock.now() + day, 3 * day))
          take(this.items, record);
      await comments.follow(changes);
    }
    return this.isDue ? this.reading(get, onProgress) : undefined;
  }

  private async readAll(get: Get, all: Changes): Promise<void> {
    this.learnNames(all);
    const items: Account["items"] = new Map();
    for (const record of all.items ?? []) take(items, record);
    let refusedBefore: string | undefined;
    // A shared project can be older than the account, so this ends at an empty stretch before that.
    for (let until = this.clock.now() + day; until > earliest; until -= windowMs) {
      const records = await completedIn(get, until, windowMs).catch(unless(403));
      if (!records) refusedBefore = instantAt(until)?.slice(0, 10);
      if (!records || (records.length === 0 && until < this.joinedAt)) break;
      for (const record of records) take(items, record);
    }
    [this.items, this.refusedBefore, this.isDue] = [items, refusedBefore, true];
  }

  private learnNames({ projects = [], sections = [], collaborators = [], user }: Changes): void {
    for (const { id, name } of projects) this.names.set(`projects/${id}`, name);
    for (const { id, name } of sections) this.names.set(`sections/${id}`, name);
    for (const { id, full_name } of collaborators.concat(user ?? []))
      this.names.set(`people/${id}`, full_name);
    const joined = toInstant(user?.joined_at);
    if (joined) this.joinedAt = millisOf(joined);
  }

  /** The sync leaves out what is archived. */
  private async askNames(get: Get, items: Item[]): Promise<void> {
    const paths = items.flatMap(({ project_id: project, section_id: section }) => [
      project && `projects/${project}`,
      section && `sections/${section}`,
    ]);
    await inParallel(new Set(paths), async (path) => {
      if (!path || this.names.has(path) || this.asked.has(path)) return;
      const named = await get(`/${path}`, namedSchema).catch(unless(403, 404));
      if (named) this.names.set(path, named.name);
      this.asked.add(path);
    });
  }

  private async reading(get: Get, onProgress: ReadRequest["onProgress"]): Promise<Reading> {
    const { comments, refusedBefore } = this;
    const items = [...this.items.values()].flatMap((item) => ("problem" in item ? [] : item));
    await this.askNames(get, items);
    const unread = (): Item[] => items.filter(({ id }) => !comments.of(id));
    const latestFirst = unread().sort((a, b) =>
      compareText(b.completed_at ?? "", a.completed_at ?? ""),
    );
    await comments.download(
      get,
      latestFirst.map(({ id }) => id),
      onProgress,
    );
    const { length: left } = unread();
    this.isDue = left > 0;
    return {
      tasks: items.map((item) => toTask(item, comments.of(item.id), this.names)),
      unreadable: [...this.items].flatMap(([id, item]) =>
        "problem" in item
          ? {
              id: id || undefined,
              message: `Task ${id || "with no id"}: ${item.problem}. Update Task Annals.`,
            }
          : [],
      ),
      isExcerpt: refusedBefore !== undefined,
      warnings: [
        refusedBefore &&
          `Todoist does not show this account what was completed before ${refusedBefore}. Its plan may limit that.`,
        left > 0 &&
          `Todoist is limiting requests, so the comments of ${count(left, "task")} are not read yet. A later sync adds them.`,
      ].filter((warning): warning is string => Boolean(warning)),
    };
  }
}

async function completedIn(get: Get, until: number, spanMs: number): Promise<unknown[]> {
  // The stretches overlap by a second, as either end may be left out.
  const [from, to] = [until - spanMs - 1000, until].map((time) =>
    toWholeSeconds(instantAt(time) ?? ""),
  );
  const path = `/tasks/completed/by_completion_date?since=${from ?? ""}&until=${to ?? ""}`;
  return (await pagesOf(get, path, completedSchema)).flatMap(({ items }) => items);
}

/** The lists are read one after another, so of two states of a task the later one counts. */
function take(items: Account["items"], record: unknown): void {
  const { data: item, error } = checked(itemSchema, record);
  if (!item) {
    items.set(idOf(record) ?? "", { problem: wrongField(error) });
    return;
  }
  const known = items.get(item.id);
  const timeOf = ({ updated_at }: Item): string => toInstant(updated_at) ?? "";
  if (item.is_deleted) items.delete(item.id);
  else if (!known || "problem" in known || timeOf(item) >= timeOf(known)) items.set(item.id, item);
}

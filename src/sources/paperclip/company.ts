import * as z from "zod/mini";
import { inParallel } from "../../pacing/parallel";
import { isSame } from "../../values/equality";
import { checked } from "../../values/schemas";
import { idOf, wrongField } from "../fields";
import { hasStatus, unless } from "../http/failures";
import type { Reading, ReadRequest } from "../source";
import { agentsIn, toTask } from "./convert";
import {
  commentsSchema,
  detailSchema,
  directorySchema,
  listedSchema,
  namedSchema,
  type Issue,
  type Named,
} from "./wire";

/** Reads a path under `/api`. Rejects with a `SourceError`. */
export type Get = <T>(path: string, schema: z.ZodMiniType<T>) => Promise<T>;

const pageSize = 500;
const glanceSize = 5;

/** One company's issues. Their texts are downloaded again only when they show new activity. */
export class Company {
  private readonly issues = new Map<string, Issue>();
  private last: { glance: unknown; reading: Reading } | undefined;

  constructor(readonly id: string) {}

  async read({ name }: Named, get: Get, { depth, onProgress }: ReadRequest): Promise<Reading> {
    // Whatever has just changed is at the top of the list.
    const top = await this.page(get, glanceSize, 0);
    const glance = top.map((record) => checked(listedSchema, record).data ?? record);
    if (depth === "poll" && this.last && isSame(glance, this.last.glance)) return this.last.reading;

    const records = await this.list(get);
    for (const id of this.issues.keys()) if (!records.has(id)) this.issues.delete(id);
    const problems = new Map<string | undefined, string>();
    let done = 0;
    await inParallel(records, async ([id, record]) => {
      const problem = await this.download(record, get);
      if (problem) problems.set(id, problem);
      done++;
      onProgress?.(done, records.size);
    });

    const names = await this.names(get);
    const reading: Reading = { tasks: [], unreadable: [], warnings: [] };
    for (const id of records.keys()) {
      const [issue, problem] = [this.issues.get(id ?? ""), problems.get(id)];
      if (problem)
        reading.unreadable.push({ id, message: `Issue ${id ?? "with no id"}: ${problem}` });
      else if (issue) reading.tasks.push(toTask(issue, name, names));
    }
    this.last = { glance, reading };
    return reading;
  }

  private page(get: Get, limit: number, offset: number): Promise<unknown[]> {
    const query = `includeBlockedBy=true&sortField=updated&sortDir=desc&limit=${limit}&offset=${offset}`;
    return get(`/companies/${this.id}/issues?${query}`, z.array(z.unknown()));
  }

  private async list(get: Get): Promise<Map<string | undefined, unknown>> {
    const records = new Map<string | undefined, unknown>();
    const add = (page: unknown[]): number => {
      const before = records.size;
      for (const record of page) records.set(idOf(record), record);
      return records.size - before;
    };
    // A short page is not the last: what a key may not see is taken out after the page is cut.
    let offset = 0;
    while (add(await this.page(get, pageSize, offset)) > 0) offset += pageSize;
    // An issue that changed meanwhile has moved to the top, past the pages that were read.
    if (offset > pageSize) add(await this.page(get, pageSize, 0));
    return records;
  }

  /** Says what is wrong with an issue that cannot be read. */
  private async download(record: unknown, get: Get): Promise<string | undefined> {
    const { data: listed, error } = checked(listedSchema, record);
    if (!listed) return `${wrongField(error)}. Update Task Annals.`;
    if (isSame(listed, this.issues.get(listed.id)?.listed)) return undefined;
    try {
      const detail = await get(`/issues/${listed.id}`, detailSchema);
      const comments = await get(`/issues/${listed.id}/comments?order=asc`, commentsSchema);
      this.issues.set(listed.id, { listed, detail, comments });
    } catch (failure) {
      // A 404 means that it was deleted after it was listed.
      if (hasStatus(failure, 404)) this.issues.delete(listed.id);
      else if (hasStatus(failure, 200, 403, 500)) return failure.message;
      else throw failure;
    }
    return undefined;
  }

  private async names(get: Get): Promise<Map<string, string>> {
    const under = `/companies/${this.id}`;
    const projects = await get(`${under}/projects?includeArchived=true`, z.array(namedSchema));
    const agents = await get(`${under}/agents`, z.array(namedSchema));
    const directory = await get(`${under}/user-directory`, directorySchema).catch(unless(403, 404));
    const names = new Map([...projects, ...agents].map(({ id, name }) => [id, name]));
    for (const { principalId, user } of directory?.users ?? [])
      if (user?.name) names.set(principalId, user.name);
    // Terminated agents are not listed, and the history should still say who did the work.
    for (const id of new Set([...this.issues.values()].flatMap(agentsIn))) {
      if (names.has(id) || !/^[\w-]+$/.test(id)) continue;
      const agent = await get(`/agents/${id}`, namedSchema).catch(unless(403, 404));
      if (agent) names.set(id, agent.name);
    }
    return names;
  }
}

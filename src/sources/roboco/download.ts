import * as z from "zod/mini";
import type { Clock } from "../../pacing/clock";
import { inParallel } from "../../pacing/parallel";
import { forEachInSlices } from "../../pacing/slices";
import { checked } from "../../values/schemas";
import { hasStatus } from "../http/failures";
import { filteredLists, treeLists } from "./bulk";
import type { Get } from "./client";
import type { Findings, Mirror } from "./mirror";
import {
  bodySchema,
  faultIn,
  findingsReplySchema,
  identifiedSchema,
  listSchema,
  wireFindingSchema,
} from "./wire";

/** More tasks than this failing in one read means that the server is at fault, not a task. */
const mostFailures = 20;

/** Fetches what a mirror has due, during one read. */
export class Download {
  /** Tasks on which the server failed. The next read asks again. */
  readonly failed = new Set<string>();
  private done = 0;

  constructor(
    private readonly get: Get,
    private readonly mirror: Mirror,
    private readonly clock: Clock,
    private readonly onProgress?: (done: number, total: number) => void,
  ) {}

  /** `parentsAreFresh` says that the rows show every parent cycle. */
  async bodies(parentsAreFresh: boolean): Promise<void> {
    const { rows, bodiesDue } = this.mirror;
    this.mirror.doubtDependents();
    if (bodiesDue.size === 0) return;
    await inParallel(filteredLists(rows, bodiesDue), (path) => this.list(path));
    if (parentsAreFresh) await inParallel(treeLists(rows, bodiesDue), (path) => this.list(path));
    // Lists are cut silently, so whatever they did not bring is asked for by id.
    await this.each(bodiesDue, async (id) => {
      this.accept(id, await this.get(`/tasks/${id}`, z.unknown()));
    });
  }

  async findings(): Promise<void> {
    await this.each(this.mirror.findingsDue, async (id) => {
      const reply = await this.get(`/tasks/${id}/findings`, findingsReplySchema);
      const findings: Findings = { list: [], faults: [], truncated: reply.truncated ?? false };
      for (const record of reply.findings) {
        const parsed = wireFindingSchema.safeParse(record);
        if (parsed.success) findings.list.push(parsed.data);
        else findings.faults.push(faultIn(parsed.error));
      }
      this.mirror.setFindings(id, findings);
      this.advance();
    });
  }

  private async list(path: string): Promise<void> {
    try {
      await forEachInSlices(await this.get(path, listSchema), this.clock, (record) => {
        const id = identifiedSchema.safeParse(record).data?.id;
        if (id && this.mirror.bodiesDue.has(id)) this.accept(id, record);
      });
    } catch (error) {
      // One broken task fails every list that holds it.
      if (!hasStatus(error, 404, 422, 500)) throw error;
    }
  }

  private each(due: ReadonlySet<string>, fetch: (id: string) => Promise<void>): Promise<void> {
    return inParallel([...due], async (id) => {
      try {
        await fetch(id);
      } catch (error) {
        // A 404 from a proxy or for a missing route does not mean that the task has gone.
        if (hasStatus(error, 404) && /task not found/i.test(error.message)) {
          this.mirror.remove(id);
          return;
        }
        if (!hasStatus(error, 200, 404, 422, 500) || this.failed.size >= mostFailures) throw error;
        this.failed.add(id);
        this.mirror.setFault(id, error.message);
      }
    });
  }

  private accept(id: string, record: unknown): void {
    const parsed = checked(bodySchema, record);
    if (parsed.data?.id === id) this.mirror.setBody(parsed.data);
    else {
      const fault = parsed.error ? faultIn(parsed.error) : "it has another task's id";
      this.mirror.setFault(id, `The task cannot be read: ${fault}. Correct it in RoboCo.`);
    }
    this.advance();
  }

  private advance(): void {
    const { bodiesDue, findingsDue } = this.mirror;
    this.done++;
    this.onProgress?.(this.done, this.done + bodiesDue.size + findingsDue.size);
  }
}

import type * as z from "zod";
import { messageOf } from "../../tasks/phrases";
import type { HttpReply } from "../http";
import { SourceError, type SourcePorts } from "../source";
import { explainBody, explainStatus, StatusError } from "./failures";
import { Patience, retryAfterOf } from "./patience";

/** The auditor has this id in every installation. */
const identity = {
  "X-Agent-ID": "00000000-0000-0000-0004-000000000004",
  "X-Agent-Role": "auditor",
};
const timeoutMs = 30_000;

/** Reads a path under `/api`. Rejects with a `SourceError`. */
export type Get = <T>(path: string, schema: z.ZodType<T>) => Promise<T>;

/** The server would let the auditor change and delete tasks, so this client can only GET. */
export class RobocoClient {
  private readonly patience: Patience;

  constructor(
    readonly base: string,
    private readonly token: string | undefined,
    private readonly ports: Pick<SourcePorts, "http" | "clock">,
  ) {
    this.patience = new Patience(ports.clock);
  }

  get hasToken(): boolean {
    return this.token !== undefined;
  }

  /** A `Get` that waits out short rate limits, until the signal fires. */
  patient(signal: AbortSignal | undefined): Get {
    this.patience.renew();
    return async (path, schema) => {
      for (;;) {
        await this.patience.pause;
        const pausesBefore = this.patience.pauses;
        const reply = await this.send(path, signal);
        if (reply.status === 200) this.patience.reward();
        if (!this.patience.endures(reply, pausesBefore, signal))
          return this.parse(path, reply, schema);
      }
    };
  }

  /** A `Get` for someone who is waiting for the answer. */
  readonly once: Get = async (path, schema) => this.parse(path, await this.send(path), schema);

  private async send(path: string, signal?: AbortSignal): Promise<HttpReply> {
    const headers = this.token ? { ...identity, "X-Agent-Token": this.token } : identity;
    try {
      if (signal?.aborted) throw new Error("stopped");
      return await this.ports.http({ url: `${this.base}/api${path}`, headers, timeoutMs, signal });
    } catch (error) {
      if (signal?.aborted) throw new SourceError("The read was stopped. Sync again to finish it.");
      const cause = this.redacted(messageOf(error)).replace(/\.$/, "");
      throw new SourceError(
        `RoboCo did not answer at ${this.base}: ${cause}. Check that it is running and that the address is right.`,
      );
    }
  }

  private parse<T>(path: string, reply: HttpReply, schema: z.ZodType<T>): T {
    const asked = { url: `${this.base}/api${path.replace(/\?.*/, "")}`, hasToken: this.hasToken };
    if (reply.status !== 200) {
      const waitMs = retryAfterOf(reply, this.ports.clock.now());
      const message = explainStatus({ ...reply, text: this.redacted(reply.text) }, asked, waitMs);
      throw new StatusError(this.redacted(message), reply.status, waitMs);
    }
    let json: unknown;
    try {
      json = JSON.parse(reply.text.replace(/^\uFEFF/, ""));
    } catch {
      throw new SourceError(explainBody(reply.text, asked));
    }
    const parsed = schema.safeParse(json);
    if (parsed.success) return parsed.data;
    throw new StatusError(
      `${asked.url} gave JSON that is not RoboCo's. Check the address, or update Task Annals.`,
      reply.status,
    );
  }

  /** A server or a proxy may echo the request. */
  private redacted(text: string): string {
    return this.token ? text.replaceAll(this.token, "[token]") : text;
  }
}

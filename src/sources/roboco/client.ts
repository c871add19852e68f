import type * as z from "zod/mini";
import { checked } from "../../values/schemas";
import { messageOf } from "../../wording/phrases";
import { explainStatus, jsonIn, StatusError } from "../http/failures";
import type { HttpReply, HttpRequest } from "../http/http";
import { retryAfterOf } from "../http/retry-after";
import { readStopped, SourceError, type SourcePorts } from "../source";
import { explainRefusal, robocoWording } from "./failures";
import { Patience } from "./patience";
import { isAllowed } from "./requests";

/** The auditor has this id in every installation. */
const identity = {
  "X-Agent-ID": "00000000-0000-0000-0004-000000000004",
  "X-Agent-Role": "auditor",
};
const timeoutMs = 30_000;
const longReply = 100_000;

/** Reads a path under `/api`. Rejects with a `SourceError`. */
export type Get = <T>(path: string, schema: z.ZodMiniType<T>) => Promise<T>;

/** The server would let the auditor change and delete tasks, so only listed requests are sent. */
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
        const reply = await this.send(path, { signal });
        if (reply.status === 200) this.patience.reward();
        if (!this.patience.endures(reply, pausesBefore, signal))
          return this.parse(path, reply, schema);
      }
    };
  }

  /** A `Get` for someone who is waiting for the answer. */
  readonly once: Get = async (path, schema) => this.parse(path, await this.send(path), schema);

  /** Sent once only: without an answer, nobody knows whether it took effect. */
  async post<T>(path: string, body: object | undefined, schema: z.ZodMiniType<T>): Promise<T> {
    const reply = await this.send(path, { method: "POST", body: body && JSON.stringify(body) });
    const refusal = explainRefusal({ ...reply, text: this.redacted(reply.text) });
    if (refusal) throw new StatusError(refusal, reply.status);
    return this.parse(path, reply.status === 201 ? { ...reply, status: 200 } : reply, schema);
  }

  private async send(
    path: string,
    { method = "GET", body, signal }: Pick<HttpRequest, "method" | "body" | "signal"> = {},
  ): Promise<HttpReply> {
    if (!isAllowed(method, path))
      throw new SourceError("Task Annals does not send this request to RoboCo. Check the id.");
    const headers: Record<string, string> = { ...identity };
    if (this.token) headers["X-Agent-Token"] = this.token;
    // Threads are stored under the slug, but a token is signed for the UUID.
    else if (path.startsWith("/a2a/chat/")) headers["X-Agent-ID"] = "auditor";
    if (body !== undefined) headers["Content-Type"] = "application/json";
    const url = `${this.base}/api${path}`;
    try {
      if (signal?.aborted) throw new Error("stopped");
      return await this.ports.http({ url, method, headers, body, timeoutMs, signal });
    } catch (error) {
      if (signal?.aborted) throw readStopped();
      const cause = this.redacted(messageOf(error)).replace(/\.$/, "");
      const doubt = method === "POST" ? " Before you repeat the request, see if it arrived." : "";
      throw new SourceError(
        `RoboCo did not answer at ${this.base}: ${cause}. Check that it is running and that the address is right.${doubt}`,
      );
    }
  }

  private async parse<T>(path: string, reply: HttpReply, schema: z.ZodMiniType<T>): Promise<T> {
    const asked = { url: `${this.base}/api${path.replace(/\?.*/, "")}`, hasToken: this.hasToken };
    const wording = robocoWording(this.hasToken);
    if (reply.status !== 200) {
      const waitMs = retryAfterOf(reply, this.ports.clock.now());
      const message = explainStatus(
        wording,
        { ...reply, text: this.redacted(reply.text) },
        asked,
        waitMs,
      );
      throw new StatusError(this.redacted(message), reply.status, waitMs);
    }
    // Receiving a long reply, parsing it, checking it and using it would together hold the interface.
    const giveWay = (): Promise<void> | undefined =>
      reply.text.length > longReply ? this.ports.clock.sleep(0) : undefined;
    await giveWay();
    const json = jsonIn(wording, reply.text, asked);
    await giveWay();
    const parsed = checked(schema, json);
    await giveWay();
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

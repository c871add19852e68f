import type * as z from "zod/mini";
import { checked } from "../../values/schemas";
import { messageOf } from "../../wording/phrases";
import { readStopped, SourceError, type SourcePorts } from "../source";
import { checkedToken, urlOf } from "./address";
import { explainStatus, jsonIn, StatusError, type Asked, type Wording } from "./failures";
import type { HttpReply } from "./http";
import { retryAfterOf } from "./retry-after";
import { formsOf, masking } from "./secrets";

const timeoutMs = 60_000;
const longestWaitMs = 65_000;
const mostRetries = 2;

export interface ApiForm extends Wording {
  /** The only origin that is ever asked, so the only one to see the token. */
  origin: string;
  token?: string;
  /** In place of the token as a bearer. */
  authorization?: string;
  headers?: Record<string, string>;
  /** For a server with its own way to say how long to stay away. */
  waitOf?: (reply: HttpReply, now: number) => number | undefined;
}

export interface Asking {
  signal?: AbortSignal;
  /** Someone is waiting for the answer, so a rate limit is reported and not waited out. */
  isHurried?: boolean;
  /** Sent as JSON in a POST, for a route that reads but takes no GET. */
  body?: object;
}

export interface Answer<T> {
  value: T;
  headers: HttpReply["headers"];
}

/** Reads JSON over HTTP, with a token. Rejects with a `SourceError`. */
export class JsonApi {
  private readonly token: string | undefined;

  constructor(
    private readonly form: ApiForm,
    private readonly ports: Pick<SourcePorts, "http" | "clock">,
  ) {
    this.token = checkedToken(form.token);
  }

  /** Gives `earlier` itself when the server says that it still holds. */
  async get<T>(
    url: string,
    schema: z.ZodMiniType<T>,
    asking: Asking,
    earlier?: Answer<T>,
  ): Promise<Answer<T>> {
    const { form, ports } = this;
    // A link to the next page is the server's own text.
    const asked = {
      url: this.redacted(url.replace(/[?#].*/, "")),
      hasToken: this.token !== undefined,
    };
    for (let retries = 0; ; retries++) {
      const reply = await this.send(url, asking, earlier?.headers.etag);
      if (reply.status === 304 && earlier) return earlier;
      if (reply.status === 200)
        return { value: this.parse(reply.text, schema, asked), headers: reply.headers };
      const waitMs = (form.waitOf ?? retryAfterOf)(reply, ports.clock.now());
      if (
        waitMs === undefined ||
        waitMs > longestWaitMs ||
        asking.isHurried ||
        retries === mostRetries
      ) {
        const message = explainStatus(
          form,
          { ...reply, text: this.redacted(reply.text) },
          asked,
          waitMs,
        );
        throw new StatusError(this.redacted(message), reply.status, waitMs);
      }
      await ports.clock.sleep(Math.max(waitMs, 100), asking.signal);
    }
  }

  private async send(
    url: string,
    { signal, body }: Asking,
    etag: string | undefined,
  ): Promise<HttpReply> {
    const { name, origin, authorization, headers: own } = this.form;
    if (urlOf(url)?.origin !== origin) {
      throw new SourceError(
        `${name} pointed to an address outside ${origin}, which was not followed. Give the address that the server calls its own.`,
      );
    }
    const headers = {
      Accept: "application/json",
      "User-Agent": "task-annals",
      ...own,
      ...(this.token && { Authorization: authorization ?? `Bearer ${this.token}` }),
      ...(body && { "Content-Type": "application/json" }),
      ...(etag && { "If-None-Match": etag }),
    };
    try {
      if (signal?.aborted) throw new Error("stopped");
      const posted = body && ({ method: "POST", body: JSON.stringify(body) } as const);
      return await this.ports.http({ url, headers, timeoutMs, signal, ...posted });
    } catch (error) {
      if (signal?.aborted) throw readStopped();
      const cause = this.redacted(messageOf(error)).replace(/\.$/, "");
      throw new SourceError(
        `${name} did not answer at ${origin}: ${cause}. Check the address, and that this device can reach it.`,
      );
    }
  }

  private parse<T>(text: string, schema: z.ZodMiniType<T>, asked: Asked): T {
    const parsed = checked(schema, jsonIn(this.form, text, asked));
    if (parsed.success) return parsed.data;
    throw new StatusError(
      `${asked.url} gave JSON of another kind. ${this.form.advice.address}`,
      200,
    );
  }

  /** A server or a proxy may echo the request. */
  private redacted(text: string): string {
    return masking(formsOf(this.token))(text);
  }
}

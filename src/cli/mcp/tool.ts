import type { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import type { RequestHandlerExtra } from "@modelcontextprotocol/sdk/shared/protocol.js";
import type {
  CallToolResult,
  ServerNotification,
  ServerRequest,
  ToolAnnotations,
} from "@modelcontextprotocol/sdk/types.js";
import * as z from "zod/mini";
import { withoutPrivateLinks, type ReadableVault } from "../../markdown/private-links";
import { clip, messageOf } from "../../wording/phrases";
import { bounded, pageOfLists, pageOfText } from "./bounded";

type Request = RequestHandlerExtra<ServerRequest, ServerNotification>;

const progressEveryMs = 5000;

/** What a tool can change, and whether it may reach a source. */
export const effects = {
  readsLocally: { readOnlyHint: true, openWorldHint: false },
  readsSource: { readOnlyHint: true, openWorldHint: true },
  /** A repeat changes nothing more, and no earlier word is lost. */
  adds: { readOnlyHint: false, destructiveHint: false, idempotentHint: true, openWorldHint: true },
  /** At the source, and for good. */
  decides: {
    readOnlyHint: false,
    destructiveHint: true,
    idempotentHint: true,
    openWorldHint: true,
  },
} satisfies Record<string, ToolAnnotations>;

export interface Call {
  signal: AbortSignal;
  /** The author of whatever the call writes. */
  by: string;
}

export interface Tool<Shape extends z.core.$ZodShape> {
  description: string;
  input: Shape;
  hints: ToolAnnotations;
  /** A rejection reaches the agent as the tool's error. */
  run: (input: z.output<z.ZodMiniObject<Shape>>, call: Call) => Promise<string | object>;
}

export type AddTool = <Shape extends z.core.$ZodShape>(name: string, tool: Tool<Shape>) => void;

export function toolsOn(
  server: McpServer,
  author: string | undefined,
  vault: ReadableVault,
): AddTool {
  return <Shape extends z.core.$ZodShape>(name: string, tool: Tool<Shape>) => {
    // Strict, so that a misspelt option is an error and not a silent default.
    const inputSchema: z.ZodMiniType = z.strictObject(tool.input);
    const about = { description: tool.description, inputSchema, annotations: tool.hints };
    server.registerTool(name, about, async (input, request): Promise<CallToolResult> => {
      const { signal } = request;
      const client = server.server.getClientVersion()?.name.trim() ?? "";
      const by = author ?? `${clip(client, 80) || "MCP client"} (agent)`;
      const reporting = reportProgress(request);
      try {
        signal.throwIfAborted();
        const reply = await tool.run(input as z.output<z.ZodMiniObject<Shape>>, { signal, by });
        // A text is paged only now, as a private link that was cut in two would not be found.
        const masked = await withoutPrivateLinks(reply, vault);
        const { offset } = input as { offset?: number };
        const page =
          typeof masked === "string" && offset !== undefined ? pageOfText(masked, offset) : masked;
        return { content: [{ type: "text", text: bounded(page) }] };
      } catch (error) {
        return { content: [{ type: "text", text: bounded(messageOf(error)) }], isError: true };
      } finally {
        clearInterval(reporting);
      }
    });
  };
}

/** A call may wait for a source or another sync, and a client gives up on one that stays silent. */
function reportProgress({ _meta, sendNotification }: Request): NodeJS.Timeout | undefined {
  const progressToken = _meta?.progressToken;
  if (progressToken === undefined) return undefined;
  let progress = 0;
  return setInterval(() => {
    const params = { progressToken, progress: ++progress };
    sendNotification({ method: "notifications/progress", params }).catch(() => undefined);
  }, progressEveryMs);
}

export function shortText(description: string): z.ZodMiniString {
  return z.string().check(z.minLength(1), z.maxLength(500), z.describe(description));
}

/** Where ids are digits, agents send numbers. A fraction is no id: 1.10 would arrive as 1.1. */
export function anId(description: string): z.ZodMiniType<string> {
  const spelt = z.transform((id: unknown) => (Number.isSafeInteger(id) ? String(id) : id));
  return z.pipe(spelt, shortText(description));
}

export const taskId = anId("A task's id, with or without its source, or a unique start of it");

export const paging = {
  limit: z._default(z.int().check(z.minimum(1), z.maximum(50)), 20),
  offset: z._default(z.int().check(z.minimum(0)), 0).check(z.describe("How many to skip")),
};

/** One page of a list, under `name`. */
export function pageOf(
  name: string,
  items: readonly object[],
  page: { limit: number; offset: number },
): object {
  return pageOfLists({ [name]: items }, page);
}

import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import { onTestFinished } from "vitest";

export interface ChatRequest {
  model: string;
  messages: { role: string; content: string }[];
  response_format?: { type: string };
  authorization?: string;
}

/** A string is what the model says. */
export type StandInReply =
  | string
  | { content: string | null; finishReason?: string; refusal?: string; promptTokens?: number }
  | { status: number; body: unknown; headers?: Record<string, string> }
  | { hang: true };

/**
 * An OpenAI-compatible endpoint on this machine that goes away with the test. It gives the
 * replies in turn and repeats the last. `env` points the command at it.
 */
export async function startModelEndpoint(
  replies: StandInReply[] | ((request: ChatRequest) => StandInReply),
) {
  const requests: ChatRequest[] = [];
  const server = createServer(async (incoming, outgoing) => {
    const send = (status: number, body: unknown, headers = {}) =>
      outgoing
        .writeHead(status, { "content-type": "application/json", ...headers })
        .end(typeof body === "string" ? body : JSON.stringify(body));
    if (incoming.method !== "POST" || incoming.url !== "/v1/chat/completions") {
      return send(404, { error: { message: "Unknown address" } });
    }
    const body = (await json(incoming)) as ChatRequest;
    const request = { ...body, authorization: incoming.headers.authorization };
    requests.push(request);
    if (body.response_format && !/json/i.test(JSON.stringify(body.messages))) {
      return send(400, { error: { message: "JSON mode needs that word in a message" } });
    }
    const given = Array.isArray(replies)
      ? replies[Math.min(requests.length, replies.length) - 1]!
      : replies(request);
    const reply = typeof given === "string" ? { content: given } : given;
    if ("hang" in reply) return;
    if ("status" in reply) return send(reply.status, reply.body, reply.headers);
    const message = { role: "assistant", content: reply.content, refusal: reply.refusal ?? null };
    send(200, {
      id: `chatcmpl-${requests.length}`,
      object: "chat.completion",
      created: 0,
      model: body.model,
      usage: reply.promptTokens && { prompt_tokens: reply.promptTokens },
      choices: [{ index: 0, message, logprobs: null, finish_reason: reply.finishReason ?? "stop" }],
    });
  });
  await new Promise<void>((listening) => server.listen(0, "127.0.0.1", listening));
  onTestFinished(() => void server.close().closeAllConnections());
  const endpoint = `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`;
  const env = { ANNALS_LLM_ENDPOINT: endpoint, ANNALS_LLM_MODEL: "stand-in", ANNALS_LLM_KEY: "" };
  return { endpoint, requests, env };
}

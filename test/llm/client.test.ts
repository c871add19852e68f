import { describe, expect, it } from "vitest";
import * as z from "zod/mini";
import { optionalModel, requiredModel } from "../../src/cli/options/model";
import { connectModel, maxModelReplyBytes } from "../../src/llm/client";
import { askForJson } from "../../src/llm/json";
import { nodeHttp } from "../../src/node/http";
import { startModelEndpoint, type StandInReply } from "../support/model-endpoint";

const hello = [{ role: "user", content: "Hello" }] as const;
const count = z.object({ n: z.number() });

async function modelSaying(replies: StandInReply[], timeoutMs?: number) {
  const { endpoint, requests } = await startModelEndpoint(replies);
  const waits: number[] = [];
  const clock = { now: Date.now, sleep: async (millis: number) => void waits.push(millis) };
  const settings = { endpoint: `${endpoint}/`, model: "m", key: "sk-secret", timeoutMs };
  return { model: connectModel(settings, { http: nodeHttp, clock }), requests, waits };
}

describe("the model client", () => {
  it("sends the model, the messages and the key, and gives the reply without its working", async () => {
    const { model, requests } = await modelSaying(["<think>hm</think> Hi"]);
    expect(await model.ask(hello)).toBe("Hi");
    expect(requests).toEqual([{ model: "m", messages: hello, authorization: "Bearer sk-secret" }]);
  });

  it("drops working that has only its closing tag, and keeps a mention of that tag", async () => {
    const { model } = await modelSaying([
      "Let me see.\n</think>\n\nHi",
      "It strips </think> tags.",
    ]);
    expect([await model.ask(hello), await model.ask(hello)]).toEqual([
      "Hi",
      "It strips </think> tags.",
    ]);
  });

  it("prefers a wait in milliseconds", async () => {
    const headers = { "retry-after": "1", "retry-after-ms": "250" };
    const { model, waits } = await modelSaying([{ status: 429, body: "", headers }, "Hi"]);
    await model.ask(hello);
    expect(waits).toEqual([250]);
  });

  it("retries a busy endpoint after the time it asks for", async () => {
    const busy = { status: 429, body: "", headers: { "retry-after": "7" } };
    const { model, waits } = await modelSaying([busy, { status: 503, body: "<html>" }, "Hi"]);
    expect(await model.ask(hello)).toBe("Hi");
    expect(waits).toEqual([7000, 1500]);
  });

  it.each<[string, StandInReply, number]>([
    ["cut-off", { content: "Half", finishReason: "length" }, 1],
    ["refused", { content: null, refusal: "No" }, 1],
    ["refused", { content: "", finishReason: "content_filter" }, 1],
    ["unreadable", { content: " " }, 1],
    ["unreadable", { status: 200, body: "<html>" }, 1],
    ["settings", { status: 401, body: { error: { message: "Bad sk-secret" } } }, 1],
    ["settings", { status: 429, body: { error: { message: "", code: "insufficient_quota" } } }, 1],
    ["too-long", { status: 400, body: { error: "maximum context length, sk-secret" } }, 1],
    ["too-long", { status: 400, body: { object: "error", message: "Past the context length" } }, 1],
    ["too-long", { status: 400, body: [{ error: { message: "The input token count is 9" } }] }, 1],
    ["too-long", { status: 500, body: { error: { message: "", type: "exceed_context_size" } } }, 1],
    ["cut-off", { content: "Half", finishReason: "model_length" }, 1],
    ["unreadable", { content: "<think>Working that never ends" }, 1],
    ["unreadable", { content: "x".repeat(maxModelReplyBytes) }, 1],
    ["settings", { status: 200, body: { error: { message: "No credit", code: 402 } } }, 1],
    ["unavailable", { status: 200, body: { error: { message: "Down", code: 502 } } }, 3],
    ["unavailable", { content: "Half", finishReason: "error" }, 3],
    ["unavailable", { content: "Half", finishReason: "insufficient_system_resource" }, 3],
    ["unavailable", { status: 500, body: {}, headers: { "x-should-retry": "false" } }, 1],
    ["unavailable", { status: 500, body: {} }, 3],
    ["timed-out", { hang: true }, 1],
  ])("names a failure as %s and keeps the key out of it", async (failure, reply, attempts) => {
    const { model, waits } = await modelSaying([reply], "hang" in Object(reply) ? 100 : undefined);
    const error = await model.ask(hello).catch((thrown) => thrown);
    expect(error.failure).toBe(failure);
    expect(error.message).not.toContain("sk-secret");
    expect(waits).toHaveLength(attempts - 1);
  });

  it("stops when cancelled", async () => {
    const { model } = await modelSaying([{ hang: true }]);
    const asked = model.ask(hello, { signal: AbortSignal.timeout(20) });
    await expect(asked).rejects.toMatchObject({ failure: "cancelled" });
  });

  it("repairs JSON once, saying what was wrong", async () => {
    const { model, requests } = await modelSaying(['{"n":"1"}', 'So:\n```json\n{"n":1}\n```']);
    expect(await askForJson(model, hello, count)).toEqual({ n: 1 });
    expect(requests[1]?.messages.at(-1)?.content).toContain("n: ");
  });

  it("gives up after one repair", async () => {
    const { model, requests } = await modelSaying(["Sorry"]);
    await expect(askForJson(model, hello, count)).rejects.toMatchObject({ failure: "unreadable" });
    expect(requests).toHaveLength(2);
  });

  it("does without JSON mode where the endpoint has none", async () => {
    const unknown = { status: 400, body: { error: "'response_format.type' is not supported" } };
    const { model, requests } = await modelSaying([unknown, '{"n":2}']);
    expect(await askForJson(model, hello, count)).toEqual({ n: 2 });
    expect(requests[1]?.response_format).toBeUndefined();
  });
});

describe("the command's model", () => {
  it("says how to set one when there is none, or half of one", () => {
    expect(optionalModel({}, {})).toBeUndefined();
    expect(() => requiredModel({}, {})).toThrow("ANNALS_LLM_ENDPOINT");
    expect(() => optionalModel({ model: "m" }, {})).toThrow("has no endpoint");
    expect(() => optionalModel({ model: "m", endpoint: "localhost:1" }, {})).toThrow("web address");
  });

  it("prefers a flag to the environment", () => {
    const env = { ANNALS_LLM_ENDPOINT: "http://localhost:1/v1", ANNALS_LLM_MODEL: "a" };
    expect(optionalModel({ model: "b" }, env)?.name).toBe("b");
  });
});

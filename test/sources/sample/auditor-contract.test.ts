import { describe, expect, it } from "vitest";
import { recordedApi, recording } from "../../support/roboco";
import { hasShared } from "../../support/shared";

/** Replays recorded requests in turn on one server. */
async function replay(names: string) {
  const index = recording("index.json");
  const entryOf = (name: string) => index.find(({ file }: any) => file === `replies/${name}.json`);
  const api = recordedApi();
  const replies = [];
  for (const name of names.split(/\s+/)) {
    const { mode, method, path, query, headers, body, json, file } = entryOf(name);
    api.auth = { mode, token: entryOf("token-valid").headers["X-Agent-Token"] };
    const url = `http://sample.invalid${path}?${new URLSearchParams(query)}`;
    const sent = JSON.stringify(body ?? json);
    const reply = await api.http({ url, method, headers, body: sent, timeoutMs: 1000 });
    expect([name, reply.status]).toEqual([name, recording(file).status]);
    replies.push({ ours: JSON.parse(reply.text), real: recording(file).body });
  }
  return replies;
}

/** Each part that a client acts on: all but times, new ids and the wording of a refusal. */
function gist(body: any) {
  const { status, task_id, title, content, from_agent, is_private, error, detail } = body;
  const why = error?.code ?? error ?? detail?.[0].loc;
  return { status, task_id, title, content, from_agent, is_private, why };
}

describe.skipIf(!hasShared)("the sample API's routes for the auditor", () => {
  it("lists what was recorded", async () => {
    const lists = await replay(`notifications notifications-alerts playbooks-draft
      playbooks-approved playbooks-archived-gives-drafts chat-conversations
      chat-conversations-by-uuid cloud-chat-conversations chat-messages`);
    for (const { ours, real } of lists) expect(ours.items ?? ours).toEqual(real.items ?? real);
  });

  it("accepts and refuses the recorded verbs alike", async () => {
    const verbs = await replay(`chat-reply chat-second-reply-refused waive-major-refused
      waive-empty-note waive-blank-note waive waive-again-refused waive-unknown
      journal-private-entry playbook-approve playbook-approve-again playbook-reject
      playbook-archive-draft-refused playbook-archive error-422-slug-on-verb`);
    for (const { ours, real } of verbs) expect(gist(ours)).toEqual(gist(real));
  });

  it("shows a waiver in the task's findings", async () => {
    const [, after] = await replay("waive findings-after-waive");
    after!.real.findings[0].updated_at = expect.any(String);
    expect(after!.ours).toEqual(after!.real);
  });

  it("finds the recorded best match", async () => {
    const [{ ours, real }] = (await replay("knowledge-search")) as any;
    expect(real.results[0].content).toContain(ours.results[0].content);
    expect(ours.results[0].metadata.task_id).toBe(real.results[0].metadata.task_id);
  });
});

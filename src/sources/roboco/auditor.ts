import { compareText } from "../../values/order";
import { clip, count } from "../../wording/phrases";
import type { AuditorVerbs, ThreadMessage } from "../auditor";
import { SourceError } from "../source";
import {
  inboxSchema,
  knowledgeSchema,
  messageSchema,
  messagesSchema,
  playbookSchema,
  playbooksSchema,
  threadsSchema,
  verbReplySchema,
} from "./auditor-wire";
import type { RobocoClient } from "./client";
import { ceoKeys } from "./names";
import { isUuid } from "./requests";
import { identifiedSchema } from "./wire";

const limits = { title: 200, reply: 10_000, messages: 500, hits: 20 };

/** `onWaived` is told the finding's task, whose `updated_at` a waiver does not move. */
export function robocoAuditor(
  client: RobocoClient,
  onWaived: (taskId: string) => void,
): AuditorVerbs {
  const threadPath = (id: string): string =>
    `/a2a/chat/conversations/${uuidOf(id, "thread")}/messages`;
  const readThread = async (id: string): Promise<{ messages: ThreadMessage[]; cut: boolean }> => {
    const page = await client.once(`${threadPath(id)}?limit=${limits.messages}`, messagesSchema);
    const messages = page.items.sort((a, b) => compareText(a.at ?? "", b.at ?? ""));
    return { messages, cut: page.has_more };
  };

  return {
    async waive(findingId, note) {
      const body = {
        finding_id: uuidOf(findingId, "finding"),
        note: filled(note, "A waiver's note"),
      };
      const reply = await client.post("/v1/flow/auditor/waive_finding", body, verbReplySchema);
      if (reply.error !== undefined || reply.status !== "waived") {
        const said = reply.message ?? reply.error ?? "it gave no reason.";
        return { accepted: false, message: `RoboCo refused: ${clip(said, 400)}` };
      }
      if (reply.task_id) onWaived(reply.task_id);
      return { accepted: true, message: "RoboCo recorded the waiver." };
    },

    async inbox(kind) {
      const filter = kind === "alerts" ? "type_filter=alert&" : "";
      return (await client.once(`/notifications?${filter}limit=100`, inboxSchema)).items;
    },

    async reflect({ title, text, taskId }) {
      const entry = {
        type: "task_reflection",
        task_id: taskId === undefined ? undefined : uuidOf(taskId, "task"),
        title: clip(filled(title, "A reflection's title"), limits.title - 1),
        content: filled(text, "A reflection"),
        is_private: true,
      };
      return (await client.post("/journals/me/entries", entry, identifiedSchema)).id;
    },

    playbooks: (status) => client.once(`/playbooks?status=${status}`, playbooksSchema),

    async decidePlaybook(id, decision) {
      const path = `/playbooks/${uuidOf(id, "playbook")}/${decision.kind}`;
      const body =
        decision.kind === "reject" ? { reason: filled(decision.reason, "The reason") } : undefined;
      return client.post(path, body, playbookSchema);
    },

    threads: async () =>
      (await client.once("/a2a/chat/conversations?limit=100", threadsSchema)).items,

    messages: async (threadId) => (await readThread(threadId)).messages,

    async reply(threadId, text) {
      const content = filled(text, "The reply");
      if (content.length > limits.reply)
        throw new SourceError(`The reply is over ${count(limits.reply, "character")}. Shorten it.`);
      const { messages, cut } = await readThread(threadId);
      if (cut)
        throw new SourceError("This thread is too long to tell who opened it. Nothing was sent.");
      if (!ceoKeys.includes(messages[0]?.from ?? "")) {
        throw new SourceError(
          "The auditor replies only in a thread that the CEO opened. Nothing was sent.",
        );
      }
      return client.post(threadPath(threadId), { content }, messageSchema);
    },

    async searchKnowledge(query, limit) {
      const body = { query: filled(query, "The query"), top_k: Math.min(limit, limits.hits) };
      const { results } = await client.post("/optimal/kb/search", body, knowledgeSchema);
      // The server gives up to `top_k` from each of its indexes.
      return results.sort((a, b) => b.score - a.score).slice(0, limit);
    },
  };
}

function uuidOf(given: string, what: string): string {
  const id = given.trim().toLowerCase();
  if (isUuid(id)) return id;
  throw new SourceError(`"${clip(given, 60)}" is not the id of a ${what}. Give the whole UUID.`);
}

function filled(text: string, what: string): string {
  if (text.trim()) return text.trim();
  throw new SourceError(`${what} is empty. Write at least one word.`);
}

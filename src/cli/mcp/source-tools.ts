import * as z from "zod/mini";
import type { Annals } from "../../app/annals";
import { auditing } from "../../app/desk";
import { clip } from "../../wording/phrases";
import { anId, effects, pageOf, paging, shortText, type AddTool } from "./tool";

const source = z.optional(shortText("The source's name, needed only when there are several"));
const playbook = { playbook_id: anId("From playbook_list"), source };
const thread = { thread_id: anId("From thread_list"), source };

export function addSourceTools(add: AddTool, annals: Annals): void {
  addInboxTools(add, annals);
  addPlaybookTools(add, annals);
  addThreadTools(add, annals);

  add("search_knowledge", {
    description: "The source's own knowledge search.",
    input: {
      query: shortText("Words"),
      limit: z._default(z.int().check(z.minimum(1), z.maximum(20)), 5),
      source,
    },
    hints: effects.readsSource,
    run: async ({ query, limit, source }) => ({
      results: await auditing(annals, source).verbs.searchKnowledge(query, limit),
    }),
  });
}

function addInboxTools(add: AddTool, annals: Annals): void {
  add("notify_list", {
    description:
      "The newest 100 notifications in the source's inbox. Nothing is acknowledged or marked as read. Not every bounce is here, so use triage too.",
    input: { kind: z._default(z.enum(["all", "alerts"]), "all"), ...paging, source },
    hints: effects.readsSource,
    async run(input) {
      const items = await auditing(annals, input.source).verbs.inbox(input.kind);
      const previews = items.map((item) => ({ ...item, body: clip(item.body, 200) }));
      return pageOf("notifications", previews, input);
    },
  });

  add("notify_get", {
    description: "One notification in full. It is neither acknowledged nor marked as read.",
    input: { notification_id: anId("From notify_list"), source },
    hints: effects.readsSource,
    async run({ notification_id, source }) {
      // The source's route for a single notification would mark it as read.
      for (const kind of ["all", "alerts"] as const) {
        const items = await auditing(annals, source).verbs.inbox(kind);
        const item = items.find(({ id }) => id === notification_id);
        if (item) return item;
      }
      throw new Error(
        "That id is not among the newest 100 notifications. Take one from notify_list.",
      );
    },
  });
}

function addPlaybookTools(add: AddTool, annals: Annals): void {
  add("playbook_list", {
    description: "The playbooks that wait for a decision, or the approved ones.",
    input: { status: z._default(z.enum(["draft", "approved"]), "draft"), ...paging, source },
    hints: effects.readsSource,
    run: async (input) =>
      pageOf(
        "playbooks",
        await auditing(annals, input.source).verbs.playbooks(input.status),
        input,
      ),
  });

  add("approve_playbook", {
    description: "Approves a draft playbook at the source, whose agents may then follow it.",
    input: playbook,
    hints: effects.decides,
    run: ({ playbook_id, source }) =>
      auditing(annals, source).verbs.decidePlaybook(playbook_id, { kind: "approve" }),
  });

  add("reject_playbook", {
    description: "Rejects a draft playbook at the source, which archives it.",
    input: { ...playbook, reason: z.string().check(z.minLength(1), z.maxLength(2000)) },
    hints: effects.decides,
    run: ({ playbook_id, reason, source }) =>
      auditing(annals, source).verbs.decidePlaybook(playbook_id, { kind: "reject", reason }),
  });

  add("archive_playbook", {
    description: "Retires an approved playbook at the source.",
    input: playbook,
    hints: effects.decides,
    run: ({ playbook_id, source }) =>
      auditing(annals, source).verbs.decidePlaybook(playbook_id, { kind: "archive" }),
  });
}

function addThreadTools(add: AddTool, annals: Annals): void {
  add("thread_list", {
    description: "The auditor's threads at the source.",
    input: { ...paging, source },
    hints: effects.readsSource,
    run: async (input) =>
      pageOf("threads", await auditing(annals, input.source).verbs.threads(), input),
  });

  add("thread_get", {
    description: "A thread's messages, newest first. Nothing is marked as read.",
    input: { ...thread, ...paging },
    hints: effects.readsSource,
    async run(input) {
      const messages = await auditing(annals, input.source).verbs.messages(input.thread_id);
      return pageOf("messages", messages.reverse(), input);
    },
  });

  add("reply", {
    description:
      "Replies in a thread that the CEO opened, once for each of the CEO's messages. It cannot start a thread, and cannot be taken back.",
    input: { ...thread, text: z.string().check(z.minLength(1), z.maxLength(10_000)) },
    hints: { ...effects.adds, idempotentHint: false },
    run: ({ thread_id, text, source }) => auditing(annals, source).verbs.reply(thread_id, text),
  });
}

import * as z from "zod/mini";
import { compareText } from "../../values/order";
import { idFor, type SamplePlaybook, type SampleThread } from "./data";
import { Refusal, refused } from "./refusals";
import type { SampleTracker } from "./tracker";

export interface AuditorRequest {
  method: "GET" | "POST";
  url: URL;
  /** The slug that the server takes the caller for. Threads are stored under it. */
  caller: string;
  body: unknown;
}

type Answer = [status: number, body: unknown];

const text = z.string().check(z.minLength(1));

/** Undefined for a route that is not one of the auditor's. Throws a `Refusal`. */
export function answerAuditor(tracker: SampleTracker, request: AuditorRequest): Answer | undefined {
  const { method, url, caller, body } = request;
  const { notifications, playbooks, threads, journal } = tracker.desk;
  const id = /[\da-f-]{36}/.exec(url.pathname)?.[0] ?? "";
  const query = url.searchParams;
  switch (`${method} ${id ? url.pathname.replace(id, "{id}") : url.pathname}`) {
    case "GET /api/notifications": {
      const items = notifications
        .filter(({ type }) => type === (query.get("type_filter") ?? type))
        .sort((a, b) => compareText(b.timestamp, a.timestamp))
        .slice(0, Number(query.get("limit") ?? 50));
      return [200, { items, total: items.length }];
    }
    case "GET /api/playbooks": {
      const wanted = query.get("status") === "approved" ? "approved" : "draft";
      return [200, playbooks.filter(({ status }) => status === wanted)];
    }
    case "POST /api/playbooks/{id}/approve":
      return [200, moved(found(playbooks, id), ["draft", "approved"], "approved")];
    case "POST /api/playbooks/{id}/reject":
      checked(z.object({ reason: text }), body);
      return [200, moved(found(playbooks, id), ["draft"], "archived")];
    case "POST /api/playbooks/{id}/archive":
      return [200, moved(found(playbooks, id), ["approved"], "archived")];
    case "GET /api/a2a/chat/conversations": {
      const items = caller === "auditor" ? threads.map(threadRow) : [];
      return [200, { items, total: items.length }];
    }
    case "GET /api/a2a/chat/conversations/{id}/messages": {
      const items = found(caller === "auditor" ? threads : [], id).messages;
      return [200, { items, total: items.length, has_more: false }];
    }
    case "POST /api/a2a/chat/conversations/{id}/messages":
      return [201, reply(tracker, found(caller === "auditor" ? threads : [], id), body)];
    case "POST /api/journals/me/entries": {
      const entry = checked(
        z.looseObject({ type: text, title: text.check(z.maxLength(200)), content: text }),
        body,
      );
      journal.push({ id: idFor(`entry ${journal.length}`), is_private: false, ...entry });
      return [201, journal.at(-1)];
    }
    case "POST /api/v1/flow/auditor/waive_finding":
      return [200, waive(tracker, body)];
    case "POST /api/optimal/kb/search":
      return [200, search(tracker, body)];
    default:
      return undefined;
  }
}

function checked<T>(schema: z.ZodMiniType<T>, body: unknown): T {
  const parsed = schema.safeParse(body);
  if (parsed.success) return parsed.data;
  const detail = parsed.error.issues.map(({ path, message }) => ({
    loc: ["body", ...path],
    msg: message,
  }));
  throw new Refusal(422, { detail, body });
}

function found<T extends { id: string }>(items: T[], id: string): T {
  const item = items.find((candidate) => candidate.id === id);
  if (!item) throw refused(404, `${id} not found`);
  return item;
}

function moved(playbook: SamplePlaybook, from: string[], to: string): SamplePlaybook {
  if (!from.includes(playbook.status))
    throw refused(409, `Playbook ${playbook.id} is ${playbook.status}, not ${from[0] ?? ""}`);
  return Object.assign(playbook, { status: to });
}

function threadRow({ messages, ...thread }: SampleThread): unknown {
  const last = messages.at(-1);
  return {
    ...thread,
    message_count: messages.length,
    last_message_preview: last?.content,
  };
}

function reply(tracker: SampleTracker, thread: SampleThread, body: unknown): unknown {
  const { content } = checked(z.object({ content: text.check(z.maxLength(10_000)) }), body);
  if (thread.messages.at(-1)?.from_agent !== "ceo")
    throw refused(403, "The auditor has already replied. Wait for the CEO to write again");
  const created_at = tracker.tick();
  thread.messages.push({ id: idFor(created_at), from_agent: "auditor", content, created_at });
  thread.last_message_at = created_at;
  return thread.messages.at(-1);
}

function waive(tracker: SampleTracker, body: unknown): unknown {
  const { finding_id, note } = checked(z.object({ finding_id: z.uuid(), note: text }), body);
  const finding = tracker.findings.find(({ id }) => id === finding_id);
  const refusal = (error: string, message: string): unknown => ({
    status: null,
    task_id: null,
    error,
    message,
  });
  if (!note.trim()) return refusal("invalid_state", "A waiver needs a note.");
  if (!finding) return refusal("not_found", "There is no such finding.");
  if (finding.severity !== "minor" && finding.severity !== "nit")
    return refusal("invalid_state", "Only a minor finding or a nit can be waived.");
  if (finding.status !== "open")
    return refusal("invalid_state", `The finding is already ${finding.status}.`);
  tracker.verifyFinding(finding.id, "waived");
  finding.resolution_note = note;
  return { status: "waived", task_id: finding.task_id, error: null };
}

/** Ranks findings by the share of the query's words that they hold, where the server embeds. */
function search(tracker: SampleTracker, body: unknown): unknown {
  const asked = z.object({
    query: text,
    top_k: z._default(z.int().check(z.minimum(1), z.maximum(20)), 5),
  });
  const { query, top_k } = checked(asked, body);
  const words = query.toLowerCase().split(/\s+/);
  const results = tracker.findings.map(({ id, task_id, expected, actual, fix }) => {
    const content = [expected, actual, fix].filter((part) => typeof part === "string").join(" → ");
    const score =
      words.filter((word) => content.toLowerCase().includes(word)).length / words.length;
    const source = `roboco://reviews/${id}`;
    return { content, source, score, index_type: "reviews", metadata: { task_id } };
  });
  return {
    results: results
      .filter(({ score }) => score > 0)
      .sort((a, b) => b.score - a.score)
      .slice(0, top_k),
  };
}

import { countBy } from "../../values/groups";
import { compareText } from "../../values/order";
import { caps } from "../roboco/wire";
import type { SampleTask } from "./data";
import { invalid, Refusal, refused } from "./refusals";
import { oldestFirst, type SampleTracker } from "./tracker";

const statuses =
  "backlog pending claimed in_progress blocked paused verifying needs_revision awaiting_qa awaiting_documentation awaiting_pr_review awaiting_pm_review awaiting_ceo_approval completed cancelled".split(
    " ",
  );
const summaryFields =
  "id title status priority team assigned_to created_at updated_at estimated_complexity nature task_type sequence parent_task_id batch_id project_id product_id branch_name pr_number pr_url pr_created docs_complete completed_at board_review_complete".split(
    " ",
  );

/** The body of the reply to a GET. Throws a `Refusal`. */
export function answer(tracker: SampleTracker, { pathname, searchParams: query }: URL): unknown {
  const [, id, part] =
    /^\/api\/tasks\/([^/]+)(?:\/(subtasks|descendants|findings))?$/.exec(pathname) ?? [];
  switch (pathname) {
    case "/api/tasks":
      return listed(tracker, query, null).slice(0, limitIn(query, "limit", 100, caps.bodies));
    case "/api/tasks/summary":
      return listed(tracker, query, query.get("q"))
        .slice(0, limitIn(query, "limit", 500, caps.summaries))
        .map(summaryOf);
    case "/api/tasks/stats":
      return { counts: tally([...tracker.tasks.values()]) };
    case "/api/a2a/tasks":
      return pageOf(tracker, query);
    case "/api/a2a/agents":
      return tracker.agents;
    case "/api/projects":
      return tracker.projects
        .slice(Number(query.get("offset")))
        .slice(0, limitIn(query, "limit", 100, caps.projects));
    case "/api/dashboard/activity/recent":
      return feedOf(tracker, query);
    default:
      return id ? aboutTask(tracker, id, part) : extraAt(tracker, pathname, query);
  }
}

function extraAt(tracker: SampleTracker, path: string, query: URLSearchParams): unknown {
  const slug = /^\/api\/journals\/([^/]+)\/entries$/.exec(path)?.[1];
  if (slug) {
    return (tracker.desk.agentJournals ?? [])
      .filter(({ agent }) => agent === slug)
      .reverse()
      .slice(Number(query.get("offset")))
      .slice(0, limitIn(query, "limit", 50, 100));
  }
  const task = tracker.tasks.get(path.replace("/api/dashboard/metrics/task/", ""));
  if (!task) throw new Refusal(404, { detail: "Not Found" });
  // In the story, each round of work costs the same.
  return { task_id: task.id, cost_usd: 0.75 * (1 + task.revision_count) };
}

function aboutTask(tracker: SampleTracker, id: string, part: string | undefined): unknown {
  if (!/^[\da-f-]{36}$/.test(id)) throw invalid("uuid_parsing", ["path", "task_id"], id);
  if (part === "subtasks") return tracker.childrenOf(id).slice(0, caps.bodies);
  if (part === "descendants") {
    const descendants = tracker.descendantsOf(id);
    // Where the real server hangs.
    if (descendants.some((task) => task.id === id)) throw new Error("the time ran out");
    return descendants.slice(0, caps.bodies);
  }
  const task = tracker.tasks.get(id);
  if (!task) throw refused(404, "Task not found");
  if (!part) return task;
  const all = tracker.findings
    .filter(({ task_id }) => task_id === id)
    .sort((a, b) => b.round - a.round || oldestFirst(b, a));
  const summary = [...new Set(all.map(({ origin }) => origin))].sort(compareText).map((origin) => ({
    origin,
    ...{ open: 0, addressed: 0, verified: 0, waived: 0 },
    ...tally(all.filter((finding) => finding.origin === origin)),
  }));
  const findings = all.slice(0, caps.bodies);
  return { findings, summary, total: all.length, truncated: all.length > findings.length };
}

function listed(tracker: SampleTracker, query: URLSearchParams, q: string | null): SampleTask[] {
  const [status, team] = [query.get("status"), query.get("team")];
  const all = [...tracker.tasks.values()];
  if (status && !statuses.includes(status) && !all.some((task) => task.status === status))
    throw invalid("enum", ["query", "status"], status);
  const tasks = all.filter(
    (task) => (!status || task.status === status) && (!team || task.team === team),
  );
  if (q) return tasks.filter(matcherFor(q)).sort((a, b) => oldestFirst(b, a));
  return tasks.sort((a, b) =>
    status || team
      ? a.priority - b.priority || a.sequence - b.sequence || oldestFirst(a, b)
      : oldestFirst(b, a),
  );
}

/** As SQL's ILIKE: the start of the id, or any part of the title or description. */
function matcherFor(q: string): (task: SampleTask) => boolean {
  const pieces = q
    .split("%")
    .map(
      (piece) =>
        new RegExp(piece.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&").replaceAll("_", "."), "gis"),
    );
  const matches = (text: string, fromStart: boolean): boolean => {
    let from = 0;
    return pieces.every((piece, place) => {
      piece.lastIndex = from;
      const found = piece.exec(text);
      from = piece.lastIndex;
      return found !== null && !(fromStart && place === 0 && found.index > 0);
    });
  };
  return ({ id, title, description }) =>
    matches(id, true) || matches(title, false) || matches(description, false);
}

function summaryOf(task: SampleTask): unknown {
  const summary: Record<string, unknown> = {};
  for (const field of summaryFields) summary[field] = task[field] ?? null;
  summary.description_snippet = task.description.slice(0, 200);
  return summary;
}

function pageOf(tracker: SampleTracker, query: URLSearchParams): unknown {
  const from = Number(query.get("pageToken"));
  const to = from + limitIn(query, "pageSize", 20, caps.page);
  const tasks = [...tracker.tasks.values()].sort(oldestFirst).slice(from, to);
  return {
    tasks: tasks.map(({ id, status, priority, team, parent_task_id, updated_at, created_at }) => ({
      id,
      status: { timestamp: updated_at ?? created_at },
      metadata: {
        roboco_status: status,
        priority,
        team,
        parent_task_id: parent_task_id ?? undefined,
      },
    })),
    nextPageToken: to < tracker.tasks.size ? String(to) : null,
  };
}

/** The sample's time stands still, so its feed has no age limit. */
function feedOf(tracker: SampleTracker, query: URLSearchParams): unknown {
  const activity = [...tracker.tasks.values()]
    .filter((task) => task.updated_at)
    .sort((a, b) => compareText(b.updated_at ?? "", a.updated_at ?? ""))
    .slice(0, limitIn(query, "limit", 50, 200))
    .map(({ id, title, status, team, updated_at }) => {
      const timestamp = updated_at?.replace("Z", "+00:00");
      return { type: "task_update", timestamp, task_id: id, title, status, team };
    });
  return { period_hours: limitIn(query, "hours", 24, 168), activity };
}

function limitIn(query: URLSearchParams, name: string, usual: number, most: number): number {
  const given = query.get(name) ?? String(usual);
  if (!/^\d+$/.test(given)) throw invalid("int_parsing", ["query", name], given);
  if (Number(given) < 1) throw invalid("greater_than_equal", ["query", name], given);
  if (Number(given) > most) throw invalid("less_than_equal", ["query", name], given);
  return Number(given);
}

function tally(items: { status: string }[]): Record<string, number> {
  return Object.fromEntries(countBy(items, ({ status }) => status));
}

import { hexFor, idFor, newTask, timeAt, type SampleData, type SampleTask } from "./data";

const teams = { backend: "Backend", frontend: "Frontend", ux_ui: "Design" };
const roles = { dev: "Developer", qa: "QA", pm: "PM" };
const hour = 3_600_000;

/** A task as a story tells it. Ids, times, agents and commits follow from its place. */
export interface Scene {
  title: string;
  why: string;
  criteria?: string[];
  /** The final note, which an unfinished task gains when it completes. */
  outcome?: string;
  /** Completed unless given. This and the next four pass down to subtasks. */
  status?: string;
  project?: string;
  team?: keyof typeof teams;
  priority?: number;
  type?: string;
  /** Titles of tasks. */
  waitsFor?: string[];
  blocked?: string[];
  /** Each is one bounce, unless it gives its round. */
  findings?: Objection[];
  subtasks?: Scene[];
}

type Staged = Required<Omit<SampleData, "desk">>;

interface Objection {
  severity: string;
  /** `file:line` */
  at: string;
  expected: string;
  actual: string;
  fix?: string;
  /** Verified unless given. */
  status?: string;
  resolution?: string;
  round?: number;
  origin?: "qa" | "pm";
}

/** Plays out each root from its own starting time. */
export function stage(roots: [start: string, scene: Scene][]): SampleData {
  const data: Staged = {
    tasks: [],
    findings: [],
    projects: [],
    agents: cast(),
    endings: {},
  };
  for (const [start, scene] of roots) play(scene, null, Date.parse(start), Date.parse(start), data);
  return data;
}

function cast(): SampleData["agents"] {
  const agent = (slug: string, name: string, id = idFor(slug)): SampleData["agents"][number] => ({
    id,
    name,
    metadata: { slug },
  });
  return [
    agent("auditor", "Auditor", "00000000-0000-0000-0004-000000000004"),
    agent("product-owner", "Product Owner"),
    ...Object.entries(teams).flatMap(([team, teamName]) =>
      Object.entries(roles).map(([role, name]) => agent(`${team}-${role}`, `${teamName} ${name}`)),
    ),
  ];
}

/** Adds a task and its subtasks, and gives the time at which the last of them changed. */
function play(
  scene: Scene,
  parentId: string | null,
  created: number,
  start: number,
  data: Staged,
): number {
  const { title, status = "completed", team = "backend", project, priority = 2, type } = scene;
  const id = idFor(title);
  const slug = project?.toLowerCase().replaceAll(" ", "-");
  if (project && slug && !data.projects.some(({ name }) => name === project))
    data.projects.push({ id: idFor(project), name: project, slug });

  let now = start + hour / 3;
  for (const [place, subtask] of (scene.subtasks ?? []).entries()) {
    const inherited = {
      status: status === "in_progress" ? "pending" : status,
      team,
      project,
      priority,
      type,
    };
    now = play({ ...inherited, ...subtask }, id, created + (place + 1) * 60_000, now, data);
  }
  const hasBegun = !["pending", "backlog"].includes(status);
  if (hasBegun) now += (2 + (title.length % 9) * 1.3) * hour;
  const firstCommit = now;
  const fixes: [message: string, at: number][] = [];
  let rounds = 0;
  for (const { at, resolution, round = rounds + 1, origin = "qa", ...finding } of scene.findings ??
    []) {
    if (round > rounds) now += 5.2 * hour;
    rounds = round;
    if (finding.fix && !finding.status) fixes.push([finding.fix, now - hour]);
    const [file, line] = at.split(":");
    data.findings.push({
      id: idFor(finding.expected),
      task_id: id,
      status: "verified",
      ...finding,
      origin,
      round,
      author_slug: `${team}-${origin}`,
      file,
      line: Number(line),
      resolution_note: resolution,
      created_at: timeAt(now - 4 * hour),
      updated_at: finding.status === "open" ? null : timeAt(now),
    });
  }

  const developer = idFor(`${team}-dev`);
  const hasCode = !scene.subtasks && !type && status !== "cancelled";
  const number = 101 + data.tasks.length;
  const commit = (message: string, at: number): unknown => ({
    hash: hexFor(message, 40),
    message,
    timestamp: timeAt(at),
    author_agent_id: developer,
  });
  const ending: Partial<SampleTask> = {
    [scene.subtasks ? "pm_notes" : "dev_notes"]: scene.outcome && `## Summary\n${scene.outcome}`,
    ...(!scene.subtasks &&
      status !== "cancelled" && { orchestration_markers: { original_developer: developer } }),
    ...(hasCode && {
      pr_url: `https://git.example/ferries/${slug ?? "office"}/pull/${number}`,
      commits: [commit(title, firstCommit), ...fixes.map(([message, at]) => commit(message, at))],
    }),
  };
  const isFinished = status === "completed" || status === "cancelled";
  if (!isFinished) data.endings[id] = ending;
  data.tasks.push(
    newTask({
      id,
      title,
      description: scene.why,
      acceptance_criteria: scene.criteria ?? [],
      status,
      priority,
      team,
      task_type: type ?? (scene.subtasks ? "planning" : "code"),
      project_id: project ? idFor(project) : null,
      project_slug: slug,
      parent_task_id: parentId,
      dependency_ids: (scene.waitsFor ?? []).map(idFor),
      blocker_ids: (scene.blocked ?? []).map(idFor),
      created_by: idFor(parentId ? `${team}-pm` : "product-owner"),
      assigned_to: idFor(`${team}-pm`),
      created_at: timeAt(created),
      started_at: hasBegun ? timeAt(start + hour / 3) : null,
      updated_at: hasBegun ? timeAt(now) : null,
      completed_at: status === "completed" ? timeAt(now) : null,
      revision_count: rounds,
      ...(isFinished && ending),
    }),
  );
  return now;
}

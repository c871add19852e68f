import { hexFor, idFor, newTask, timeAt, type SampleData } from "../../src/sources/sample/data";
import { sampleStory } from "../../src/sources/sample/story";

const words =
  "ticket gate sailing refund timetable booking deck alert fare retry cache import report crew tide ramp queue receipt export schedule the a when after before every should keeps drops checks".split(
    " ",
  );
const teams = ["backend", "backend", "frontend", "ux_ui"];

/**
 * Exactly `size` tasks for the sample API: lone roots and trees up to three deep, with notes,
 * commits, rework and dependencies. The newest twentieth is unfinished.
 */
export function largeHistory(size: number, seed = 1): SampleData {
  let state = seed;
  const below = (limit: number) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * limit);
  };
  const pick = <T>(items: T[]) => items[below(items.length)]!;
  const phrase = (length: number) =>
    Array.from({ length }, () => pick(words))
      .join(" ")
      .replace(/^./, (first) => first.toUpperCase());
  const prose = (sentences: number) =>
    Array.from({ length: sentences }, () => `${phrase(8 + below(8))}.`).join(" ");

  const { projects, agents } = sampleStory();
  const data: SampleData = { tasks: [], findings: [], projects, agents };
  while (data.tasks.length < size) {
    const first = data.tasks.length;
    const treeSize = Math.min(below(10) < 4 ? 1 : 3 + below(14), size - first);
    const [team, project, isOpen] = [pick(teams), pick(projects), first >= size * 0.95];
    for (let place = 0; place < treeSize; place++) {
      const id = idFor(`${seed} ${first + place}`);
      const created = Date.UTC(2025, 0, 6) + (first + place) * 1_800_000;
      const ended = timeAt(created + (treeSize - place) * 7_200_000);
      const finished = place > 0 && below(30) === 0 ? "cancelled" : "completed";
      const status = isOpen ? pick(["pending", "in_progress", "awaiting_qa"]) : finished;
      const bounces = below(6) === 0 ? 1 + below(2) : 0;
      const developer = idFor(`${team}-dev`);
      data.tasks.push(
        newTask({
          id,
          title: phrase(4 + below(5)),
          description: prose(2 + below(6)),
          acceptance_criteria: Array.from({ length: 1 + below(3) }, () => phrase(9)),
          status,
          priority: below(4),
          sequence: place,
          team,
          project_id: project.id,
          project_slug: project.slug,
          parent_task_id: place === 0 ? null : data.tasks[first + below(Math.min(place, 3))]!.id,
          dependency_ids:
            first > 0 && below(isOpen ? 4 : 25) === 0 ? [data.tasks[first - 1]!.id] : [],
          created_by: idFor("product-owner"),
          assigned_to: idFor(`${team}-pm`),
          created_at: timeAt(created),
          started_at: timeAt(created + 600_000),
          updated_at: ended,
          completed_at: status === "completed" ? ended : null,
          revision_count: bounces,
          branch_name: `feature/${team}/${id.slice(0, 8)}`,
          pr_url: `https://git.example/ferries/${project.slug}/pull/${first + place}`,
          commits: Array.from({ length: 1 + bounces }, (_, round) => ({
            hash: hexFor(id + round, 40),
            message: phrase(6),
            timestamp: ended,
            author_agent_id: developer,
          })),
          dev_notes: `## Summary\n${prose(2)}\n\n## Changes\n- src/${pick(words)}.ts`,
          qa_notes: `## Summary\n${prose(2)}\n\n## Verdict\npassed`,
          plan: { approach: prose(4) },
          progress_updates: [{ timestamp: ended, agent_id: developer, message: prose(2) }],
        }),
      );
      for (let round = 1; round <= bounces; round++) {
        data.findings.push({
          id: idFor(id + round),
          task_id: id,
          origin: "qa",
          round,
          author_slug: `${team}-qa`,
          file: `src/${pick(words)}.ts`,
          line: 1 + below(300),
          severity: pick(["blocker", "major", "minor", "nit"]),
          expected: phrase(8),
          actual: phrase(8),
          fix: phrase(6),
          status: below(10) === 0 ? "open" : "verified",
          created_at: timeAt(created + round * 1_000_000),
        });
      }
    }
  }
  return data;
}

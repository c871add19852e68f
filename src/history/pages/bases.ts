import { stringify } from "yaml";

/** By property, so that a base finds task notes wherever they have been moved. */
const isTask = 'file.hasProperty("annals_id")';
const isRoot = 'file.hasProperty("narrative")';

const properties = {
  "formula.task": { displayName: "Task" },
  "formula.month": { displayName: "Month" },
  "note.completed_at": { displayName: "Completed" },
  "note.open_findings": { displayName: "Open findings" },
};
const formulas = {
  task: "file.asLink(title)",
  month: 'if(completed_at, date(completed_at).format("YYYY-MM"), "No date")',
};

function table(name: string, columns: string[], rest: object = {}): object {
  const sort = [{ property: "completed_at", direction: "DESC" }];
  return { type: "table", name, ...rest, order: ["formula.task", ...columns], sort };
}

const groupedBy = (property: string, direction = "ASC"): object => ({
  groupBy: { property, direction },
});
const where = (condition: string): object => ({ filters: { and: [condition] } });

const bases = {
  Roots: {
    filters: { and: [isTask, isRoot] },
    views: [
      table(
        "By month",
        ["project", "completed_at", "narrative"],
        groupedBy("formula.month", "DESC"),
      ),
      table("By project", ["status", "completed_at", "narrative"], groupedBy("project")),
      table(
        "Narratives to check",
        ["project", "narrative", "narrative_by"],
        where('narrative == "draft" || narrative == "stale"'),
      ),
      table(
        "Open findings",
        ["project", "open_findings", "completed_at"],
        where("open_findings > 0"),
      ),
    ],
  },
  Tasks: {
    filters: { and: [isTask] },
    views: [
      table("All tasks", [
        "status",
        "type",
        "priority",
        "project",
        "assignee",
        "parent",
        "completed_at",
      ]),
      table("By assignee", ["status", "project", "completed_at"], groupedBy("assignee")),
      table("By team", ["status", "assignee", "completed_at"], groupedBy("team")),
    ],
  },
};

/** The ready `.base` files, by path. Once written, they are the reader's to change. */
export function baseFiles(folder: string): Map<string, string> {
  return new Map(
    Object.entries(bases).map(([name, { filters, views }]) => [
      [folder, "_Bases", `${name}.base`].filter(Boolean).join("/"),
      stringify({ filters, formulas, properties, views }, { lineWidth: 0 }),
    ]),
  );
}

import { stringify } from "yaml";
import { nameIn, type Shape } from "../../notes/shape/shape";

/** By property, so that a base finds task notes wherever they have been moved. */
const isTask = 'file.hasProperty("annals_id")';

/** The ready `.base` files, by path. Once written, they are the reader's to change. */
export function baseFiles(folder: string, shape?: Shape): Map<string, string> {
  const has = (ours: string): boolean => nameIn(shape, ours) !== undefined;
  /** A renamed property may be spelled like a word of the formulas, or hold a dash. */
  const inFormula = (ours: string): string =>
    nameIn(shape, ours) === ours ? ours : `note["${nameIn(shape, ours) ?? ""}"]`;
  const column = (ours: string): string =>
    nameIn(shape, ours) === ours ? ours : `note.${nameIn(shape, ours) ?? ""}`;
  const labels = shape?.labels ? [shape.labels === "tags" ? "tags" : "labels"] : [];

  /** None, if the property that the view is about is left out. */
  const table = (name: string, columns: string[], about = "annals_id", rest = {}): object[] => {
    const order = ["formula.task", ...columns.filter(has).map(column)];
    const sort = has("completed_at")
      ? [{ property: column("completed_at"), direction: "DESC" }]
      : [];
    return has(about) ? [{ type: "table", name, ...rest, order, sort }] : [];
  };
  const groupedBy = (name: string, ours: string, columns: string[]): object[] =>
    table(name, columns, ours, { groupBy: { property: column(ours), direction: "ASC" } });
  const where = (condition: string): object => ({ filters: { and: [condition] } });

  const [completed, narrative] = [inFormula("completed_at"), inFormula("narrative")];
  const formulas = {
    task: `file.asLink(${has("title") ? inFormula("title") : ""})`,
    month: has("completed_at")
      ? `if(${completed}, date(${completed}).format("YYYY-MM"), "No date")`
      : undefined,
  };
  const properties = Object.fromEntries(
    [
      ["formula.task", "Task"],
      ...(has("completed_at") ? [["formula.month", "Month"]] : []),
      ...Object.entries({ completed_at: "Completed", open_findings: "Open findings" })
        .filter(([ours]) => has(ours))
        .map(([ours, shown]) => [`note.${nameIn(shape, ours) ?? ""}`, shown]),
    ].map(([key = "", displayName]) => [key, { displayName }]),
  );

  const roots = {
    filters: { and: [isTask, `file.hasProperty("${nameIn(shape, "narrative") ?? ""}")`] },
    views: [
      ...table("By month", ["project", "completed_at", "narrative"], "completed_at", {
        groupBy: { property: "formula.month", direction: "DESC" },
      }),
      ...groupedBy("By project", "project", ["status", "completed_at", "narrative"]),
      ...table(
        "Narratives to check",
        ["project", "narrative", "narrative_by"],
        "narrative",
        where(`${narrative} == "draft" || ${narrative} == "stale"`),
      ),
      ...table(
        "Open findings",
        ["project", "open_findings", "completed_at"],
        "open_findings",
        where(`${inFormula("open_findings")} > 0`),
      ),
    ],
  };
  const tasks = {
    filters: { and: [isTask] },
    views: [
      ...table("All tasks", [
        ...["status", "type", "priority", "project", "assignee", "parent", "completed_at"],
        ...labels,
      ]),
      ...groupedBy("By assignee", "assignee", ["status", "project", "completed_at"]),
      ...groupedBy("By team", "team", ["status", "assignee", "completed_at"]),
    ],
  };
  // Only that property tells a root from a subtask.
  const bases = { ...(has("narrative") && { Roots: roots }), Tasks: tasks };
  return new Map(
    Object.entries(bases).map(([name, { filters, views }]) => [
      [folder, "_Bases", `${name}.base`].filter(Boolean).join("/"),
      stringify({ filters, formulas, properties, views }, { lineWidth: 0 }),
    ]),
  );
}

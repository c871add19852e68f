import { oneLine } from "../../markdown/escape";
import {
  describeCounts,
  describeLoneBoxes,
  describeUnderOpenRoots,
  isProblem,
  type SyncItem,
  type SyncReport,
} from "../../sync/report";
import { count } from "../../wording/phrases";

const mostLines = 20;

/** A sync's end: what needs attention, then the counts for each outcome. */
export function describeReport(report: SyncReport): string {
  const worthALine = (item: SyncItem): boolean =>
    isProblem(item) || item.outcome === "rescued" || item.message !== undefined || report.dryRun;
  const items = report.items
    .filter(worthALine)
    .sort((a, b) => Number(isProblem(b)) - Number(isProblem(a)));
  const { roots, tasksInTrees, linkedTasks } = report.selected;
  const linked = linkedTasks > 0 ? `, and ${count(linkedTasks, "task")} that they link to` : "";
  return (
    [
      ...capped(items.map(describeItem)),
      ...capped(report.warnings.map((warning) => `warning: ${warning}`)),
      ...(report.hints ?? []).map((hint) => `hint: ${hint} See "annals reshape --help".`),
      ...(report.incomplete ? [`incomplete: ${report.incomplete}`] : []),
      ...(report.cancelled ? ["Stopped early. The next sync goes on from here."] : []),
      ...describeUnderOpenRoots(report, 'as in "--group-type epic"'),
      ...describeLoneBoxes(report, '"--lone" asks for all of them, or for a "#tag" or a folder.'),
      `${report.source}: ${count(roots, "root")} with ${count(tasksInTrees, "task")} in all${linked}`,
      `${report.source}: ${describeCounts(report)}${report.dryRun ? " (dry run: nothing was written)" : ""}`,
    ]
      // A line break in an id or a server's message would pass for a line of ours.
      .map(oneLine)
      .join("\n")
  );
}

function describeItem({ outcome, path, id, message }: SyncItem): string {
  const said =
    message ?? (outcome === "rescued" ? 'Your words are now under "Rescued text".' : undefined);
  return [outcome, path ?? id, said].filter(Boolean).join(": ");
}

export function capped(lines: string[]): string[] {
  if (lines.length <= mostLines) return lines;
  return [
    ...lines.slice(0, mostLines),
    `… and ${lines.length - mostLines} more; "--json" lists them all`,
  ];
}

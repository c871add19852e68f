import { oneLine, plainText } from "../../markdown/escape";
import { outcomeNames } from "../../tasks/outcome";
import { dayIn } from "../../tasks/time";
import { isShipped, statedEnding } from "../../vault/finished";
import type { VaultModel } from "../../vault/model";
import { peopleOn, projectOf, type Noted } from "../../vault/noted";
import { count, spoken } from "../../wording/phrases";
import { byName, details, list, section, taskLink } from "./blocks";
import type { Page } from "./page";

/** A record of what someone took part in. It rates nobody, as a tracker's fields cannot. */
export function personPages(model: VaultModel): Page[] {
  const everyone = byName(model.tasks, (task) => [...peopleOn(task.facts), ...reviewersOf(task)]);
  return [...everyone].map(([name, tasks]) => ({
    kind: "person",
    name,
    render(links) {
      const line = (task: Noted, remark?: string): string => {
        const { state, status, completedAt } = task.facts;
        const day = completedAt && dayIn(model.zone, completedAt);
        const end = state === "completed" ? day : plainText(spoken(status));
        const ending = state === "completed" && (model.finishedOf(task) ?? statedEnding(task));
        const outcome = ending && !isShipped(ending) && outcomeNames[ending.outcome].toLowerCase();
        return details(taskLink(task, links), end, outcome, remark);
      };
      const raised = (task: Noted): number => reviewersOf(task).filter((by) => by === name).length;
      const isAuthor = ({ facts }: Noted): boolean =>
        facts.authors?.some((author) => oneLine(author) === name) ?? false;
      const assigned = tasks.filter(
        (task) => !isAuthor(task) && peopleOn(task.facts).includes(name),
      );
      const reviewed = tasks.filter((task) => raised(task) > 0);
      const projects = list([...byName(tasks, (task) => [projectOf(task)])], ([project, own]) =>
        details(links.page("project", project), count(own.length, "task")),
      );
      return [
        section("## Projects", projects),
        section(
          "## Worked on",
          list(tasks.filter(isAuthor), (task) => line(task)),
        ),
        section(
          "## Assigned",
          list(assigned, (task) => line(task)),
        ),
        section(
          "## Raised findings on",
          list(reviewed, (task) => line(task, count(raised(task), "finding"))),
        ),
      ];
    },
  }));
}

function reviewersOf({ facts }: Noted): string[] {
  return facts.findings?.map(({ author }) => oneLine(author ?? "")).filter(Boolean) ?? [];
}

import type { TaskFacts } from "../../tasks/task";
import { finishOf } from "../jira/meanings";
import { namedState } from "../status-words";
import type { StatusMap } from "../statuses";
import type { Columns, Field } from "./columns";

export interface Finish extends Pick<TaskFacts, "status" | "state" | "summary"> {
  /** Neither the status's name nor a date says so. */
  isGuess?: boolean;
}

/** A column such as `Completed` holds a date in one table, and `Yes` in another. */
export function flagOf(cell = ""): TaskFacts["state"] | undefined {
  return cell === "1" ? "completed" : cell === "0" ? "open" : namedState(cell);
}

export function finishIn(
  cell: (field: Field) => string | undefined,
  { maker, places }: Columns,
  map: StatusMap,
): Finish {
  const [status, completed] = [cell("status"), cell("completed")];
  const named = flagOf(status);
  if (maker === "jira") {
    const [category, resolution] = [namedState(cell("category")), cell("resolution")];
    const isResolved = (resolution ?? completed) !== undefined;
    // A resolution can be set while the work goes on, so it counts only for want of better.
    const told = category ?? named;
    const isGuess = !told && (isResolved || !places.has("resolution"));
    return (told ? told !== "open" : isResolved)
      ? { ...finishOf(status ?? "Done", resolution, map), isGuess }
      : { status: status ?? "Open", state: "open", isGuess };
  }
  const dated =
    cell("cancelled") && flagOf(cell("cancelled")) !== "open"
      ? "cancelled"
      : completed
        ? (flagOf(completed) ?? "completed")
        : undefined;
  // Linear's statuses are each team's own, and its dates are not.
  const state = (maker === "linear" ? (dated ?? named) : (named ?? dated)) ?? "open";
  const isFlag =
    !status || (/^(?:\P{L}+|x|no|yes|true|false)$/iu.test(status) && named !== undefined);
  const isGuess = !maker && status !== undefined && !named && !dated && !places.has("completed");
  return { status: isFlag ? state : status, state, isGuess };
}

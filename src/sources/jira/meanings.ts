import type { LinkKind, TaskFacts } from "../../tasks/task";
import { compareText } from "../../values/order";
import { namedState } from "../status-words";

/**
 * The status and state of an issue whose status is in the category Done. Only the names that a
 * site chose tell cancelled work apart. A resolution that says more than "Done" stands in for the
 * status, so that a note shows it and a user can map it.
 */
export function finishOf(status: string, resolution = ""): Pick<TaskFacts, "status" | "state"> {
  const isTelling = resolution !== "" && namedState(resolution) !== "completed";
  const told = isTelling && namedState(status) !== "cancelled" ? resolution : status;
  return { status: told, state: namedState(told) === "cancelled" ? "cancelled" : "completed" };
}

const sortable = (version: string): string =>
  version.replace(/\d+/g, (digits) => digits.padStart(12, "0"));

/** Of several fix versions the lowest is the milestone, and a note lists them all. */
export function versionsOf(names: string[]): { milestone?: string; listed?: string } {
  const sorted = [...new Set(names)].sort((a, b) => compareText(sortable(a), sortable(b)));
  return { milestone: sorted[0], listed: sorted.length > 1 ? sorted.join(", ") : undefined };
}

/**
 * From the name of a link's type. An inward link is the one that reads "is blocked by". Undefined
 * for "is duplicated by", which the duplicate's own link says.
 */
export function linkKindOf(type: string, isInward: boolean): LinkKind | undefined {
  if (/^(?:block|blo[qc])/i.test(type)) return isInward ? "waits-for" : "blocks";
  if (/^dupli[ck]/i.test(type)) return isInward ? undefined : "replaced-by";
  return "related";
}

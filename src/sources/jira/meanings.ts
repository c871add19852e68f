import type { LinkKind, TaskFacts } from "../../tasks/task";
import { compareText } from "../../values/order";
import { namedState } from "../status-words";
import { mappedState, type StatusMap } from "../statuses";

/**
 * For an issue whose status is in the category Done. Only the names that a site chose tell
 * cancelled work apart. A resolution that does so, or that the user has mapped, stands in for the
 * status, as "Done" would mislead.
 */
export function finishOf(
  status: string,
  resolution = "",
  map: StatusMap = {},
): Pick<TaskFacts, "status" | "state" | "summary"> {
  const mapped = mappedState(map, resolution);
  if (mapped) return { status: resolution, state: mapped };
  if (namedState(status) === "cancelled") return { status, state: "cancelled" };
  const named = namedState(resolution);
  if (named === "cancelled") return { status: resolution, state: named };
  const isTelling = resolution !== "" && resolution !== status && !named;
  return {
    status,
    state: "completed",
    summary: isTelling ? `Resolved as “${resolution}”.` : undefined,
  };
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

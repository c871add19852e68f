import * as z from "zod/mini";
import type { TaskFacts } from "../../tasks/task";

const statusSchema = z.object({
  symbol: z.string(),
  name: z._default(z.string(), ""),
  type: z.string(),
});
const statusList = z._default(z.array(statusSchema), []);

/** What we use of the Tasks plugin's settings. */
export const tasksSettingsSchema = z.object({
  /** A box that does not hold this text is no task. */
  globalFilter: z._default(z.string(), ""),
  statusSettings: z.optional(z.object({ coreStatuses: statusList, customStatuses: statusList })),
});

export type TasksSettings = z.infer<typeof tasksSettingsSchema>;

export interface BoxStatus extends Pick<TaskFacts, "status" | "state"> {
  /** It looks finished, though no setting says so. */
  isUnknown?: true;
}

const usual = [
  { symbol: " ", name: "Todo", type: "TODO" },
  { symbol: "x", name: "Done", type: "DONE" },
  { symbol: "/", name: "In progress", type: "IN_PROGRESS" },
  { symbol: "-", name: "Cancelled", type: "CANCELLED" },
  { symbol: "X", name: "Done", type: "DONE" },
];

/** Undefined for a mark that makes its line no task. */
export function boxStatus(
  symbol: string,
  { statusSettings: own }: TasksSettings,
): BoxStatus | undefined {
  const statuses = own ? [...own.coreStatuses, ...own.customStatuses, ...usual.slice(0, 2)] : usual;
  const found = statuses.find((status) => status.symbol === symbol);
  const isUnknown = /[XV✓✔√]/iu.test(symbol) || undefined;
  if (!found) return { status: `[${symbol}]`, state: "open", isUnknown };
  const { name, type } = found;
  if (type === "NON_TASK") return undefined;
  const state = type === "DONE" ? "completed" : type === "CANCELLED" ? "cancelled" : "open";
  return { status: name.trim() || `[${symbol}]`, state };
}

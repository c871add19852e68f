import { InvalidArgumentError, Option } from "commander";
import {
  columnsFrom,
  dateOrders,
  tableSettingsSchema,
  zoneSchema,
  type DateOrder,
  type TableSettings,
} from "../../sources/csv/settings";
import { sourceKind } from "../../sources/kinds";
import type { Settings, SourceSettings } from "../../sync/settings";
import { parseJsonAs } from "../../values/json";
import type { DeviceMemory } from "../../vault/ports";

export interface TableOptions {
  column?: Record<string, string>;
  dateOrder?: DateOrder;
  exportZone?: string;
}

export function tableOptions(): Option[] {
  return [
    new Option(
      "--column <field=header>",
      'which column holds a field, such as "title=Task name"; repeat it for several; remembered (CSV)',
    ).argParser((value, earlier: TableOptions["column"]) => ({
      ...earlier,
      ...columnsFrom([value]),
    })),
    new Option(
      "--date-order <order>",
      "how to read 03/04/2026 when no date shows it; remembered (CSV)",
    ).choices(dateOrders),
    new Option(
      "--export-zone <zone>",
      "the zone of times that name none, such as Europe/Lisbon; remembered (CSV, default: UTC)",
    ).argParser((zone) => {
      const problem = zoneSchema.safeParse(zone).error?.issues[0]?.message;
      if (problem) throw new InvalidArgumentError(problem);
      return zone;
    }),
  ];
}

/**
 * How a source's table is read. The plugin's settings say it for a source that they have. For any
 * other this device remembers the flags, by the source's name, as each export may be a new file.
 */
export function tableFor(
  { kind, name, table }: SourceSettings,
  { column, dateOrder, exportZone: zone }: TableOptions,
  { settings, ports: { memory } }: { settings: Settings; ports: { memory: DeviceMemory } },
): TableSettings | undefined {
  if (!sourceKind(kind).hasColumns) return undefined;
  const key = `table:${name}`;
  const isInSettings = settings.sources.some((source) => source.name === name);
  const known = isInSettings ? table : parseJsonAs(tableSettingsSchema, memory.get(key));
  if (!(column ?? dateOrder ?? zone)) return known;
  const joined = {
    columns: { ...known?.columns, ...column },
    dateOrder: dateOrder ?? known?.dateOrder,
    zone: zone ?? known?.zone,
  };
  if (!isInSettings) memory.set(key, JSON.stringify(joined));
  return joined;
}

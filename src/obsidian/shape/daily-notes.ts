import type { Vault } from "obsidian";
import * as z from "zod/mini";
import { isoDay } from "../../notes/shape/day-format";
import type { DailyNotes } from "../../notes/shape/shape";
import { parseJson } from "../../values/json";
import { lenient } from "../../values/schemas";

const configSchema = z.object({ folder: lenient(z.string()), format: lenient(z.string()) });

/** The settings of the app's Daily notes. It has no API for them, and no file while they are as usual. */
export async function dailyNotesOf({ adapter, configDir }: Vault): Promise<DailyNotes> {
  const text = await adapter.read(`${configDir}/daily-notes.json`).catch(() => "{}");
  const { folder = "", format = "" } = configSchema.safeParse(parseJson(text)).data ?? {};
  return {
    folder: folder.trim().replace(/^\/|\/$/g, "") || undefined,
    format: format.trim() || isoDay,
  };
}

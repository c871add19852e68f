import { registerAudits } from "./audits/register";
import { registerAdoption } from "./adoption/register";
import { registerApi } from "./api/register";
import type { Context } from "./context";
import { registerDesk } from "./desk/register";
import { registerHistory } from "./history/register";
import { registerModel } from "./model/register";
import { registerFindings } from "./findings/register";
import { registerNarrative } from "./narrative/register";
import { registerNotes } from "./notes/register";
import { registerPages } from "./pages/register";
import { registerRepository } from "./repository/register";
import { registerSettings } from "./settings/register";
import { registerSources } from "./sources/register";
import { registerSync } from "./sync/register";

/** Each feature has a folder and a line here. Their settings appear in this order. */
export const features: readonly ((context: Context) => void)[] = [
  registerSources,
  registerSettings,
  registerPages,
  registerRepository,
  registerModel,
  registerSync,
  registerNotes,
  registerNarrative,
  registerDesk,
  registerHistory,
  registerApi,
  registerFindings,
  registerAdoption,
  registerAudits,
];

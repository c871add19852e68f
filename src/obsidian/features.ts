import type { Context } from "./context";
import type { EarlyRegistry } from "./startup/early-registry";

export type Register = (context: Context, early: EarlyRegistry) => void;

/** Each feature has a folder and a line here. Their settings appear in this order. */
export const features: readonly (() => Promise<Register>)[] = [
  async () => (await import("./sources/register")).registerSources,
  async () => (await import("./settings/register")).registerSettings,
  async () => (await import("./shape/register")).registerShape,
  async () => (await import("./pages/register")).registerPages,
  async () => (await import("./repository/register")).registerRepository,
  async () => (await import("./model/register")).registerModel,
  async () => (await import("./sync/register")).registerSync,
  async () => (await import("./notes/register")).registerNotes,
  async () => (await import("./narrative/register")).registerNarrative,
  async () => (await import("./desk/register")).registerDesk,
  async () => (await import("./history/register")).registerHistory,
  async () => (await import("./api/register")).registerApi,
  async () => (await import("./findings/register")).registerFindings,
  async () => (await import("./adoption/register")).registerAdoption,
  async () => (await import("./audits/register")).registerAudits,
];

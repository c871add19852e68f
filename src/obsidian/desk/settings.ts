import { draftsOf } from "../../app/drafts";
import type { Upkeep } from "../../app/upkeep";
import { sweepHoursOf } from "../../oversight/sweep/schedule";
import { count } from "../../wording/phrases";
import type { Context } from "../context";
import { contextTokensKey, contextTokensOf } from "../narrative/drafting";
import type { SettingsSection } from "../settings/tab";
import { everyHoursLabel } from "./sweeps";
import { allowDrafts } from "./upkeep";

const contextOptions = Object.fromEntries(
  [4096, 8192, 16_384, 32_768, 65_536, 131_072].map((tokens) => [tokens, count(tokens, "token")]),
);

export function deskSettings(context: Context, upkeep: Upkeep): SettingsSection {
  const { settings, settingsTab } = context;
  const drafts = draftsOf(context.annals);
  const hourOptions = (): Record<string, string> =>
    Object.fromEntries(
      [0, 1, 3, 6, 12, 24, sweepHoursOf(settings.current)].map((hours) => [
        hours,
        everyHoursLabel(hours),
      ]),
    );
  return {
    definitions: () => [
      {
        type: "group",
        heading: "Auditor's desk",
        items: [
          {
            name: "Draft narratives automatically",
            desc: "On this device. The model drafts once for each finished task that joins the queue, and never replaces your text.",
            control: { type: "toggle", key: "automaticDrafts" },
          },
          {
            name: "Context for drafts",
            desc: "How much this device's model can take in. A larger tree is cut by importance, and its draft says so.",
            control: { type: "dropdown", key: "contextTokens", options: contextOptions },
          },
          {
            name: "Sweep",
            desc: "Writes a dated report of patterns in recent work, when there is new activity. It needs no model.",
            visible: !settings.problem,
            control: { type: "dropdown", key: "sweepHours", options: hourOptions() },
          },
        ],
      },
    ],
    values: {
      automaticDrafts: {
        get: () => drafts.consent !== undefined,
        // The switch springs back when there is no model, or the question is cancelled.
        set: (on) =>
          on
            ? allowDrafts(context, upkeep).finally(() => settingsTab.update())
            : drafts.withdrawConsent(),
      },
      contextTokens: {
        get: () => String(contextTokensOf(context)),
        set: (tokens) => context.device.set(contextTokensKey, String(tokens)),
      },
      sweepHours: {
        get: () => String(sweepHoursOf(settings.current)),
        set: (hours) => settings.update((all) => ({ ...all, sweepHours: Number(hours) })),
      },
    },
  };
}

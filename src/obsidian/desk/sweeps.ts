import { describeSwept, sweepNow } from "../../app/sweep";
import { sweepHoursOf } from "../../oversight/sweep/schedule";
import type { Context } from "../context";
import { noNotesYet } from "./panel";
import { notesOfKind } from "./reach";
import type { SweepActions } from "./sweeps-panel";

export interface Sweeps extends Omit<SweepActions, "rendering"> {
  sweep: () => Promise<{ message: string; path?: string }>;
}

export function everyHoursLabel(hours: number): string {
  return hours === 0 ? "Never" : `Every ${hours === 1 ? "hour" : `${hours} hours`}`;
}

export function sweepActions(context: Context): Sweeps {
  const { annals, vault, device, settings } = context;
  return {
    async sweep() {
      const swept = await sweepNow(annals);
      return {
        message: swept.report ? describeSwept(swept) : noNotesYet,
        path: swept.report?.path,
      };
    },
    async reports() {
      const folder = [settings.current.folder, "_Sweeps"].filter(Boolean).join("/");
      return (await notesOfKind(context, folder, "annals_sweep"))
        .map(({ path, basename }) => ({ path, name: basename }))
        .sort((a, b) => b.name.localeCompare(a.name, "en", { numeric: true }));
    },
    read: (path) => vault.read(path),
    schedule() {
      const hours = sweepHoursOf(settings.current);
      if (device.browseOnly) return "This device only browses, so it sweeps only on request.";
      return hours === 0
        ? "Sweeps run only on request."
        : `${everyHoursLabel(hours)} while there is new activity, and sooner after an alert.`;
    },
  };
}

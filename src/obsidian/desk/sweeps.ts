import { sweepHoursSchema, type SweepTrigger } from "../../oversight/sweep/schedule";
import { Sweeper } from "../../oversight/sweep/sweeper";
import { count } from "../../wording/phrases";
import type { Context } from "../context";
import { noNotesYet } from "./panel";
import { atQuietMoments, failureTeller } from "./quiet-moments";
import { notesOfKind } from "./reach";
import type { SweepActions } from "./sweeps-panel";

export interface Sweeps extends Omit<SweepActions, "rendering"> {
  sweep: () => Promise<{ message: string; path?: string }>;
  /** Brings the next sweep forward, as far as the throttle allows. */
  afterAlert: () => void;
}

export function sweepHoursOf({ settings }: Context): number {
  return (
    sweepHoursSchema.safeParse(settings.current.sweepHours).data ??
    sweepHoursSchema.parse(undefined)
  );
}

export function everyHoursLabel(hours: number): string {
  return hours === 0 ? "Never" : `Every ${hours === 1 ? "hour" : `${hours} hours`}`;
}

export function scheduleSweeps(context: Context): Sweeps {
  const { annals, vault, device, settings, ports, exclusively } = context;
  const sweeper = new Sweeper({
    vault,
    exclusively,
    clock: ports.clock,
    memory: device,
    notes: () => annals.notes(),
    settings: () => ({ folder: settings.current.folder, everyHours: sweepHoursOf(context) }),
  });
  const tell = failureTeller(context);
  let trigger: SweepTrigger = "schedule";
  const wantSweep = atQuietMoments(context, () => {
    void sweeper.runIfDue(trigger).then((outcome) => {
      if (outcome.kind !== "skipped") tell(outcome.kind === "failed" ? outcome.message : undefined);
    });
    trigger = "schedule";
  });

  return {
    afterAlert() {
      trigger = "alert";
      wantSweep();
    },
    async sweep() {
      const { sources, report } = await sweeper.run();
      if (!report) return { message: noNotesYet };
      const observations = sources.flatMap((source) => source.observations);
      const same = report.outcome === "unchanged" ? ", as in today's report" : "";
      return {
        message: `Swept: ${count(observations.length, "observation")}${same}.`,
        path: report.path,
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
      const hours = sweepHoursOf(context);
      if (device.browseOnly) return "This device only browses, so it sweeps only on request.";
      return hours === 0
        ? "Sweeps run only on request."
        : `${everyHoursLabel(hours)} while there is new activity, and sooner after an alert.`;
    },
  };
}

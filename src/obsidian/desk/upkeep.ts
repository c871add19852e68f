import { draftsOf } from "../../app/drafts";
import { Upkeep } from "../../app/upkeep";
import { remarksOn } from "../../history/pages/report";
import { listOf } from "../../wording/phrases";
import type { Context } from "../context";
import { contextTokensOf, modelUnlessBrowsing } from "../narrative/drafting";
import { BacklogDialog } from "./backlog-dialog";

export function startUpkeep(context: Context): Upkeep {
  const { annals, listeners, settings, device, attempt, signal } = context;
  let remarks = "";
  const upkeep = new Upkeep(annals, {
    pages: () => settings.current.pages === true,
    sweeps: true,
    drafter: () => ({
      model: modelUnlessBrowsing(context),
      contextTokens: contextTokensOf(context),
    }),
    mustWait() {
      const { starting, browseOnly, settingsProblem, sources } = listeners.status();
      const isHalfWritten = sources.some(({ progress, isStopped }) => progress ?? isStopped);
      return starting || browseOnly || isHalfWritten || settingsProblem !== undefined;
    },
    tell(news) {
      if (news.kind === "failed") attempt(() => news.message);
      if (news.kind !== "pages") return;
      const [before, now] = [remarks, listOf(remarksOn(news.report), 2)];
      remarks = now;
      if (now && now !== before) attempt(() => now);
    },
    signal,
  });
  listeners.changed.listen(() => {
    if (device.browseOnly) draftsOf(annals).interrupt();
    for (const { report } of listeners.status().sources) if (report) void upkeep.synced(report);
    upkeep.catchUp();
  });
  return upkeep;
}

/** Asks first when roots already wait. Rejects when there is no model to ask. */
export async function allowDrafts(context: Context, upkeep: Upkeep): Promise<void> {
  const { app, annals, show } = context;
  const model = modelUnlessBrowsing(context);
  const waiting = draftsOf(annals).due(await annals.model());
  const choice =
    waiting.length === 0
      ? "new"
      : await new Promise((answer) =>
          show(new BacklogDialog(app, { waiting: waiting.length, model, answer })),
        );
  if (!choice) return;
  draftsOf(annals).giveConsent(choice === "all" ? waiting : []);
  upkeep.want();
}

import { Pages } from "../../history/pages/pages";
import { describePages, remarksOn, type PagesReport } from "../../history/pages/report";
import { notesWritten, type SyncReport } from "../../sync/report";
import { listOf } from "../../wording/phrases";
import type { Context } from "../context";
import type { SettingsSection } from "../settings/tab";
import { registerExport } from "./export";

type Update = (restoreBases: boolean) => Promise<PagesReport>;

export function registerPages(context: Context): void {
  const { annals, vault, ports, settings, signal, exclusively } = context;
  const pages = new Pages({ vault, clock: ports.clock }, () => annals.notes());
  // Without the lock, the plugin and a command could both create one page.
  const update: Update = (restoreBases) =>
    exclusively(() => pages.update({ folder: settings.current.folder, restoreBases, signal }));
  const updateOnRequest = async (): Promise<string> => {
    if (settings.problem) throw new Error(settings.problem);
    const report = await update(true);
    return [describePages(report), listOf(remarksOn(report), 2)].join(" ").trim();
  };
  context.registry.addCommand({
    id: "update-pages",
    name: "Update project, people and week pages",
    icon: "layout-list",
    callback: () => context.attempt(updateOnRequest),
  });
  context.settingsTab.addSection(pagesSection(context, updateOnRequest));
  followSyncs(context, update);
  registerExport(context);
}

/** After a source's first sync since the start, and after each later one that wrote a note. */
function followSyncs({ listeners, settings, attempt }: Context, update: Update): void {
  const seen = new Map<string, SyncReport>();
  let told = "";
  listeners.changed.listen(() => {
    let isDue = false;
    for (const { name, report } of listeners.status().sources) {
      if (!report || seen.get(name) === report) continue;
      isDue ||= !seen.has(name) || notesWritten(report) > 0;
      seen.set(name, report);
    }
    if (!isDue || !settings.current.pages) return;
    attempt(async () => {
      const report = await update(false);
      const [before, news] = [told, listOf(remarksOn(report), 2)];
      told = news;
      return news && news !== before ? news : undefined;
    });
  });
}

function pagesSection(
  { settings, attempt }: Context,
  update: () => Promise<string>,
): SettingsSection {
  return {
    definitions: () => [
      {
        type: "group",
        heading: "Pages",
        visible: !settings.problem,
        items: [
          {
            name: "Update pages after each sync",
            desc: "Keeps a page for each project and person, and a report for each week.",
            control: { type: "toggle", key: "pages" },
          },
        ],
      },
    ],
    values: {
      pages: {
        get: () => settings.current.pages ?? false,
        async set(on) {
          await settings.update((all) => ({ ...all, pages: on === true || undefined }));
          if (on === true) attempt(update);
        },
      },
    },
  };
}

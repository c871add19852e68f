import { updatePages } from "../../app/history";
import { describePages, remarksOn } from "../../history/pages/report";
import { listOf } from "../../wording/phrases";
import type { Context } from "../context";
import type { SettingsSection } from "../settings/tab";
import { registerExport } from "./export";
import { registerReport } from "./report";

export function registerPages(context: Context): void {
  const { annals, settings, signal } = context;
  const updateOnRequest = async (): Promise<string> => {
    if (settings.problem) throw new Error(settings.problem);
    const report = await updatePages(annals, { restoreBases: true, signal });
    return [describePages(report), listOf(remarksOn(report), 2)].join(" ").trim();
  };
  context.registry.addCommand({
    id: "update-pages",
    name: "Update project, people and week pages",
    icon: "layout-list",
    callback: () => context.attempt(updateOnRequest),
  });
  context.settingsTab.addSection(pagesSection(context, updateOnRequest));
  registerExport(context);
  registerReport(context);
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

import type { Command } from "commander";
import { alertsOf } from "../../app/alerts";
import { oneLine } from "../../markdown/escape";
import type { Alert } from "../../oversight/alerts";
import { summaryOf } from "../../tasks/finding";
import { formatInstant } from "../../tasks/time";
import { clip, count, spoken } from "../../wording/phrases";
import { addCommand } from "../command";
import { addOpenWorkOptions, type SourceOptions } from "../options/connections";
import { openVault, vaultOption, type VaultOptions } from "../options/open-vault";
import { finish, warn } from "../terminal";

interface Options extends VaultOptions, SourceOptions {
  dismiss?: string[];
}

export function addAlertsCommand(program: Command): void {
  const command = addCommand(program, {
    usage: "alerts",
    summary: "list the work that was sent back",
    details:
      'It checks each source, and lists what it and "sync --watch" have noticed on this computer, until you dismiss that. The first check tells only of work that is in rework now.',
    examples: ["annals alerts --vault ~/Notes", "annals alerts --vault ~/Notes --dismiss all"],
  })
    .addOption(vaultOption())
    .option(
      "--dismiss <ids...>",
      'take these alerts off the list, or "all"; the source is not told',
    );
  addOpenWorkOptions(command).action(listAlerts);
}

async function listAlerts(options: Options): Promise<void> {
  const { annals } = await openVault(options);
  const { alerts: all, warnings } = await alertsOf(annals).check();
  const dismissed = (options.dismiss ?? []).flatMap((id) => {
    const named = all.filter((alert) => id === "all" || alert.id === id);
    if (id === "all" || named.length > 0) return named;
    throw new Error(`No alert has the id "${id}". "annals alerts" lists them.`);
  });
  alertsOf(annals).setDismissed(dismissed, true);
  const alerts = all.filter((alert) => !dismissed.includes(alert));
  warnings.forEach(warn);
  const gone =
    dismissed.length > 0 ? ` ${count(new Set(dismissed).size, "was", "were")} dismissed.` : "";
  const rows = alerts.map((alert) => describeAlert(alert, annals.zone));
  const text = [...rows, `${count(alerts.length, "alert")}.${gone}`].join("\n\n");
  finish({ text, json: { alerts, warnings } }, options);
}

export function describeAlert(
  { id, title, text, at, status, findings }: Alert,
  zone: string,
): string {
  return [
    `${id}  ${clip(title, 80)}`,
    [at && `${formatInstant(at, zone)}:`, text, status && `Now ${spoken(status)}.`]
      .filter(Boolean)
      .join(" "),
    ...findings.map((finding) => clip(`${finding.severity}: ${summaryOf(finding)}`, 160)),
  ]
    .map(oneLine)
    .join("\n  ");
}

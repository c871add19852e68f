import { Notice } from "obsidian";
import { Alerts } from "../../oversight/alerts/alerts";
import type { Alert } from "../../oversight/alerts/notice";
import type { Reading } from "../../sources/source";
import { clip, count, listOf, messageOf } from "../../wording/phrases";
import { Announcer } from "../announcer";
import type { Context } from "../context";
import type { AlertActions } from "./alerts-panel";
import { followedSources } from "./reach";

export interface WatchedAlerts extends Pick<
  AlertActions,
  "list" | "problems" | "dismiss" | "restore"
> {
  /** After each new reading of a source, and each change to the list. */
  changed: Announcer;
}

export interface AlertHooks {
  show: () => void;
  onFresh: () => void;
  onReading: (source: string, reading: Reading) => void;
}

const noticeMs = 15_000;
const findingsInNotice = 3;

/** Has every sync notice alerts. A fresh one brings a notice, and the status bar counts them all. */
export function watchAlerts(
  context: Context,
  { show, onFresh, onReading }: AlertHooks,
): WatchedAlerts {
  const { device, connections, listeners, registry, signal } = context;
  const alerts = new Alerts(device, context.ports.clock);
  const changed = new Announcer();
  const failures = new Map<string, string>();
  const sources = (): string[] => followedSources(context).map(({ name }) => name);
  let notice: Notice | undefined;
  registry.register(() => notice?.hide());

  connections.watch = (connection) => {
    const { name } = connection;
    return alerts.watching(connection, {
      onReading(reading) {
        onReading(name, reading);
        failures.delete(name);
        changed.announce();
      },
      onChange(fresh) {
        if (signal.aborted) return;
        changed.announce();
        // What the very first sync finds is no news of this moment.
        const isNews = listeners.status().sources.some((one) => one.name === name && one.syncedAt);
        if (fresh.length === 0 || !isNews) return;
        notice?.hide();
        notice = new Notice(describe(fresh), noticeMs);
        notice.containerEl.addEventListener("click", show);
        onFresh();
      },
      onError(error) {
        failures.set(name, `Some alerts of ${name} may be missing. ${messageOf(error)}`);
        changed.announce();
      },
    });
  };

  const list = (): Alert[] => alerts.list(sources());
  let watched = "";
  listeners.changed.listen(() => {
    const before = watched;
    watched = [device.browseOnly, ...sources()].join();
    if (watched !== before) changed.announce();
  });
  const showCount = countInStatusBar(registry.addStatusBarItem(), show);
  changed.listen(() => showCount(list().length));
  return {
    changed,
    list,
    problems: () =>
      device.browseOnly
        ? ["This device only browses, so it notices no alerts."]
        : sources().flatMap((name) => failures.get(name) ?? []),
    dismiss(dismissed) {
      for (const alert of dismissed) alerts.dismiss(alert);
      notice?.hide();
      changed.announce();
    },
    restore(dismissed) {
      for (const alert of dismissed) alerts.restore(alert);
      changed.announce();
    },
  };
}

function describe(fresh: readonly Alert[]): string {
  const [first, second] = fresh;
  if (!first || second)
    return `${count(fresh.length, "alert")}: ${listOf(
      fresh.map(({ title }) => `"${clip(title, 60)}"`),
      3,
    )}.`;
  const findings = first.findings.map(
    ({ severity, title, actual, description, expected }) =>
      `• ${severity}: ${clip(title ?? actual ?? description ?? expected ?? "no details", 160)}`,
  );
  const rest = findings.length - findingsInNotice;
  return [
    `Alert: ${first.title}`,
    clip(first.text, 200),
    ...findings.slice(0, findingsInNotice),
    ...(rest > 0 ? [`and ${count(rest, "more finding")}`] : []),
  ].join("\n");
}

function countInStatusBar(el: HTMLElement, activate: () => void): (amount: number) => void {
  el.addClass("annals-alert-count", "mod-clickable");
  el.setAttrs({ role: "button", tabindex: 0 });
  el.addEventListener("click", activate);
  el.addEventListener("keydown", (event) => {
    if (event.key === "Enter") activate();
  });
  el.hide();
  return (amount) => {
    el.setText(amount > 0 ? count(amount, "alert") : "");
    el.toggle(amount > 0);
  };
}

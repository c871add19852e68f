import { Notice } from "obsidian";
import { alertsOf } from "../../app/alerts";
import type { Alert } from "../../oversight/alerts";
import { clip, count, listOf } from "../../wording/phrases";
import type { Context } from "../context";

const noticeMs = 15_000;
const findingsInNotice = 3;

/** A fresh alert brings a notice, and the status bar counts them all. */
export function announceAlerts(
  { annals, listeners, registry, signal }: Context,
  show: () => void,
): void {
  const alerts = alertsOf(annals);
  const showCount = countInStatusBar(registry.addStatusBarItem(), show);
  let notice: Notice | undefined;
  let amount = 0;
  registry.register(() => notice?.hide());

  alerts.changed.listen((fresh) => {
    if (signal.aborted) return;
    const before = amount;
    showCount((amount = alerts.list().length));
    if (amount < before) notice?.hide();
    // What the very first sync finds is no news of this moment.
    const { sources } = listeners.status();
    if (!sources.some(({ name, syncedAt }) => name === fresh[0]?.source && syncedAt)) return;
    notice?.hide();
    notice = new Notice(describe(fresh), noticeMs);
    notice.containerEl.addEventListener("click", show);
  });
  let followed = "";
  listeners.changed.listen(() => {
    const before = followed;
    followed = annals.setup
      .sources()
      .map(({ name }) => name)
      .join();
    if (followed !== before) alerts.changed.announce([]);
  });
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

import {
  describeCounts,
  describeLoneBoxes,
  describeUnderOpenRoots,
  isProblem,
  outcomeLabels,
  type SyncItem,
  type SyncReport,
} from "../../sync/report";
import { previewOnHover } from "../previews";

const mostItems = 50;

/** The counts, then whatever needs attention, then the notes that were or would be written. */
export function drawReport(
  parent: HTMLElement,
  report: SyncReport,
  open: (path: string) => void,
): void {
  const counts = describeCounts(report);
  parent.createEl("p", { text: report.dryRun ? `After a sync: ${counts}.` : `Notes: ${counts}.` });
  if (report.incomplete) parent.createEl("p", { cls: "annals-problem", text: report.incomplete });
  const hidden = [
    ...describeUnderOpenRoots(report, "in the source's settings"),
    ...describeLoneBoxes(report, "“What to sync” in the settings can add them."),
  ];
  for (const text of [...hidden, ...report.warnings.slice(0, mostItems)]) {
    parent.createEl("p", { cls: "annals-muted", text });
  }

  const items = [...report.items].sort((a, b) => Number(isProblem(b)) - Number(isProblem(a)));
  const list = parent.createEl("ul", { cls: "annals-report" });
  for (const item of items.slice(0, mostItems)) {
    const exists = item.outcome !== "failed" && !(report.dryRun && item.outcome === "created");
    drawItem(list.createEl("li"), item, exists ? open : undefined);
  }
  const unlisted = items.length - mostItems;
  if (unlisted > 0) list.createEl("li", { cls: "annals-muted", text: `and ${unlisted} more` });
}

function drawItem(row: HTMLElement, item: SyncItem, open?: (path: string) => void): void {
  const { path, id, outcome, message } = item;
  const text = path?.replace(/^.*\/|\.md$/g, "") ?? id ?? "A record";
  if (path && open) {
    const link = row.createEl("a", { text, href: "#" });
    previewOnHover(link, { path });
    link.addEventListener("click", (event) => {
      event.preventDefault();
      open(path);
    });
  } else row.createSpan({ text });
  row.createSpan({
    cls: isProblem(item) ? "annals-problem" : "annals-muted",
    text: outcomeLabels[outcome],
  });
  if (message) row.createDiv({ cls: "annals-muted", text: message });
}

// Drives the built plugin over the sample data in the test host, and writes docs/pictures/.
import { chromium } from "playwright-core";
import { findBrowser } from "../host/find-browser";
import { buildSite, serveSite } from "../host/site";
import { settingsPath, TestVault } from "../host/test-vault";
import { ferryAudit } from "./ferry-audit";

declare const host: any;

const root = "Board without a signal";
const auditPath = "Audits/questions.md";
const narrative =
  "The slipway has no signal, so gates now check a ticket's signature by themselves. Review caught a screenshot boarding twice, and we never needed the satellite link.";

/** The host's frame is only a sketch of the app's. */
const withoutFrame = ".workspace-ribbon, .status-bar, .notice { display: none }";

const browser = await chromium.launch({
  executablePath: findBrowser(),
  args: ["--disable-lcd-text", "--font-render-hinting=none"],
});
try {
  const vault = await sampleVault();
  const { view } = vault;

  await vault.run("open-desk");
  await view.locator(".annals-queue-title", { hasText: root }).click();
  await view.getByRole("heading", { name: root }).waitFor();
  await view.getByLabel("Narrative").fill(narrative);
  await take(vault, "desk", "dark");
  await view.getByRole("button", { name: "Save and next" }).click();
  await view.locator(".annals-queue-title", { hasText: root }).waitFor({ state: "detached" });

  await vault.run("open-history");
  await view.locator(".annals-entry", { hasText: "The slipway has no signal" }).waitFor();
  await take(vault, "history", "light");

  const note = (await vault.notes()).find((path) => path.includes(root));
  await vault.open(note, "reading");
  await view.getByRole("paragraph").getByText(narrative).waitFor();
  await view.getByRole("heading", { name: "Narrative" }).evaluate((it) => it.scrollIntoView());
  await take(vault, "note", "dark");

  await vault.run("write-report");
  await vault.dialog.getByLabel("Which").fill("2026-09");
  await vault.dialog.getByRole("button", { name: "Open the note" }).click();
  await vault.dialog.waitFor({ state: "detached" });
  await vault.open("Task Annals/_Reports/2026-09.md", "reading");
  await view.getByRole("heading", { name: "Summary" }).evaluate((it) => it.scrollIntoView());
  await take(vault, "report", "light");

  await vault.open(auditPath, "reading");
  await view.locator(".annals-audit-header:visible").waitFor();
  await take(vault, "audit", "light");

  if (vault.errors.length > 0) throw new Error(vault.errors.join("\n"));
} finally {
  await browser.close();
}

async function sampleVault() {
  const viewport = { width: 920, height: 676 };
  const context = await browser.newContext({ viewport, timezoneId: "UTC", locale: "en-GB" });
  await serveSite(context, await buildSite());
  // Ages would otherwise differ with each run.
  await context.clock.install({ time: "2026-10-16T09:30:00Z" });
  const localStorage = { "task-annals:approved:sample": "yes" };
  const vault = new TestVault(await context.newPage(), { name: "Ferries", localStorage });
  // The evidence follows the narrative, so that one picture has both.
  const shape = { sectionOrder: ["commits", "findings"] };
  const settings = { sweepHours: 0, shape, sources: [{ name: "sample", kind: "sample" }] };
  await vault.start({ [settingsPath]: JSON.stringify(settings), [auditPath]: ferryAudit });
  await vault.statusBar.getByText(/synced/).waitFor();
  return vault;
}

async function take({ page }: TestVault, name: string, theme: "light" | "dark") {
  const path = `docs/pictures/${name}.png`;
  await page.evaluate((theme) => host.setLook(theme, false), theme);
  await page.mouse.move(0, 0);
  await page.screenshot({ path, animations: "disabled", style: withoutFrame });
  console.log(path);
}

import { chromium, type Browser, type BrowserContext } from "playwright-core";
import { expect, inject, onTestFinished } from "vitest";
import type { BootOptions } from "./app/boot";
import { serveSite } from "./site";
import { settingsPath, TestVault } from "./test-vault";

export { settingsPath, TestVault, type Mode } from "./test-vault";

export interface VaultOptions extends Partial<BootOptions> {
  /** The plugin's data.json. A string is written as it is. */
  settings?: unknown;
  /** Opens in the same app as that vault, so that they share IndexedDB. */
  beside?: TestVault;
  timeZone?: string;
  /** A touch screen of 390 by 844, with the app laid out for it. */
  phone?: boolean;
  /** Runs in the page before anything else, at every start. */
  beforeStart?: () => void;
  /** Stands in for the built main.js. */
  main?: string;
}

let browser: Promise<Browser> | undefined;

/** Starts the app on a new vault with the built plugin. An uncaught error fails the test. */
export async function openVault(options: VaultOptions = {}) {
  const { settings, beside, timeZone, phone, beforeStart, main, ...boot } = options;
  const page = await (beside?.page.context() ?? (await newContext(timeZone, phone))).newPage();
  page.setDefaultTimeout(30_000);
  if (beforeStart) await page.addInitScript(beforeStart);
  const files = { ...boot.files };
  if (settings !== undefined) {
    files[settingsPath] = typeof settings === "string" ? settings : JSON.stringify(settings);
  }
  const vault = new TestVault(page, { name: beside ? "Other vault" : "Vault", ...boot }, main);
  onTestFinished(() => expect(vault.errors).toEqual([]));
  await vault.start(files);
  if (phone) await page.evaluate('host.setLook("light", true)');
  return vault;
}

async function newContext(timezoneId = "Pacific/Chatham", phone = false): Promise<BrowserContext> {
  const { browser: executablePath, ...site } = inject("host");
  browser ??= chromium.launch({ executablePath });
  const screen = phone ? { viewport: { width: 390, height: 844 }, hasTouch: true } : {};
  const context = await (await browser).newContext({ timezoneId, locale: "en-US", ...screen });
  onTestFinished(() => context.close());
  await serveSite(context, site);
  return context;
}

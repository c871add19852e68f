import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { sample } from "../../audits/sample";
import { openVault, type Mode, type TestVault, type VaultOptions } from "../../host/driver";
import { scratchFolder } from "../../support/command";

export const path = "Shop/questions.md";

/** A vault with an audit open. */
export async function auditVault(mode: Mode, text = sample, options: VaultOptions = {}) {
  const vault = await openVault({ ...options, files: { [path]: text, ...options.files } });
  await vault.open(path, mode);
  await header(vault).waitFor();
  return vault;
}

/** The code that the sample cites, as the options of a desktop vault. */
export function withCode(localStorage = {}) {
  const folder = scratchFolder();
  mkdirSync(join(folder, "src"));
  writeFileSync(join(folder, "src/stock.ts"), "export function sell() {\n  stock -= 1;\n}\n");
  writeFileSync(join(folder, ".env"), "PASSWORD=hunter2\n");
  return { desktop: true, localStorage: { "task-annals:repository": folder, ...localStorage } };
}

export const header = (vault: TestVault) => vault.view.locator(".annals-audit-header:visible");
export const button = (vault: TestVault, name: string | RegExp) =>
  vault.view.getByRole("button", { name });
export const says = (vault: TestVault, words: string | RegExp) =>
  vault.dialog.getByText(words).first().waitFor();
export const focusedLabel = (vault: TestVault) =>
  vault.page.evaluate(() => document.activeElement.ariaLabel ?? document.activeElement.textContent);

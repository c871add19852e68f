import { expect } from "vitest";
import type { TestVault } from "../../host/driver";
import { issue, reviewText } from "../../support/reviewed-repository";

export const modes = ["live", "reading"] as const;

export const review = `# Review of the login plan\n\n${reviewText("FAIL", [
  issue("A1", { title: "The column is still read" }),
  issue("A2", { title: "Sessions leak", Evidence: "`src/login.ts:4`: `leak(session)`" }),
])}`;

export const pastedLine =
  "[F-0a1b2c3d] src/pay.ts:41 (major) — one charge → two <b>charges</b> → reuse the key";

/** The editor draws only what is in view, so the window is made tall enough for all. */
export async function showAll(vault: TestVault, path: string, mode: (typeof modes)[number]) {
  await vault.page.setViewportSize({ width: 800, height: 3600 });
  await vault.open(path, mode);
}

export const visible = (vault: TestVault, selector: string, hasText?: string | RegExp) =>
  vault.view.locator(`${selector}:visible`, { hasText });

export const cardOf = (vault: TestVault, words: string) => visible(vault, ".annals-finding", words);

export const shownText = (vault: TestVault) => expect.poll(() => vault.view.innerText());

export const withRepository = (root: string) => ({
  desktop: true,
  localStorage: { "task-annals:repository": root },
});

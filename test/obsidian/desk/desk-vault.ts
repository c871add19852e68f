import { expect } from "vitest";
import type { SampleApi } from "../../../src/sources/sample/api";
import type { TestVault } from "../../host/driver";

export const tab = (vault: TestVault, name: string) =>
  vault.view.getByRole("tab", { name: new RegExp(`^${name}`) });

/** The tab that shows. */
export const panel = (vault: TestVault) => vault.view.getByRole("tabpanel");

export const press = (vault: TestVault, name: string | RegExp) =>
  panel(vault).getByRole("button", { name, exact: true }).first().click();

export async function openTab(vault: TestVault, name: string) {
  await vault.run("open-desk");
  await panel(vault).waitFor();
  await tab(vault, name).click();
}

export const queueTitles = (vault: TestVault) =>
  vault.view.locator(".annals-queue-title").allTextContents();

/** Waits until the queue has this root open, with the caret in its text box. */
export async function writing(vault: TestVault, title: string) {
  await vault.view.getByRole("heading", { name: title }).waitFor();
  await expect.poll(() => vault.view.locator("textarea:focus").count()).toBe(1);
}

export const writesTo = (api: SampleApi) => api.requests.filter((line) => !line.startsWith("GET"));

/** A root with one subtask, completed at this moment by the wall clock. */
export function finishNow(api: SampleApi, title: string, daysAgo = 0) {
  const completed_at = new Date(Date.now() - daysAgo * 86_400_000).toISOString();
  const done = { status: "completed", completed_at };
  const { id } = api.add({ title, ...done });
  api.add({ title: `Part of ${title.toLowerCase()}`, parent_task_id: id, ...done });
}

import { expect, test } from "vitest";
import { openVault } from "../host/driver";
import { reviewedRepository } from "../support/reviewed-repository";

test("keeps the repository on this device, and says when its path is no folder", async () => {
  const { home } = reviewedRepository();
  const vault = await openVault({ desktop: { home } });
  await vault.openSettings();
  const field = vault.dialog.getByLabel("Repository");
  await field.fill("~/shpo");
  await field.blur();
  await vault.dialog.getByText("~/shpo is not a folder").waitFor();
  await field.fill('"~/shop"');
  await field.blur();
  await vault.dialog.getByText("is not a folder").waitFor({ state: "hidden" });
  await expect.poll(async () => JSON.stringify(await vault.files())).not.toContain("shop");

  await vault.reload();
  await vault.openSettings();
  await expect.poll(() => field.inputValue()).toBe("~/shop");
  await vault.reload({ desktop: false });
  await vault.openSettings();
  await vault.dialog.getByText("Your name").waitFor();
  await expect.poll(() => field.count()).toBe(0);
});

import { expect, test } from "vitest";
import { SampleApi } from "../../../src/sources/sample/api";
import { openVault } from "../../host/driver";
import { served } from "../../support/roboco";
import { approved, rootTitle, noteOf, settingsFor, statusIs, syncedVault } from "../synced-vault";
import { openTab, panel, press, writesTo } from "./desk-vault";

const [lanes, pass] = ["Fit bookings into the lanes", "Issue passes as signed tickets"];

test("a bounce appears at once with its findings, and is dismissed without a word to the source", async () => {
  const { api, vault } = await syncedVault({ intervalSeconds: 1 });
  await statusIs(vault, /1 alert/);
  await expect.poll(vault.notices).toEqual([]);

  api.bounce(pass, { origin: "ceo", actual: "A pass never expires" });
  await expect.poll(vault.notices).toEqual([expect.stringContaining("A pass never expires")]);
  await vault.statusBar.getByText("2 alerts").click();
  const alert = panel(vault).getByRole("listitem").filter({ hasText: pass });
  await alert.getByText("The CEO requested changes.").waitFor();
  await alert.getByText("A pass never expires").waitFor();
  await vault.screenshots("desk-alerts");

  await alert.getByRole("button", { name: "Reflect" }).click();
  await vault.page.keyboard.type("Expiry was in no criterion.");
  await vault.page.keyboard.press("Control+Enter");
  await expect.poll(() => noteOf(vault, "_Reflections")).toBeDefined();
  await expect.poll(async () => vault.read(await noteOf(vault, "_Reflections"))).toContain(pass);
  await alert.getByRole("button", { name: "Dismiss" }).click();
  await statusIs(vault, /1 alert/);

  await vault.reload();
  await statusIs(vault, /synced/);
  await vault.run("show-alerts");
  await panel(vault).getByText(lanes).waitFor();
  await press(vault, "Dismiss");
  await panel(vault).getByText("No alerts.").waitFor();
  await expect.poll(() => vault.statusBar.textContent()).not.toContain("alert");
  await expect.poll(vault.notices).toEqual([]);
  expect(writesTo(api)).toEqual([]);
});

test("an inbox that fails holds up neither the sync nor a bounce", async () => {
  const api = new SampleApi();
  let isDown = true;
  const where = await served(async (request) =>
    isDown && request.url.includes("/notifications")
      ? { status: 404, headers: {}, text: "{}" }
      : api.http(request),
  );
  const vault = await openVault({ settings: settingsFor({ where }), localStorage: approved });
  await statusIs(vault, /synced/);
  await expect.poll(() => noteOf(vault, rootTitle)).toBeDefined();
  await openTab(vault, "Alerts");
  await panel(vault).getByText(lanes).waitFor();
  await panel(vault).getByText("Some alerts of roboco may be missing").waitFor();
  await expect.poll(vault.notices).toEqual([]);

  isDown = false;
  await vault.run("sync-now");
  await panel(vault).getByText("may be missing").waitFor({ state: "detached" });
});

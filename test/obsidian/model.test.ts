import { expect, test } from "vitest";
import { openVault, type TestVault } from "../host/driver";
import { deviceModel } from "../support/device-model";
import { startModelEndpoint } from "../support/model-endpoint";

async function testSays(vault: TestVault, words: string) {
  await vault.click("Test model");
  await vault.setting("Test the model").getByText(words).waitFor();
}

test("sends a key only to the host that it was chosen for", async () => {
  const [first, second] = [await startModelEndpoint(["OK"]), await startModelEndpoint(["OK"])];
  const vault = await openVault({
    secrets: { llm: "s3cret" },
    localStorage: deviceModel(first.endpoint),
  });
  await vault.openSettings();
  await vault.setting("Key").locator("select").selectOption("llm");
  await testSays(vault, `answers at ${first.endpoint}`);
  await vault.screenshots("model");
  await vault.dialog.getByLabel("Endpoint").fill(second.endpoint);
  await testSays(vault, `answers at ${second.endpoint}`);
  expect(first.requests).toMatchObject([{ authorization: "Bearer s3cret" }]);
  expect(second.requests).toMatchObject([{ authorization: undefined }]);
  await expect.poll(async () => JSON.stringify(await vault.files())).not.toMatch(/s3cret|127\.0/);
});

test("takes no endpoint from a shared vault, and says what is missing", async () => {
  const { endpoint, requests } = await startModelEndpoint(["OK"]);
  const vault = await openVault({ settings: { model: { endpoint, name: "x" }, endpoint } });
  await vault.openSettings();
  await testSays(vault, "No model is set");
  await vault.dialog.getByLabel("Endpoint").fill("localhost");
  await testSays(vault, "No model is set");
  await vault.setting("Endpoint").getByText("must be a web address").waitFor();
  await vault.dialog.getByLabel("Endpoint").fill(endpoint);
  await testSays(vault, "The endpoint has no model");
  expect(requests).toEqual([]);
});

import { expect } from "vitest";
import type { Http } from "../../../src/sources/http/http";
import { settingsSchema } from "../../../src/sync/settings";
import { settingsPath } from "../../host/driver";
import { answerTo } from "../../obsidian/synced-vault";
import { databasesOf, openFolder, syncIn, unsavedFields, withContext } from "../in-app";
import { modelAddress } from "../in-process";
import { written } from "../written";

/** Uses the vault in the plugin, and gives all that this leaves on the device. */
export async function useInApp(folder: string, http: Http) {
  const vault = await openFolder(folder, http, {});
  const choices = { author: written.author, modelName: "stand-in", contextTokens: "16384" };
  await withContext(
    vault,
    `{
      context.connections.grant(context.settings.current.sources[0], { secretId: "ferry-token" });
      context.repository.path = "code";
      context.device.set("model:endpoint", "${modelAddress}");
      context.device.set("model:secret:${new URL(modelAddress).origin}", "model-key");
      for (const choice of Object.entries(${JSON.stringify(choices)}))
        await context.settingsTab.setControlValue(...choice);
      await context.settings.update((settings) => settings);
      await context.listeners.approve("ferry");
      await context.settingsTab.setControlValue("automaticDrafts", true);
    }`,
  );
  expect(await vault.notices()).not.toContainEqual(expect.stringContaining("not saved"));
  await answerTo(vault, "sweep-now");
  for await (const { field, words } of unsavedFields(vault)) await field.fill(words);

  // After a restart the files have the times that they will have in the tests.
  await vault.reload();
  await syncIn(vault);
  await vault.write("Query.md", "```annals\nstatus: false positive\n```\n");
  await vault.open("Query.md", "reading");
  await vault.view.getByText("The reader still needs the column").first().waitFor();
  await vault.remove("Query.md");
  const tables = async () =>
    (await databasesOf(vault))[0].stores.flatMap(({ name, rows }) => (rows.length > 0 ? name : []));
  await expect.poll(tables).toEqual(expect.arrayContaining(["notes", "reviews"]));

  const saved = await vault.settings();
  const { shape } = settingsSchema;
  const sourceShape = shape.sources.def.innerType.def.element.shape;
  const remedy = "A new setting needs a value in written.ts";
  expect(Object.keys(saved), remedy).toEqual(expect.arrayContaining(Object.keys(shape)));
  expect(Object.keys(saved.sources[0]), remedy).toEqual(
    expect.arrayContaining(Object.keys(sourceShape)),
  );

  const stored: Record<string, string> = await vault.page.evaluate(() => ({ ...localStorage }));
  const ours = Object.entries(stored).flatMap(([key, json]) =>
    key.startsWith("Vault-task-annals:") ? [[key.slice("Vault-".length), JSON.parse(json)]] : [],
  );
  const { [settingsPath]: settings, ...files } = await vault.files();
  return {
    files: { ...files, [settingsPath.replace(".config", ".obsidian")]: settings },
    localStorage: Object.fromEntries(ours.sort()),
    databases: await databasesOf(vault),
  };
}

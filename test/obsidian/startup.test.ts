import { build } from "esbuild";
import { expect, test } from "vitest";
import { openVault } from "../host/driver";
import { rootTitle, syncedVault } from "./synced-vault";

declare const host: any;

test("the app's start waits for no library and no code of the core", async () => {
  const { metafile } = await build({
    entryPoints: ["src/main.ts"],
    bundle: true,
    write: false,
    metafile: true,
    packages: "external",
    format: "esm",
  });
  const eager = new Set(["src/main.ts"]);
  for (const file of eager) {
    for (const { path, kind } of metafile.inputs[file]?.imports ?? []) {
      if (kind === "import-statement") eager.add(path);
    }
  }
  const outside = [...eager].filter((path) => !path.startsWith("src/obsidian/"));
  expect(outside.sort()).toEqual(["obsidian", "src/main.ts"]);
  expect(eager).not.toContain("src/obsidian/context.ts");
});

test("tabs, a rendered note, an address and a question from before layout-ready are all served", async () => {
  const { vault, root } = await syncedVault();
  const [, id] = /^annals_id: "?([^"\n]+)/m.exec(await vault.read(root));
  const files = { ...(await vault.files()), "List.md": "```annals\nfindings\n```\n" };
  await vault.visit();
  await vault.boot(files, { layout: false });
  const saved = await vault.page.evaluate(async (id) => {
    const { workspace } = host.app;
    await host.open("List.md", "reading");
    const state = { tab: "triage" };
    await workspace.getRightLeaf().setViewState({ type: "task-annals-desk", state });
    host.answer = host.plugin.api.task(id);
    await workspace.requestSaveLayout().run();
    return workspace.savedLayout.at(-1);
  }, id);
  expect(saved).toEqual({ type: "task-annals-desk", state: { tab: "triage" } });
  await expect.poll(async () => (await vault.diskLog()).reads).toEqual(["List.md"]);

  await vault.finishLayout();
  await vault.page.getByRole("tab", { name: "Triage", selected: true }).waitFor();
  await vault.view.locator(".block-language-annals > *").first().waitFor();
  await expect
    .poll(() => vault.page.evaluate(() => host.answer))
    .toMatchObject({ title: rootTitle });

  await vault.visit();
  await vault.boot(files, { layout: false });
  const address = `obsidian://task-annals?task=${encodeURIComponent(id)}`;
  await vault.page.evaluate((address) => host.app.workspace.openAddress(address), address);
  await vault.finishLayout();
  await expect.poll(vault.activePath).toBe(root);
});

test("turned off before it has started, it never does", async () => {
  const vault = await openVault({ disabled: true });
  await vault.page.evaluate(async () => {
    await host.enablePlugin(true);
    host.disablePlugin();
  });
  // A second copy takes as many turns to start as the first would have.
  await vault.enablePlugin();
  await vault.disablePlugin();
  await expect.poll(vault.commands).toEqual([]);
  await expect.poll(() => vault.statusBar.textContent()).toBe("");
});

test("says so when it cannot start", async () => {
  const vault = await openVault({ disabled: true });
  await vault.page.evaluate(() => {
    Object.assign(Intl, { Segmenter: undefined });
    return host.enablePlugin(false);
  });
  await expect.poll(vault.notices).toEqual([expect.stringContaining("could not start")]);
  await expect.poll(() => vault.errors.splice(0)).toEqual([expect.stringContaining("Segmenter")]);
});

import { expect } from "vitest";
import type { SampleApi } from "../../../src/sources/sample/api";
import type { TestVault } from "../../host/driver";
import { pathOf, syncIn } from "../in-app";
import { written } from "../written";
import { offered, shapeOf, type Surface } from "./surface";

/** What hotkeys, saved layouts, notes, addresses and other plugins rely on, in a stored vault. */
export async function pluginSurface(vault: TestVault, tracker: SampleApi): Promise<Surface> {
  const ask = (code: string) => vault.page.evaluate<any>(code);
  const namesIn = async (map: string) =>
    offered(await ask(`[...host.app.${map}.keys()].filter((name) => name !== "markdown")`));
  const api = (call: string) => ask(`host.plugin.api.${call}`);
  const { id, parent_task_id } = tracker.task("Weld the rail");
  const [task, roots] = [await api(`task("ferry/${id}")`), await api("completedRoots()")];
  const filter = { search: "", project: "", team: "", assignee: "", narrative: "stale" };
  const filtered = { ...filter, from: "2026-01-01", to: "2026-12-31" };

  await vault.write("Query.md", "```annals\nshow: tasks\n```\n");
  await vault.open("Query.md", "reading");
  await vault.view.locator(".block-language-annals").getByText("Mend the ramp").first().waitFor();

  const address = `obsidian://task-annals?vault=Vault&task=ferry%2F${parent_task_id}`;
  await ask(`host.app.workspace.openAddress("${address}")`);
  await expect.poll(vault.activePath).toBe(written.movedTo);

  await ask(`void (window.heard = {},
    host.app.workspace.on("task-annals:root-completed", (root) => (heard.event = root)),
    heard.stop = host.plugin.api.onRootCompleted((root) => (heard.listener = root)))`);
  tracker.complete("Dredge the berth");
  // Only what is completed after a device began to watch is announced.
  tracker.task("Dredge the berth").completed_at = new Date(Date.now() + 3_600_000).toISOString();
  await syncIn(vault);
  await expect.poll(() => ask("heard.listener?.path")).toBe(await pathOf(vault, "Dredge"));

  return {
    plugin: { id: await ask("host.plugin.manifest.id") },
    commands: await namesIn("commands.all"),
    "view types": await namesIn("workspace.viewTypes"),
    "hover sources": await namesIn("workspace.hoverSources"),
    "address actions": await namesIn("workspace.protocolHandlers"),
    "Bases layouts": await namesIn("workspace.basesViews"),
    "command line": offered(
      await ask(`[...host.app.workspace.cliHandlers].flatMap(
        ([id, { flags }]) => [id, ...Object.keys(flags).map((flag) => id + " " + flag)])`),
    ),
    "code blocks": offered(["annals"]),
    api: await ask(`Object.fromEntries(Object.entries(host.plugin.api).map(
      ([name, value]) => [name, typeof value === "function" ? "function" : String(value)]))`),
    "api.task(id)": shapeOf(task),
    "api.task(an unknown id)": { ".": typeof (await api(`task("none")`)) },
    "api.completedRoots()": shapeOf(roots),
    [`api.completedRoots({ ${Object.keys(filtered).join(", ")} })`]: shapeOf(
      await api(`completedRoots(${JSON.stringify(filtered)})`),
    ),
    "api.onRootCompleted(listener)": {
      returns: await ask("typeof heard.stop"),
      ...shapeOf(await ask("heard.listener")),
    },
    "the event task-annals:root-completed": shapeOf(await ask("heard.event")),
  };
}

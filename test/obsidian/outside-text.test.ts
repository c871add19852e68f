import { expect, test } from "vitest";
import { openVault } from "../host/driver";
import { allAwkward, awkwardTasks } from "../support/awkward";
import { deviceModel } from "../support/device-model";
import { startModelEndpoint } from "../support/model-endpoint";
import { openTab, panel } from "./desk/desk-vault";
import { answerTo, statusIs } from "./synced-vault";

/** First, so that no view cuts it off. */
const opening = "<img src=forged> ![i](https://forged.example/i.png) #forged";
const text = `${opening}\n${allAwkward}`;
const live = [
  ...["img[src]", "iframe", "b.forged", "[onerror]", ".tag", ".internal-embed"],
  ...['a[href^="javascript:"]', 'a[href*="//forged"]:not([href^="http"])', 'a[href^="Secret"]'],
].join();

test("no view, notice or export makes anything live of a tracker's or a model's text", async () => {
  const { endpoint } = await startModelEndpoint([text]);
  const tasks = awkwardTasks(text);
  const asFile = (all: object[]) => JSON.stringify({ version: 1, tasks: all });
  const vault = await openVault({
    settings: { intervalSeconds: 3600, sources: [{ name: "j", kind: "json", where: "t.json" }] },
    localStorage: { "task-annals:approved:j": "yes", ...deviceModel(endpoint) },
    files: {
      "t.json": asFile([...tasks, { id: `${text}3`, title: 5 }]),
      "List.md": "```annals\nstatus: open\n```\n\n```annals\nshow: tasks\n```\n",
    },
  });
  await statusIs(vault, /problem/);
  const expectInert = async (place = vault.view) => {
    await expect.poll(() => place.innerText()).toMatch(/img src=forged/);
    // Read once: what was live for a moment has done its harm.
    const found = await vault.page
      .locator(live)
      .evaluateAll((all) => all.map((el) => el.outerHTML));
    expect(found).toEqual([]);
  };

  await vault.run("sync-status");
  await expectInert(vault.dialog);
  await vault.page.keyboard.press("Escape");
  const root = (await vault.notes()).find((path) => path.endsWith("(root).md"));
  await vault.keepAllSections();
  for (const path of ["List.md", root]) {
    await vault.open(path, "reading");
    await expectInert();
  }
  await answerTo(vault, "export-tree");
  for (const command of ["trace", "open-history"]) {
    await vault.run(command);
    await expectInert();
  }

  const sentBack = { ...tasks[2], bounces: 3, updatedAt: new Date().toISOString() };
  // A sweep says nothing about a handful of tasks.
  const more = [..."abcdefghijkl"].map((id) => ({ ...awkwardTasks(opening)[0], id, links: [] }));
  await vault.write("t.json", asFile([tasks[0], tasks[1], sentBack, ...more]));
  await answerTo(vault, "sync-now");
  await answerTo(vault, "sweep-now");
  for (const tab of ["Queue", "Alerts", "Triage", "Sweeps"]) {
    await openTab(vault, tab);
    await expectInert(panel(vault));
  }
  await openTab(vault, "Search");
  await panel(vault).getByLabel("Search").fill("forged");
  await vault.page.keyboard.press("Control+Enter");
  await panel(vault).getByText("cites no result").waitFor();
  await expectInert(panel(vault));

  const [, exported] = Object.entries(await vault.files()).find(([path]) => /html$/.test(path));
  await vault.page.setContent(exported);
  await expectInert(vault.page.locator("main"));
});

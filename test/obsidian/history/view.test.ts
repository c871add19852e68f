import { expect, it } from "vitest";
import { openVault } from "../../host/driver";
import { closedIssue } from "../../support/beads";
import { answerTo, noteOf, rootTitle } from "../synced-vault";
import { asExport, beadsVault, openHistory, sampleNotes } from "./history-vault";

it("leads from an empty vault to the sample, and shows the notes as they come", async () => {
  const vault = await openVault();
  const history = await openHistory(vault);
  await history.view.getByText("No completed work yet").waitFor();
  await vault.screenshots("history-empty");
  await history.press("Try sample data");
  await answerTo(vault, () => vault.click("Start syncing"));
  await vault.run("open-history");
  await history.tallyIs(/^4 shipped roots/);
});

it("filters, follows the notes, and has links that behave as the app's", async () => {
  const vault = await sampleNotes();
  const history = await openHistory(vault);
  const { view } = history;
  const workspace = (code: string) => vault.page.evaluate(`host.app.workspace.${code}`);
  await history.choose("Project", "Ticket Gates");
  await expect.poll(history.titles).toEqual([rootTitle]);
  await view.getByLabel("Search the history").fill("almanac");
  await view.getByText("Nothing matches").waitFor();
  await vault.screenshots("history-no-match");
  await history.press("Show everything");
  await view.getByLabel("From").fill("2026-12-01");
  await view.getByLabel("To", { exact: true }).fill("2026-09-01");
  await history.press("Swap them");
  await view.getByLabel("Search the history").fill("SCREENSHOT gate");
  await expect.poll(history.titles).toEqual([rootTitle]);

  const [old, path] = [await noteOf(vault, rootTitle), "Moved/Offline.md"];
  await vault.rename(old, path);
  const told = "## Narrative\n\nGates now work **offline**, <img src=x> too. More follows.\n";
  await vault.write(path, (await vault.read(path)).replace("## Narrative\n", told));
  await view.getByText("Gates now work offline, <img src=x> too.", { exact: true }).waitFor();

  const link = view.getByRole("link", { name: rootTitle });
  await link.hover();
  await expect.poll(() => workspace("previews.at(-1)")).toBe(path);
  for (const [tabs, open] of [
    () => link.click({ modifiers: ["Control"] }),
    () => link.click({ button: "middle" }),
    () => link.click({ button: "right" }).then(() => vault.page.getByRole("menuitem").click()),
  ].entries()) {
    await open();
    await expect.poll(vault.activePath).toBe(path);
    await expect.poll(() => workspace("leaves.length")).toBe(tabs + 2);
    await vault.run("open-history");
  }
  await link.press("Enter");
  await expect.poll(vault.activePath).toBe(path);
  await expect.poll(() => workspace("leaves.length")).toBe(4);

  await vault.remove(path);
  await vault.run("open-history");
  await history.tallyIs(/^0 matches among 3/);
});

it("draws only the rows in sight, works from the keyboard, and remembers its state", async () => {
  const issues = Array.from({ length: 300 }, (_, at) => {
    const closed_at = new Date(Date.UTC(2026, 11, 1 - at)).toISOString();
    const title = `${at % 2 ? "Odd" : "Even"} ${at}`;
    return closedIssue(`x-${at}`, { title, created_at: "2025-01-01T00:00:00Z", closed_at });
  });
  const vault = await beadsVault(asExport(issues));
  const history = await openHistory(vault);
  const { keyboard } = vault.page;
  const focused = () => vault.page.locator(":focus").getAttribute("aria-label");
  const list = history.view.locator(".annals-timeline");
  const inSight = () =>
    list.evaluate((el) => {
      const { x, y } = el.getBoundingClientRect();
      return document.elementFromPoint(x + 4, y + 4).closest("[role=listitem]").textContent;
    });
  await history.view.getByLabel("Search the history").fill("even");
  await history.tallyIs(/^150 matches/);
  await expect.poll(() => history.rows.count()).toBeLessThan(25);

  await history.view.getByLabel("Details of Even 0").focus();
  for (let step = 0; step < 40; step++) await keyboard.press("ArrowDown", { delay: 20 });
  await expect.poll(focused).toBe("Details of Even 80");
  await keyboard.press("Enter");
  await history.view.getByRole("heading", { name: "Even 80" }).waitFor();
  await keyboard.press("Escape");
  await expect.poll(focused).toBe("Details of Even 80");
  await keyboard.press("Enter");
  await expect.poll(() => history.rows.count()).toBeLessThan(25);
  const top = await inSight();

  const [saved] = await vault.page.evaluate<any[]>("host.app.workspace.savedLayout");
  const expectAsBefore = async () => {
    await history.view.getByRole("heading", { name: "Even 80" }).waitFor();
    await expect
      .poll(() => history.view.getByLabel("Search the history").inputValue())
      .toBe("even");
    await expect.poll(inSight).toBe(top);
  };
  await vault.page.evaluate("host.app.workspace.activeLeaf.detach()");
  await vault.run("open-history");
  await expectAsBefore();
  await vault.reload();
  const restore = (state: unknown) =>
    vault.page.evaluate(
      `host.app.workspace.getLeaf("tab").setViewState(${JSON.stringify({ ...saved, state, active: true })})`,
    );
  await restore(saved.state);
  await expectAsBefore();
  await vault.page.setViewportSize({ width: 390, height: 720 });
  await list.waitFor({ state: "hidden" });
  await history.press("Close the details");
  await expect.poll(inSight).toBe(top);
  await history.press("Filters");
  await history.view.getByLabel("Period").waitFor();
  await vault.screenshots("history-filters");
  await restore({ tab: 7, filter: { from: "March", narrative: [] }, chosen: "gone" });
  await history.tallyIs(/^300 shipped roots/);

  // The view may still be restoring its own position.
  await expect
    .poll(async () => {
      await list.evaluate((el) => el.scrollTo(0, el.scrollHeight));
      return history.view.getByRole("link", { name: "Odd 299" }).count();
    })
    .toBe(1);
});

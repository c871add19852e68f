import { describe, expect, test } from "vitest";
import { settingsPath } from "../../host/driver";
import { reviewedRepository } from "../../support/reviewed-repository";
import { answerTo, approved, noteOf, subtaskTitle, syncedVault } from "../synced-vault";
import { cardOf, modes, showAll, shownText, visible } from "./notes";

async function withFindings(options = {}) {
  const synced = await syncedVault({
    localStorage: { ...approved, "task-annals:author": "Sam" },
    ...options,
  });
  const { api, vault } = synced;
  const place = { file: "src/login.ts", line: 2, evidence: "`row.legacy_id`" };
  const minor = api.bounce(subtaskTitle, {
    ...place,
    severity: "minor",
    actual: "Keys are *long*",
  });
  api.bounce(subtaskTitle, { severity: "major", actual: "Keys never expire" });
  api.complete(subtaskTitle);
  await vault.run("sync-now");
  // An alert may come before the notes are written, so only the sync's own notice will do.
  await expect.poll(async () => (await vault.notices()).join()).toMatch(/roboco: \d+ updated/);
  return { ...synced, minor, subtask: await noteOf(vault, subtaskTitle) };
}

describe.each(modes)("in the %s view", (mode) => {
  test("a root shows its tree's findings as cards, and waives a minor one at the source", async () => {
    const { vault, root, subtask, minor } = await withFindings();
    await showAll(vault, root, mode);
    const card = cardOf(vault, "Keys are *long*");
    await expect.poll(() => card.innerText()).toMatch(/MINOR\s+open\s+src\/login.ts:2\s+in Sign/);
    await shownText(vault).not.toContain("Actual: ");

    const major = cardOf(vault, "Keys never expire").getByRole("button", { name: "Waive…" });
    expect(await answerTo(vault, () => major.click())).toContain("It has to be fixed");
    await expect.poll(() => vault.dialog.count()).toBe(0);

    await card.getByRole("button", { name: "Waive…" }).click();
    await vault.click("Waive");
    await vault.dialog.getByText("A waiver needs a note").waitFor();
    await vault.dialog.getByLabel("Why it can stand").fill("They fit the code.");
    await vault.screenshots(`waive-${mode}`);
    expect(await answerTo(vault, () => vault.click("Waive"))).toContain("recorded the waiver");
    expect(minor.status).toBe("waived");
    await showAll(vault, root, mode);
    await expect.poll(() => card.innerText()).toMatch(/Waived\s+They fit the code. \(Sam, 20/);
    await expect.poll(() => card.getByRole("button").count()).toBe(0);

    await card.getByRole("link", { name: subtaskTitle }).click();
    await shownText(vault).toContain("Parent");
    await expect.poll(() => vault.read(subtask)).toContain("They fit the code.");
  });

  test("a card follows the facts, and words typed among the findings stay in view", async () => {
    const { vault, subtask } = await withFindings();
    const text = await vault.read(subtask);
    await showAll(vault, subtask, mode);
    await cardOf(vault, "Keys never expire").waitFor();
    await vault.write(subtask, text.replace('"Keys never expire"', '"Keys live on"'));
    await cardOf(vault, "Keys live on").waitFor();
    await vault.write(subtask, text.replace("Actual: Keys never expire", "$& (I doubt it)"));
    await shownText(vault).toContain("(I doubt it)");
    await expect.poll(() => visible(vault, ".annals-finding").count()).toBe(0);
  });
});

test("shows the source's refusal, and offers a local waiver when the source fails", async () => {
  const { vault, api, subtask, minor, where } = await withFindings();
  await showAll(vault, subtask, "live");
  const card = cardOf(vault, "Keys are *long*");
  await card.getByRole("button", { name: "Waive…" }).click();
  await vault.dialog.getByLabel("Why it can stand").fill("Fine.");
  api.verifyFinding(minor.id);
  await vault.click("Waive");
  await vault.dialog.getByText("RoboCo refused: The finding is already verified").waitFor();
  await vault.click("Cancel");

  const source = { name: "roboco", kind: "roboco", where, secretId: "missing" };
  await vault.write(settingsPath, JSON.stringify({ sources: [source] }));
  await card.getByRole("button", { name: "Waive…" }).click();
  await vault.click("Waive");
  await vault.dialog.getByText("has no token").waitFor();
  await vault.click("Waive in this vault only");
  await expect.poll(() => card.innerText()).toMatch(/Waived locally\s+Fine\./);
});

test("checks a task's evidence at its own commit, and opens the cited lines", async () => {
  const { root, commit, write } = reviewedRepository();
  write("src/login.ts", "// Rewritten since.\n");
  const localStorage = { ...approved, "task-annals:repository": root };
  const { vault, api, subtask } = await withFindings({ desktop: true, localStorage });
  api.update(subtaskTitle, { commits: [{ hash: commit, message: "Start" }] });
  await answerTo(vault, "sync-now");
  await showAll(vault, subtask, "reading");
  const card = cardOf(vault, "Keys are *long*");
  await expect.poll(() => card.innerText()).toContain(`at commit ${commit.slice(0, 8)}`);
  await expect
    .poll(() => card.innerText())
    .toMatch(/src\/login.ts:2 holds\s+2\s+const id = row.legacy_id/);
  await card.getByRole("button", { name: "src/login.ts:2" }).click();
  await expect.poll(() => vault.dialog.locator(".is-cited").innerText()).toContain("row.legacy_id");
  await vault.screenshots("cited-lines");
});

import { expect, it } from "vitest";
import { noteOf, rootTitle, syncedVault } from "./synced-vault";

it("previews a shape on the user's own task, and applies it on request", async () => {
  const { vault, root } = await syncedVault({
    files: {
      ".config/daily-notes.json": '{"folder": "Journal/", "format": "YYYY/MM-DD"}',
      "Ideas/Ferry.md": `---\npriority: 2\n---\n\nSee [[${rootTitle} (75a9f8c2)]].\n`,
      "Ideas/Map.canvas": JSON.stringify({
        nodes: [
          { type: "file", file: `Task Annals/Ticket Gates/${rootTitle} (75a9f8c2).md` },
          { type: "text", text: `[[${rootTitle} (75a9f8c2)]]` },
        ],
      }),
      "Templates/Task.md": "---\nreviewed: false\n---\n\n## Lessons\n\nWhat would we do again?\n",
    },
  });
  const before = await vault.read(root);
  const field = (name: string) => vault.dialog.getByLabel(name, { exact: true });
  const preview = () => field("Preview").innerText();
  await vault.openSettings();
  await expect
    .poll(() => vault.setting("New notes").innerText())
    .toContain('"priority" is a number in "Ideas/Ferry.md"');
  await vault.setting("New notes").scrollIntoViewIfNeeded();
  await vault.screenshots("shape-settings");
  await vault.click("Change shape");
  await expect.poll(preview).toContain("Graph");
  await vault.screenshots("shape-start");

  await field("Path").fill("../{id}");
  await expect.poll(() => vault.setting("Path").innerText()).toContain("leave the folder");
  await vault.click("Save");
  await expect
    .poll(() => vault.dialog.getByRole("status").innerText())
    .toContain("leave the folder");
  await field("Template").fill("Templates/Absent");
  await expect.poll(() => vault.setting("Template").innerText()).toContain("Templates/Absent.md");
  await vault.screenshots("shape-refused");
  await field("Path").fill("{completed:YYYY}/{id} {title}");
  await field("Template").fill("Templates/Task");
  await vault.click("Rename to task_priority");
  await field("Labels").selectOption("tags");
  for (const name of ["Id as an alias", "People as links", "Link to the daily note"])
    await field(name).click();
  await expect
    .poll(preview)
    .toMatch(/task_priority[^]*Journal\/2026\/\d\d-\d\d[^]*aliases[^]*Lessons/);
  await vault.screenshots("shape-links");

  await vault.dialog.locator("summary", { hasText: "Properties" }).click();
  await field("Name of status").fill("title");
  await expect.poll(() => vault.setting("status").innerText()).toContain("would both be named");
  await field("Name of status").fill("task_status");
  await field("Write team").click();
  await vault.screenshots("shape-properties");
  await vault.dialog.locator("summary", { hasText: "Sections" }).click();
  await field("Show Graph").click();
  await field("Move Acceptance Criteria up").click();
  await expect.poll(preview).not.toMatch(/Graph|^team/m);
  await field("Show Journals").scrollIntoViewIfNeeded();
  await vault.screenshots("shape-sections");
  await expect.poll(async () => (await vault.settings()).shape).toBeUndefined();

  await vault.click("Save");
  await expect
    .poll(() => vault.dialog.innerText())
    .toMatch(/notes will have "status" renamed to "task_status"/);
  await vault.screenshots("shape-review");
  await expect
    .poll(async () => (await vault.settings()).shape)
    .toMatchObject({
      properties: { status: "task_status", priority: "task_priority", team: false },
      dailyNote: { folder: "Journal", format: "YYYY/MM-DD" },
      sectionsOff: ["graph"],
    });
  await expect.poll(() => vault.read(root)).toBe(before);

  await vault.click("Apply");
  await expect.poll(() => vault.dialog.innerText()).toContain("took the new shape");
  const moved = `Task Annals/2026/75a9f8c2 ${rootTitle}`;
  await expect.poll(() => noteOf(vault, rootTitle)).toBe(`${moved}.md`);
  await expect.poll(() => vault.read(`${moved}.md`)).toMatch(/^task_status: completed/m);
  await expect.poll(() => vault.read("Ideas/Ferry.md")).toContain(`[[${moved}|`);
  await expect
    .poll(async () => JSON.parse(await vault.read("Ideas/Map.canvas")).nodes)
    .toMatchObject([{ file: `${moved}.md` }, { text: expect.stringContaining(`[[${moved}|`) }]);
  const oldFolder = root.replace(/\/[^/]*$/, "");
  await expect
    .poll(() => vault.page.evaluate(`host.app.vault.adapter.exists("${oldFolder}")`))
    .toBe(false);
});

it("offers the remedy when a sync brings a deleted section back", async () => {
  const { vault, root } = await syncedVault();
  await vault.write(
    root,
    (await vault.read(root)).replace(/<!-- annals:begin graph[^]*end graph -->/, ""),
  );
  await vault.run("sync-now");
  await vault.page
    .locator(".notice", { hasText: 'A deleted "Graph" section is back' })
    .getByRole("button")
    .click();
  await expect.poll(() => vault.dialog.innerText()).toContain("Shape of notes");
});

import { expect, it } from "vitest";
import { SampleApi } from "../../src/sources/sample/api";
import { openVault } from "../host/driver";
import { served } from "../support/roboco";
import { rootTitle, settingsFor } from "./synced-vault";

it("previews the notes that RoboCo wrote, then adopts them", async () => {
  const path = `RoboCo/Tasks/gates/${rootTitle} (75a9f8c2).md`;
  const note = (id: string) =>
    `---\naliases:\n- ${id}\nstatus: completed\nteam: backend\ntags: [team/backend]\n---\n\n# ${rootTitle}\n\n## Narrative\nThe gates work offline.\n`;
  const vault = await openVault({
    settings: settingsFor({ where: await served(new SampleApi().http) }),
    files: { [path]: note("75a9f8c2"), "RoboCo/Tasks/gates/Gone (0000aaaa).md": note("0000aaaa") },
  });
  await vault.run("adopt-notes");
  await vault.page.getByText("1 to adopt, 1 with no task.").waitFor();
  await vault.screenshots("adoption");
  await expect.poll(() => vault.read(path)).toBe(note("75a9f8c2"));

  await vault.page.getByRole("button", { name: "Adopt" }).click();
  await vault.page.getByText("1 adopted").waitFor();
  await expect
    .poll(() => vault.read(path))
    .toMatch(/narrative: written[^]*The gates work offline\.[^]*## Subtasks/);
  await expect
    .poll(async () => (await vault.notes()).filter((other: string) => other.includes(rootTitle)))
    .toEqual([path]);
});

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { version } from "../../manifest.json";
import { settingsIn, vaultWith } from "./configured-vault";

const plugin = ".team/plugins/task-annals";

describe("annals install", () => {
  it("installs into a config folder of any name, and says what to click", async () => {
    const vault = vaultWith({ ".team/app.json": {}, ".git/config": "" });
    const first = await vault.run("install", "--vault", ".");
    expect(first).toMatchObject({ code: 0, stdout: expect.stringContaining("Community plugins") });
    expect(vault.paths()).not.toContain(".obsidian");
    for (const file of ["main.js", "manifest.json", "styles.css"])
      expect(readFileSync(join(vault.root, plugin, file)).equals(readFileSync(file))).toBe(true);
    expect((await vault.run("install", "--json")).json().installs).toMatchObject([
      { outcome: "unchanged", previousVersion: version, enabled: false },
    ]);
  });

  it("updates an older copy and keeps its settings, but goes back only when forced", async () => {
    const vault = vaultWith({
      [`${plugin}/manifest.json`]: { version: "0.0.9" },
      [settingsIn(".team")]: "{ not even JSON",
      ".team/community-plugins.json": ["task-annals"],
      ".obsidian/app.json": {},
    });
    const read = (file: string) => readFileSync(join(vault.root, plugin, file), "utf8");
    expect((await vault.run("install")).stdout).toMatch(/^Replaced 0\.0\.9 .*\n.*Reload app/);
    expect(vault.paths()).not.toContain(".obsidian/plugins");

    vault.put(`${plugin}/manifest.json`, { version: "100.0.0" });
    vault.put(`${plugin}/main.js`, "newer");
    const refused = await vault.run("install");
    expect(refused).toMatchObject({ code: 2, stderr: expect.stringContaining("--force") });
    expect(read("main.js")).toBe("newer");
    expect((await vault.run("install", "--force")).code).toBe(0);
    expect(JSON.parse(read("manifest.json")).version).toBe(version);
    expect(read("data.json")).toBe("{ not even JSON");
  });

  it("asks rather than guesses where the plugin belongs", async () => {
    const vault = vaultWith({ ".obsidian/app.json": {}, ".team/app.json": {}, "Work/a.md": "" });
    const before = vault.paths();
    const refusals = await Promise.all([
      vault.run("install"),
      vault.run("install", "--vault", "Work"),
      vault.run("install", "--config-folder", "../elsewhere"),
    ]);
    expect(refusals).toMatchObject([
      { code: 2, stderr: expect.stringContaining(".obsidian and .team") },
      { code: 2, stderr: expect.stringContaining("is a folder of the vault") },
      { code: 2, stderr: expect.stringContaining("begins with a dot") },
    ]);
    expect(vault.paths()).toEqual(before);
    await vault.run("install", "--config-folder", ".team");
    expect(vault.paths()).toContain(`${plugin}/main.js`);
  });
});

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { saveDeviceChoices } from "../../src/node/device-choices";
import { annals, startAnnals } from "../support/command";
import { sample, settingsIn, vaultWith } from "./configured-vault";

const done = (id: string, project: string, day: string) => ({
  id,
  title: `Task ${id}`,
  state: "completed",
  project,
  completedAt: `${day}T12:00:00Z`,
});

describe("the plugin's settings", () => {
  it("give a listener in a subfolder its source, selection, folder, pace and pages", async () => {
    const tasks = [
      done("t1", "Shop", "2026-03-03"),
      done("t2", "Shop", "2026-01-05"),
      done("t3", "Depot", "2026-03-03"),
    ];
    const source = { name: "work", kind: "json", where: "tasks.json" };
    const vault = vaultWith({
      "tasks.json": { version: 1, tasks },
      "Daily/2026/today.md": "",
      [settingsIn(".team")]: {
        folder: "Log",
        intervalSeconds: 1,
        pages: true,
        sources: [{ ...source, since: "2026-02-01", project: "Shop" }],
      },
    });
    const cwd = join(vault.root, "Daily/2026");
    const { child, output, ended } = startAnnals(["sync", "--watch"], { cwd, env: vault.env });
    await vi.waitFor(() => expect(output.stdout).toContain("Pages:"), 60_000);
    vault.put("tasks.json", { version: 1, tasks: [...tasks, done("t4", "Shop", "2026-04-07")] });
    // The default of 30 seconds would not do.
    await vi.waitFor(() => expect(output.stdout.match(/Pages:/g)).toHaveLength(2), 25_000);
    child.kill("SIGINT");
    expect(await ended).toBe(0);
    expect(
      vault.paths().flatMap((path) => /^Log\/Shop\/.*Task (t\d)/.exec(path)?.[1] ?? []),
    ).toEqual(["t1", "t4"]);
    expect(vault.find("Task t3")).toBeUndefined();
    expect(vault.paths().filter((path) => path.startsWith("Log/_Weeks/"))).toHaveLength(2);
  });

  it("yield to flags, and come from the config folder that is named", async () => {
    const vault = vaultWith({
      [settingsIn(".obsidian")]: { folder: "Usual", sources: [sample] },
      [settingsIn(".team")]: { folder: "Team", sources: [sample] },
    });
    const env = { ...vault.env, ANNALS_CONFIG_FOLDER: ".team" };
    const args = ["sync", "--watch", "--pages"];
    const { child, output, ended } = startAnnals(args, { cwd: vault.root, env });
    await vi.waitFor(() => expect(output.stdout).toMatch(/Pages: \d+ created/), 60_000);
    child.kill("SIGINT");
    expect(await ended).toBe(0);
    expect(vault.paths()).toContain("Team/_Weeks");
    expect(vault.paths()).not.toContain("Usual");

    vault.put(settingsIn(".obsidian"), { pages: true, sources: [sample] });
    expect((await vault.run("sync", "--no-pages", "--json")).json().pages).toBeUndefined();
  });

  it("keep a source's selection when a flag gives its address", async () => {
    const sources = [{ ...sample, since: "2999-01-01" }];
    const vault = vaultWith({ [settingsIn(".team")]: { sources } });
    const run = await vault.run("sync", "--source", "sample", "--json");
    expect(run.json().sources[0].counts.created).toBe(0);
  });

  it("bring the name and model from this device, and never from the vault", async () => {
    const shared = { author: "Other", model: { endpoint: "http://127.0.0.1:2", name: "other" } };
    const vault = vaultWith({ [settingsIn(".team")]: { ...shared, sources: [sample] } });
    vi.stubEnv("XDG_STATE_HOME", vault.env.XDG_STATE_HOME);
    onTestFinished(() => void vi.unstubAllEnvs());
    const choices = { by: "Ines", endpoint: "http://127.0.0.1:1/v1", model: "mine", repo: "code" };
    await saveDeviceChoices(vault.root, choices);
    await vault.run("sync");
    const [{ id, path }] = (await vault.run("pending", "--json")).json().roots;
    expect((await vault.run("narrate", id, "--text", "It works.")).code).toBe(0);
    expect(readFileSync(join(vault.root, path), "utf8")).toContain("Ines");

    const [here, moved, elsewhere] = await Promise.all([
      vault.run("doctor", "--offline"),
      vault.run("doctor", "--offline", "--endpoint", "http://127.0.0.1:3"),
      annals(["doctor", "--offline"], {
        cwd: vault.root,
        env: { ...vault.env, XDG_STATE_HOME: join(vault.root, ".other") },
      }),
    ]);
    expect(here.stdout).toContain("mine at http://127.0.0.1:1/v1");
    expect(here.stdout).toContain(join(vault.root, "code"));
    expect(moved.stdout).toContain("The endpoint has no model");
    expect(elsewhere.stdout).toContain("model: none is set");
  });
});

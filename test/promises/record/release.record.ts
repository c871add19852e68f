import { cpSync, realpathSync } from "node:fs";
import { homedir, tmpdir } from "node:os";
import { join, relative, sep } from "node:path";
import { expect, it, vi } from "vitest";
import { stringify } from "yaml";
import { scratchFolder } from "../../support/command";
import { filesIn } from "../../support/disk";
import { openRelease } from "../in-app";
import { run, standIns } from "../in-process";
import { writeFiles } from "../inputs";
import { Release, stateFolderOf } from "../releases";
import { flagSurface } from "../surface/flags";
import { mcpSurface } from "../surface/mcp";
import { outputSurface } from "../surface/outputs";
import { pluginSurface } from "../surface/plugin";
import { written } from "../written";
import { useInApp } from "./device";
import { liveHistory } from "./vault";

const folder = process.env.RECORD_INTO;
const json = (value: unknown) => `${JSON.stringify(value, null, 2)}\n`;
const keepSurface = (name: string, surface: object) =>
  writeFiles(folder, { [`surface/${name}.yaml`]: stringify(surface, { lineWidth: 0 }) });

it("records what the command and the plugin store", async () => {
  const [vault, state] = [realpathSync(scratchFolder()), scratchFolder()];
  vi.stubEnv("XDG_STATE_HOME", state);
  const { api, http } = await liveHistory(vault);
  const { files, localStorage, databases } = await useInApp(vault, http);
  const { tasks, findings, projects, agents } = api;
  cpSync(stateFolderOf(vault), join(folder, "state"), { recursive: true });
  writeFiles(join(folder, "vault"), files);
  writeFiles(folder, {
    "tracker.json": json({ tasks: [...tasks.values()], findings, projects, agents }),
    "local-storage.json": json(localStorage),
    "indexed-db.json": json(databases),
    "state-folder.json": json({ "/vault": relative(state, stateFolderOf("/vault")).split(sep) }),
  });
});

it("records the notes of a vault's own tasks", async () => {
  const vault = join(folder, "own-tasks");
  vi.stubEnv("XDG_STATE_HOME", scratchFolder());
  writeFiles(vault, written.ownTasks);
  await run(vault, ["sync"]);
  for (const { id } of (await run(vault, ["pending"])).json.roots)
    await run(vault, ["narrate", id, "--text", written.narrative, "--by", written.author]);
  expect(
    [...filesIn(vault).values()].filter((text) => text.includes(written.narrative)),
  ).toHaveLength(2);
});

it("records the plugin's surface", async () => {
  const release = new Release(folder);
  const tracker = release.tracker();
  tracker.auth.token = written.token;
  const vault = await openRelease(release, standIns(tracker.http).http);
  keepSurface("plugin", await pluginSurface(vault, tracker));
});

it("records the command's surface", async () => {
  keepSurface("flags", flagSurface());
  keepSurface("mcp", await mcpSurface());
  keepSurface("outputs", await outputSurface());
});

it("leaves no path of this machine and no token in the record", () => {
  const own = [tmpdir(), homedir(), process.cwd()].map((path) => path + sep);
  for (const [path, text] of filesIn(folder))
    for (const words of [...own, written.token]) expect(text, path).not.toContain(words);
});

import { cpSync, existsSync, renameSync } from "node:fs";
import { join } from "node:path";
import { expect, it, vi } from "vitest";
import { scratchFolder } from "../support/command";
import { filesIn } from "../support/disk";
import { run } from "./in-process";
import { releases } from "./releases";
import { written } from "./written";

const recorded = releases()
  .map(({ version, release }) => ({ version, folder: join(release.folder, "own-tasks") }))
  .filter(({ folder }) => existsSync(folder));

it.each(recorded)(
  "finds the lines and task notes of $version again, though they have moved",
  async ({ folder }) => {
    const vault = scratchFolder();
    vi.stubEnv("XDG_STATE_HOME", scratchFolder());
    cpSync(folder, vault, { recursive: true });
    renameSync(join(vault, "Quay.md"), join(vault, "Harbour.md"));
    renameSync(join(vault, "Paint the hut.md"), join(vault, "paint the hut!.md"));
    const { json } = await run(vault, ["sync"]);
    expect(json.sources.map(({ counts }) => [counts.created, counts.updated])).toEqual([
      [0, 2],
      [0, 1],
    ]);
    const narrated = [...filesIn(vault).values()].filter((text) =>
      text.includes(written.narrative),
    );
    expect(narrated.map((text) => /^narrative: (.*)/m.exec(text)[1])).toEqual([
      "written",
      "written",
    ]);
  },
);

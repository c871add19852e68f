import { existsSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it, vi } from "vitest";
import { Annals } from "../../src/app/annals";
import { NodeVault } from "../../src/node/vault";
import { filesIn } from "../support/disk";
import { brokenLinks } from "../support/links";
import { run, standIns } from "./in-process";
import { writeFiles } from "./inputs";
import { releases } from "./releases";
import { written } from "./written";

const settingsPath = ".obsidian/plugins/task-annals/data.json";

describe.each(releases())("the vault of $version", ({ release }) => {
  it("goes to a shape of the user's and back, with every word, link and narrative", async () => {
    const tracker = release.tracker();
    tracker.auth = { mode: "token", token: written.token };
    standIns(tracker.http);
    vi.stubEnv("ROBOCO_AGENT_TOKEN", written.token);
    const vault = release.unpack();
    const settings = JSON.parse(filesIn(vault).get(settingsPath));
    const notes = () =>
      new Map([...filesIn(vault)].filter(([path]) => /\.(?:md|base)$/.test(path)));
    async function narratives() {
      const clock = { now: () => 0, sleep: async () => {} };
      const annals = new Annals({ vault: new NodeVault(vault), clock, memory: new Map() });
      return new Map((await annals.notes()).map(({ id, root }) => [id, root]));
    }
    async function reshapeTo(shape: object | undefined) {
      writeFiles(vault, { [settingsPath]: JSON.stringify({ ...settings, shape }) });
      const { code, json } = await run(vault, ["reshape"]);
      expect([code, json.items.filter(({ message }) => message)]).toEqual([0, []]);
    }
    const shape = {
      ...written.shape,
      sectionsOff: ["graph", "description", "findings", "parent"],
      properties: { status: "state", narrative: "story", narrative_by: false, parent: "up" },
    };
    const told = await narratives();
    const typed = [
      written.narrative,
      written.replaced,
      written.rescued,
      written.section,
      written.waiver,
    ];

    // A record may hold notes in several shapes.
    await reshapeTo(settings.shape);

    // First as the release left it, with no sync of today's.
    const stored = notes();
    await reshapeTo(shape);
    expect(await narratives()).toEqual(told);
    expect(existsSync(join(vault, "History/Ticket Gates"))).toBe(false);
    await reshapeTo(settings.shape);
    expect(await narratives()).toEqual(told);
    expect([...notes().keys()].sort()).toEqual([...stored.keys()].sort());

    await run(vault, ["sync"]);
    const before = notes();
    await reshapeTo(shape);
    expect((await run(vault, ["sync"])).json.sources[0].counts).toMatchObject({
      created: 0,
      rescued: 0,
    });
    const visible = [...notes().values()].join().replace(/<!--.*-->/g, "");
    for (const words of typed) expect(visible).toContain(words);
    expect(notes().get(written.movedTo)).toMatch(/^aliases: [^]*^story: written$/m);
    expect(notes().get(written.movedTo)).not.toMatch(/^## (?:Graph|Description)|^status:/m);
    const linking = [...notes()].map(
      ([path, text]) =>
        [path, text.replace(/^(?:project|assignee|authors|completed_on):.*/gm, "")] as const,
    );
    expect(brokenLinks(new Map(linking))).toEqual([]);
    expect(await narratives()).toEqual(told);

    await reshapeTo(settings.shape);
    await run(vault, ["sync"]);
    expect(notes()).toEqual(before);
  });
});

// The plugin's half of test/promises, which needs the browser.
import { expect, it } from "vitest";
import { entrySchema } from "../../src/vault/entry";
import { databasesOf, openRelease, syncIn, unsavedFields, withContext } from "../promises/in-app";
import { modelAddress, standIns } from "../promises/in-process";
import { releases } from "../promises/releases";
import { pluginSurface } from "../promises/surface/plugin";
import { brokenPromises } from "../promises/surface/surface";
import { written } from "../promises/written";

it.each(releases())(
  "starts where $version left off, and offers all it did",
  async ({ release, version }) => {
    const tracker = release.tracker();
    tracker.auth = { mode: "token", token: written.token };
    const { http } = standIns(tracker.http);
    let letThrough: () => void;
    const held = new Promise<void>((resolve) => (letThrough = resolve));
    const vault = await openRelease(release, (request) => held.then(() => http(request)));

    // Until the tracker answers, all that the plugin knows is what was stored.
    const roots = await vault.page.evaluate<any[]>("host.plugin.api.completedRoots()");
    expect(roots.map(({ title, narrative }) => [title, narrative.state])).toEqual([
      ["Splice the cable", "pending"],
      ["Survey the berth", "pending"],
      ["Sell the dinghy", "pending"],
      ["Count the ropes", "written"],
      // Later releases have it marked as dropped.
      ...(version === "0.1.0" ? [["Sweep the deck", "not needed"]] : []),
      ["Ring the bell", "written"],
      ["Set the clock", "stale"],
      ["Light the quay", "draft"],
      ["Paint the gangway", "pending"],
      ["Mend the ramp", "written"],
    ]);
    expect(roots.at(-1)).toMatchObject({
      ...{ path: written.movedTo, rework: 1, openFindings: 0 },
      narrative: { text: written.narrative },
    });
    const [{ name, stores }] = release.read("indexed-db.json");
    const indexed = stores.flatMap(({ name, rows }) =>
      rows.filter(({ shelf = name, value }) => shelf === "notes" && value.note),
    );
    const { reads } = await vault.diskLog();
    expect(indexed.map(({ key }) => key)).toContain(written.movedTo);
    for (const { key, value } of indexed)
      expect(reads.includes(key), key).toBe(!entrySchema.safeParse(value).success);
    await expect
      .poll(async () => (await databasesOf(vault)).map((database) => database.name))
      .toEqual([name]);

    const choices = {
      ...{ author: written.author, modelName: "stand-in", contextTokens: "16384" },
      ...{ automaticDrafts: true, pages: true, sweepHours: "24" },
    };
    for (const [key, value] of Object.entries(choices))
      await expect
        .poll(() => withContext(vault, `context.settingsTab.getControlValue("${key}")`))
        .toBe(value);
    await expect
      .poll(() => withContext(vault, "context.settings.current"))
      .toMatchObject(written.settings);
    await expect.poll(() => withContext(vault, "context.repository.path")).toBe("code");
    await expect
      .poll(() => withContext(vault, `context.device.get("model:endpoint")`))
      .toBe(modelAddress);
    for await (const { field, words } of unsavedFields(vault))
      await expect.poll(() => field.inputValue()).toBe(words);

    // This takes the stored approval and the stored choice of a token, and begins with cached tasks.
    tracker.update("Mend the ramp", { description: "Reworded since." });
    letThrough();
    await expect.poll(() => vault.read(written.movedTo)).toContain("Reworded since.");
    const { counts } = await syncIn(vault);
    expect(counts).toMatchObject({ created: 0, "needs-repair": 0, failed: 0 });
    const note = await vault.read(written.movedTo);
    for (const kind of ["narrative", "replaced", "rescued", "section", "properties"])
      expect(note).toContain(written[kind]);
    expect(note).not.toContain("Lorries ground at low water.");

    const surface = await pluginSurface(vault, tracker);
    expect(brokenPromises(release.read("surface/plugin.yaml"), surface)).toEqual([]);
  },
);

import { expect, test, vi } from "vitest";
import { windowClock } from "../../../src/obsidian/ports/clock";
import { Listing } from "../../../src/obsidian/ports/listing";
import { Disk } from "../../host/app/disk";
import { MetadataCache, Vault } from "../../host/app/headless";

vi.stubGlobal("window", globalThis);

async function watched(files: Record<string, string>) {
  const vault = new Vault(new Disk(files));
  const metadataCache = new MetadataCache(vault);
  vault.scan();
  metadataCache.warm();
  const settings = { folder: "Annals" };
  const unload = new AbortController();
  const around = { folder: () => settings.folder, clock: windowClock, signal: unload.signal };
  const listing = new Listing({ vault, metadataCache } as any, around);
  expect(await listing.changes()).toBeUndefined();
  const at = (path: string) => vault.getAbstractFileByPath(path);
  return { vault, metadataCache, listing, settings, unload, at };
}

test("names each note that is new, changed, moved or gone, once", async () => {
  const { vault, listing, at } = await watched({
    "Changed.md": "",
    "Moved.md": "",
    "Gone.md": "",
    "No longer.md": "",
    "Same.md": "",
  });
  await vault.create("New.md", "");
  await vault.create("Picture.png", "");
  await vault.createFolder("Folder.md");
  await vault.adapter.write("Changed.md", "More.");
  await vault.rename(at("Moved.md"), "There.md");
  await vault.rename(at("No longer.md"), "No longer.txt");
  await vault.delete(at("Gone.md"));
  const { changed, gone } = await listing.changes();
  expect(changed.map(({ path }) => path)).toEqual(["New.md", "Changed.md", "There.md"]);
  expect(await listing.all()).toEqual(expect.arrayContaining(changed));
  expect(gone).toEqual(["Moved.md", "No longer.md", "Gone.md"]);
  expect((await listing.changes()).gone).toEqual([]);
});

test("names a note again when the app's cache finds that it has become ours", async () => {
  const { vault, metadataCache, listing } = await watched({ "Note.md": "Words." });
  const indexed = new Promise((done) => metadataCache.on("changed", done));
  await vault.adapter.write("Note.md", "---\nannals_id: a/1\n---\n");
  expect((await listing.changes()).changed).toMatchObject([{ unrelated: true }]);
  await indexed;
  expect((await listing.changes()).changed).toMatchObject([{ unrelated: false }]);
  expect(await listing.changes()).toEqual({ changed: [], gone: [] });
});

test("cannot tell after a folder has moved or gone, or the notes have another folder", async () => {
  const { vault, listing, settings, at } = await watched({ "A/Note.md": "" });
  await vault.rename(at("A"), "B");
  expect(await listing.changes()).toBeUndefined();
  await vault.delete(at("B"));
  expect(await listing.changes()).toBeUndefined();
  settings.folder = "Other";
  expect(await listing.changes()).toBeUndefined();
  expect(await listing.changes()).toBeDefined();
});

test("lists a vault of several slices whole", async () => {
  const paths = Array.from({ length: 8001 }, (_, n) => `Annals/${n}.md`);
  const { listing } = await watched(Object.fromEntries(paths.map((path) => [path, ""])));
  expect((await listing.all()).map(({ path }) => path)).toEqual(paths);
});

test("stops listening and answering on unload", async () => {
  const { metadataCache, listing, unload } = await watched({});
  unload.abort();
  expect(metadataCache.refs.size).toBe(0);
  await expect(listing.changes()).rejects.toThrow("turned off");
});

import { join } from "node:path";
import { expect, vi } from "vitest";
import type { Http } from "../../src/sources/http/http";
import { bridges } from "../host/bridges";
import { openVault, type TestVault, type VaultOptions } from "../host/driver";
import { filesIn } from "../support/disk";
import type { Release } from "./releases";
import { written } from "./written";

declare const host: any;

/** Opens a copy of a vault's folder in the app, whose requests `http` answers. */
export function openFolder(folder: string, http: Http, options: VaultOptions) {
  vi.spyOn(bridges, "request").mockImplementation((request: any) => http(request));
  const files = [...filesIn(folder)].map(([path, text]) => [
    path.replace(/^\.obsidian\//, ".config/"),
    text,
  ]);
  return openVault({
    files: Object.fromEntries(files),
    secrets: { "ferry-token": written.token, "model-key": "a-stand-in-key" },
    desktop: true,
    ...options,
  });
}

/** The plugin starts on the device that the release left: local storage and IndexedDB. */
export async function openRelease(release: Release, http: Http) {
  const vault = await openFolder(join(release.folder, "vault"), http, {
    localStorage: release.read("local-storage.json"),
    disabled: true,
  });
  await vault.page.evaluate(async (databases) => {
    for (const { name, version, stores } of databases) {
      const opening = indexedDB.open(name, version);
      opening.onupgradeneeded = () => {
        for (const { name, keyPath, rows } of stores) {
          const store = opening.result.createObjectStore(name, { keyPath });
          for (const row of rows) store.put(row);
        }
      };
      await new Promise((done, fail) => ([opening.onsuccess, opening.onerror] = [done, fail]));
      opening.result.close();
    }
  }, release.read("indexed-db.json"));
  await vault.page.evaluate(() => host.enablePlugin(false).then(() => host.pluginStarted()));
  return vault;
}

export function databasesOf(vault: TestVault) {
  return vault.page.evaluate(async () => {
    const resultOf = (request: IDBRequest) =>
      new Promise<any>((done) => (request.onsuccess = () => done(request.result)));
    const databases = [];
    for (const { name, version } of await indexedDB.databases()) {
      const database: IDBDatabase = await resultOf(indexedDB.open(name));
      const stores = [];
      for (const name of database.objectStoreNames) {
        const store = database.transaction(name).objectStore(name);
        stores.push({ name, keyPath: store.keyPath, rows: await resultOf(store.getAll()) });
      }
      database.close();
      databases.push({ name, version, stores });
    }
    return databases;
  });
}

/** Evaluates code in the page with the plugin's `context`. */
export function withContext(vault: TestVault, code: string) {
  const ready = "host.plugin.started.then((context) => context.ready.then(() => context))";
  return vault.page.evaluate<any>(`${ready}.then(async (context) => ${code})`);
}

/** Syncs, and gives the report. */
export const syncIn = (vault: TestVault) =>
  withContext(vault, `context.listeners.syncNow("ferry")`);

export async function pathOf(vault: TestVault, title: string) {
  const paths = (await vault.notes()).filter((path: string) => path.includes(title));
  expect(paths).toHaveLength(1);
  return paths[0];
}

/** Opens each dialog that keeps unsaved words, and gives its field with the words that belong there. */
export async function* unsavedFields(vault: TestVault) {
  const dialogs = [
    [await pathOf(vault, "Paint the gangway"), "write-narrative", written.unsaved.narrative],
    ["Plans/login.md", "write-reflection", written.unsaved.reflection],
    ["Open audit/questions.md", "answer-audit", written.unsaved.reason],
  ];
  for (const [path, command, words] of dialogs) {
    await vault.open(path);
    await vault.run(command);
    yield { field: vault.dialog.locator("textarea").first(), words };
    // The first may only leave the field.
    while ((await vault.dialog.count()) > 0) await vault.page.keyboard.press("Escape");
  }
}

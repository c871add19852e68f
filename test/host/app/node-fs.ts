import { fold, parentOf, type Disk, type DiskEntry } from "./disk";
import { inNodeSync } from "./request";

/** Folders that exist in the page alone, where a lock or a path check costs no trip to Node. */
export const inPage = { vault: "/no-vault", home: "/no-home" };

export function revive(value: any): any {
  if (Array.isArray(value)) return value.map(revive);
  if (value?.bytes !== undefined) return Uint8Array.from(atob(value.bytes), (c) => c.charCodeAt(0));
  for (const [kind, is] of Object.entries(value?.kinds ?? {})) value[kind] = () => is;
  return value;
}

function fail(code: string, path: string): never {
  throw Object.assign(new Error(`${code}: '${path}'`), { code });
}

const top: DiskEntry = { path: "", ctime: 0, mtime: 0 };
const entryAt = (disk: Disk, path: string) =>
  path ? (disk.find(path) ?? fail("ENOENT", path)) : top;
const stat = (disk: Disk, path: string) => ({ mtimeMs: entryAt(disk, path).mtime });

/** What the locks and the path check call, on a disk that has no links. */
const calls: Record<string, (disk: Disk, path: string, root: string, text: string) => unknown> = {
  accessSync: entryAt,
  lstatSync: stat,
  statSync: stat,
  realpathSync: (disk, path, root) => `${root}/${entryAt(disk, path).path}`.replace(/\/$/, ""),
  readlinkSync: (_, path) => fail("EINVAL", path),
  mkdirSync: (disk, path) => disk.makeFolders(path),
  writeFileSync: (disk, path, _, text) => disk.write(path, text),
  unlinkSync: (disk, path) => disk.entries.delete(fold(entryAt(disk, path).path)),
  readdirSync: (disk, path) =>
    disk
      .under(path)
      .filter((entry) => fold(parentOf(entry.path)) === fold(path))
      .map((entry) => entry.path.slice(path.length + 1)),
};

/** `node:fs`. Outside the page's own folders it is the real one. */
export function syncFs(vault: Disk, home: Disk) {
  const disks = new Map([
    [inPage.vault, vault],
    [inPage.home, home],
    // The app's process ids are its own, as in a Flatpak.
    ["/proc", home],
  ]);
  const serve =
    (name: string) =>
    (path: string, ...rest: any[]) => {
      const [, root, inside] = /^(\/[^/]*)?\/?(.*)/s.exec(path)!;
      const disk = disks.get(root);
      if (disk) return calls[name](disk, inside, root, rest[0]);
      return revive(inNodeSync("fs", name.replace(/Sync$/, ""), [path, ...rest]));
    };
  return {
    ...Object.fromEntries(Object.keys(calls).map((name) => [name, serve(name)])),
    realpathSync: { native: serve("realpathSync") },
    constants: { W_OK: 2 },
  };
}

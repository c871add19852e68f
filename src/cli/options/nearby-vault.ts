import { resolve } from "node:path";
import type { ReadableVault } from "../../markdown/private-links";
import { vaultAround } from "../../node/config-folder";
import { NodeVault } from "../../node/vault";

/** Where the links in a file or folder lead. Outside a vault, to no note. */
export function vaultNear(path: string): ReadableVault {
  const root = vaultAround(resolve(path));
  if (root) return new NodeVault(root);
  return { list: () => Promise.resolve([]), read: () => Promise.resolve("") };
}

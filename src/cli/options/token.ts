import { createHash } from "node:crypto";
import { shownAddress } from "../../sources/http/secrets";
import { sourceKind } from "../../sources/kinds";
import type { SourceSettings } from "../../sync/settings";
import type { DeviceMemory } from "../../vault/ports";

/**
 * The token from the environment, for an address that the user has typed beside it on this device,
 * now or before. Settings travel with a shared vault, so they alone cannot say where it may go.
 */
export function tokenFor(
  { kind, name, where }: SourceSettings,
  isTyped: boolean,
  memory: DeviceMemory,
): string | undefined {
  const { tokenVariable, address } = sourceKind(kind);
  const token = tokenVariable && process.env[tokenVariable]?.trim();
  if (!token || (address.type === "path" && !/^\s*https?:/i.test(where))) return undefined;
  // The address may hold a secret, and one can be made up to match a weaker hash.
  const allowed = createHash("sha256")
    .update(`${kind}:${where.trim().replace(/\/+$/, "")}`)
    .digest("hex");
  const key = `token-goes-to:${allowed}`;
  if (memory.get(key) === allowed) return token;
  if (isTyped) {
    memory.set(key, allowed);
    return token;
  }
  const shown = shownAddress(where);
  throw new Error(
    `The vault's settings would send ${tokenVariable} to ${shown}. If you trust that address, sync once with "--source ${forShell(`${kind}:${shown}`)} --name ${forShell(name)}".`,
  );
}

/** The advice gets pasted, and the address is someone else's text. */
function forShell(word: string): string {
  return /^[\w:/.-]+$/.test(word) ? word : `'${word.replaceAll("'", "%27")}'`;
}

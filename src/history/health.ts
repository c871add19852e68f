import { scanLines } from "../markdown/scan";
import { conflictSides } from "../notes/conflicts";
import { unsettledConflict } from "../notes/format";
import { findMarkers } from "../notes/markers";
import { pageIdIn } from "../notes/page-id";
import { readNote } from "../notes/read";
import { decodeRecord } from "../notes/record";
import { compareText } from "../values/order";
import { Catalog } from "../vault/catalog";
import type { AnnalsPorts } from "../vault/ports";
import { VaultReader } from "../vault/reader";
import { messageOf } from "../wording/phrases";
import { damageOfPage } from "./pages/repair-page";

export interface Fault {
  kind: "unreadable" | "damaged" | "duplicate" | "conflicted" | "newer-format";
  path: string;
  detail?: string;
}

export interface Health {
  notes: number;
  pages: number;
  faults: Fault[];
}

interface Examined {
  type: "notes" | "pages";
  id: string;
  fault?: Omit<Fault, "path">;
}

/** Reads every file afresh, so that no index can hide a fault, and changes nothing. */
export async function examineVault(ports: Pick<AnnalsPorts, "vault" | "clock">): Promise<Health> {
  const { vault, clock } = ports;
  const catalog = new Catalog(new VaultReader({ vault, clock }));
  await catalog.refresh();
  const health: Health = { notes: 0, pages: 0, faults: [] };
  const firstPaths = new Map<string, string>();
  // A copy's name is usually the longer one.
  const paths = (await vault.list())
    .map(({ path }) => path)
    .sort((a, b) => a.length - b.length || compareText(a, b));
  for (const path of paths) {
    const text = await vault.read(path).catch((error: unknown) => {
      health.faults.push({ kind: "unreadable", path, detail: messageOf(error) });
      return "";
    });
    const found = catalog.isPersonsCopy(path)
      ? undefined
      : (examineNote(text) ?? examinePage(text));
    if (!found) continue;
    health[found.type]++;
    // A slice of a string keeps the whole string in memory.
    const { type, id, fault = conflictIn(text) } = structuredClone(found);
    const original = firstPaths.get(`${type} ${id}`);
    if (original) health.faults.push({ kind: "duplicate", path, detail: `like "${original}"` });
    else firstPaths.set(`${type} ${id}`, path);
    if (fault) health.faults.push({ ...fault, path });
  }
  return health;
}

function examineNote(text: string): Examined | undefined {
  const note = readNote(text);
  if (note.kind === "foreign") return undefined;
  const found = { type: "notes", id: `${note.source}/${note.id}` } as const;
  if (note.kind === "newer-format") return { ...found, fault: { kind: "newer-format" } };
  const damage = note.kind === "damaged" ? note.damage : note.lacksRegions && unsettledConflict;
  return damage ? { ...found, fault: { kind: "damaged", detail: damage.reason } } : found;
}

function examinePage(text: string): Examined | undefined {
  const id = pageIdIn(text);
  if (id === undefined) return undefined;
  const { facts } = findMarkers(text);
  if (facts && decodeRecord(facts.json) === "newer")
    return { type: "pages", id, fault: { kind: "newer-format" } };
  const detail = damageOfPage(text);
  return { type: "pages", id, fault: detail ? { kind: "damaged", detail } : undefined };
}

function conflictIn(text: string): Examined["fault"] {
  if (!text.includes("<<<<<<<")) return undefined;
  if (conflictSides(text)) return { kind: "conflicted", detail: "in a generated part" };
  const line = [...scanLines(text)].findIndex(
    (one) => one.kind !== "code" && /^<{7,8}(?: |$)/.test(one.text),
  );
  return line < 0 ? undefined : { kind: "conflicted", detail: `in your text, line ${line + 1}` };
}

import * as z from "zod/mini";
import { lineEndOf, linesOf, withLineFeeds } from "../markdown/lines";
import { readProperties, setProperties } from "../markdown/properties";
import { withBothSides } from "./conflicts";

/** One line of a source's ledger: something that only the vault remembers. */
export const ledgerEntrySchema = z.object({
  kind: z.enum([
    "waits-for",
    "waited-for",
    "watched",
    "vanished",
    "withdrawn",
    "forgotten",
    "likeness",
    "tied",
    "untied",
    "seen",
    "ruled",
  ]),
  id: z.string(),
  /** The other task of a dependency, what a forgotten task is known by, a commit, a day or an outcome. */
  target: z.optional(z.string()),
  /** What a person wrote behind a ruling, as Markdown. */
  remark: z.optional(z.string()),
});

export type LedgerEntry = z.infer<typeof ledgerEntrySchema>;

/** Whether an entry's target is a task. */
export function namesTask(kind: LedgerEntry["kind"]): boolean {
  return kind === "waits-for" || kind === "waited-for";
}

export interface LedgerChange {
  add: LedgerEntry[];
  remove: LedgerEntry[];
}

interface Said {
  entry: LedgerEntry;
  /** As we would write it. */
  plainLine: string;
  remark: string;
}

interface LedgerLine {
  line: string;
  said: Said | undefined;
}

const phrases: Record<LedgerEntry["kind"], string> = {
  "waits-for": "waits for",
  "waited-for": "waited for",
  watched: "has been watched from its start",
  vanished: "has left the tracker",
  withdrawn: "was removed before it was finished",
  forgotten: "is forgotten",
  likeness: "is known by",
  tied: "was done in",
  untied: "was not done in",
  seen: "was seen finished on",
  ruled: "counts as",
};
const kinds = ledgerEntrySchema.shape.kind.options;
const entryLine = new RegExp(
  `^[-*+]\\s+\`([^\`]+)\` (${Object.values(phrases).join("|")})(?: \`([^\`]+)\`)?(.*)`,
);

const introduction = `Task Annals remembers here what the tracker does not: the dependencies of open work, tasks that
have left the tracker, and tasks that you chose to forget. Keep this file with the notes. To bring a
forgotten task back, delete its line.`;

export function readLedger(saved: string): { source: string; entries: LedgerEntry[] } | undefined {
  if (!saved.includes("annals_source")) return undefined;
  const text = settled(saved);
  const properties = readProperties(text);
  // Broken properties must not bring forgotten tasks back.
  const source =
    properties.kind === "read"
      ? properties.entries.get("annals_source")?.value
      : /^annals_source:[ \t]*["']?([^\r\n"']+)/m.exec(
          properties.kind === "broken" ? text : "",
        )?.[1];
  if (typeof source !== "string") return undefined;
  return { source, entries: ledgerLinesOf(text).flatMap(({ said }) => said?.entry ?? []) };
}

export function newLedger(source: string, entries: LedgerEntry[]): string {
  const empty = `${setProperties("", [["annals_source", source]])}\n${introduction}\n`;
  return changeLedger(empty, { add: entries, remove: [] });
}

/**
 * Keeps the entries sorted, so that two devices' changes merge, and takes both sides of a
 * conflict. Every other line stays, and so does a remark behind an entry.
 */
export function changeLedger(saved: string, change: LedgerChange): string {
  const text = settled(saved);
  if (change.add.length + change.remove.length === 0 && text === saved) return text;
  const entries = new Map<string, string>();
  const others: string[] = [];
  let listAt: number | undefined;
  for (const { line, said } of ledgerLinesOf(text)) {
    if (!said) others.push(line);
    else {
      listAt ??= others.length;
      entries.set(said.plainLine, (entries.get(said.plainLine) ?? "") + said.remark);
    }
  }
  const moved = new Set(change.add.map(({ remark }) => remark));
  for (const line of change.remove.map(lineFor)) {
    const remark = entries.get(line)?.trim();
    if (remark && !moved.has(remark)) others.push("", remark);
    entries.delete(line);
  }
  for (const entry of change.add) {
    const [line, { remark = "" }] = [lineFor(entry), entry];
    const earlier = entries.get(line) ?? "";
    entries.set(line, earlier.includes(remark) ? earlier : `${earlier} ${remark}`);
  }

  const list = [...entries].map(([line, remark]) => line + remark).sort();
  if (listAt === undefined && list.length > 0 && others.at(-1) !== "") others.push("");
  const at = listAt ?? others.length;
  const bom = text.startsWith("\uFEFF") ? "\uFEFF" : "";
  return bom + [...others.slice(0, at), ...list, ...others.slice(at), ""].join(lineEndOf(text));
}

export function renamedLedger(saved: string, source: string): string {
  return setProperties(settled(saved), [["annals_source", source]]);
}

export function lineFor({ kind, id, target }: LedgerEntry): string {
  return `- ${quoted(id)} ${phrases[kind]}${target === undefined ? "" : ` ${quoted(target)}`}`;
}

/** Without conflict marks, and with line ends that we can read. */
function settled(saved: string): string {
  return withBothSides(withLineFeeds(saved), (line) => entryOn(line)?.remark === "");
}

const knownLines = new Map<string, LedgerLine>();
const mostSpareLines = 20_000;

/** A sync changes few lines of a long ledger, so no line is read twice. */
function ledgerLinesOf(text: string): LedgerLine[] {
  const lines = linesOf(text);
  if (knownLines.size > lines.length + mostSpareLines) knownLines.clear();
  return lines.map((line) => knownLines.get(line.text) ?? learnLine(line.text));
}

function learnLine(slice: string): LedgerLine {
  // A slice would keep each version of the whole text in memory.
  const line = structuredClone(slice);
  const known = { line, said: entryOn(line) };
  knownLines.set(line, known);
  return known;
}

function entryOn(line: string): Said | undefined {
  const [, id, phrase, target, remark = ""] = entryLine.exec(line) ?? [];
  const kind = kinds.find((candidate) => phrases[candidate] === phrase);
  if (id === undefined || kind === undefined) return undefined;
  const entry: LedgerEntry = { kind, id: unquoted(id), target: target && unquoted(target) };
  if (kind === "ruled" && remark.trim()) entry.remark = remark.trim();
  return { entry, plainLine: lineFor(entry), remark: remark.trimEnd() };
}

/** An id must read back exactly, and must not act as code. */
function quoted(id: string): string {
  return `\`${id.replace(/[%`<=$\s\p{Cc}\u202A-\u202E\u2066-\u2069]/gu, (unit) => `%${unit.charCodeAt(0).toString(16)};`)}\``;
}

function unquoted(text: string): string {
  return text.replace(/%([\da-f]{1,4});/g, (_escape, code: string) =>
    String.fromCharCode(parseInt(code, 16)),
  );
}

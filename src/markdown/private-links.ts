import { inLanes } from "../pacing/lanes";
import { filesAtOnce } from "../pacing/paced";
import { groupBy } from "../values/groups";
import { unescaped } from "./escape";
import { decodeAddress, foldPath } from "./links";
import { readProperties } from "./properties";

/** Marks a note as a private reflection. Neither its text nor its name may leave the vault. */
export const reflectionProperty = "annals_reflection";
export const reflectionsFolderName = "_Reflections";

export interface ReadableVault {
  list(): Promise<{ path: string }[]>;
  read(path: string): Promise<string>;
}

const withheld = "(link withheld)";
/** Every way to name a note, also escaped or cut short. The first group holds the target. */
const linkForms = [
  /!?\\?\[\\?\[((?:(?!\\?\[\\?\[|\]\\?\]).){1,1000})(?:\]\\?\]|…)/g,
  /!?\\?\[(?:[^[\]]|\[[^[\]]{0,300}\](?!\()){0,1000}\]\(((?:[^()\n]|\([^()\n]{0,300}\)){1,2000})(?:\)|…)/g,
  /<a\s[^<>]{0,300}?href=["']([^"<>]{1,2000}?)["'][^<>]{0,300}>[^<]{0,1000}<\/a>/g,
  /^ {0,3}\[[^[\]\n]{1,300}\]: (.{1,2000})/gm,
  /(obsidian:\/\\?\/[^\s<>]{1,2000})/g,
  /`([^`\n]{1,1000}\.md)`/g,
];
const inReflectionsFolder = new RegExp(`(?:^|/)${reflectionsFolderName}/.`, "i");
/** Release 0.1.0 named a reflection after its day and its first sentence. */
const datedName = /(?:^|\/)\d{4}-\d\d-\d\d [^/]+$/;
const noNote = /^https?:|\.(?:png|jpe?g|gif|svg|webp|pdf|canvas|base)$/i;

/** A reflection stays private even when its properties are broken. */
export function isReflection(note: string): boolean {
  if (!note.includes(reflectionProperty)) return false;
  const properties = readProperties(note);
  if (properties.kind === "read") return properties.entries.has(reflectionProperty);
  return properties.kind === "broken";
}

export function liesAmongReflections(path: string): boolean {
  return inReflectionsFolder.test(path);
}

/** Takes out each private link with its label, which may quote the note. Lines keep their numbers. */
export function withholdLinks(text: string, isPrivate: (target: string) => boolean): string {
  const replace = (link: string, address: string): string => {
    if (!isPrivate(targetOf(address))) return link;
    // An embed is no part of a sentence, and leaves no gap in one.
    return (link.startsWith("!") ? "" : withheld) + link.replace(/[^\n]/g, "");
  };
  return linkForms.reduce((rest, form) => rest.replace(form, replace), text);
}

/** Whether a target is one of `reflections`, or looks like one that has since been deleted. */
export function privacyAmong(
  paths: readonly string[],
  reflections: readonly string[],
): (target: string) => boolean {
  const secret = new Set([...reflections, ...paths.filter(liesAmongReflections)].map(nameOf));
  const dated = new Set(paths.filter((path) => datedName.test(path)).map(nameOf));
  return (target) =>
    liesAmongReflections(target) ||
    secret.has(nameOf(target)) ||
    (datedName.test(target) && !noNote.test(target) && !dated.has(nameOf(target)));
}

/** Plain data, fit to leave the vault. It reads only the notes that the data links to. */
export async function withoutPrivateLinks<T>(data: T, vault: ReadableVault): Promise<T> {
  const names = new Set<string>();
  const collect = (target: string): false => {
    names.add(nameOf(target));
    return false;
  };
  mapTexts(data, (text) => withholdLinks(text, collect));
  if (names.size === 0) return data;

  const paths = (await vault.list()).map(({ path }) => path);
  const byName = groupBy(paths, nameOf);
  const linked = [...names].flatMap((name) => byName.get(name) ?? []);
  const reflections: string[] = [];
  const check = async (path: string): Promise<void> => {
    // A note that cannot be read may be one.
    if (await vault.read(path).then(isReflection, () => true)) reflections.push(path);
  };
  await inLanes(linked, filesAtOnce, () => false, check);
  const isPrivate = privacyAmong(paths, reflections);
  return mapTexts(data, (text) => withholdLinks(text, isPrivate)) as T;
}

function targetOf(address: string): string {
  const plain = unescaped(address).trim();
  const inApp = /^<?obsidian:.*?[?&](?:file|path)=([^&>\s]*)/.exec(plain)?.[1];
  const path = inApp ?? plain.replace(/^<|>.*|\s["'].*["']$/g, "");
  return decodeAddress(path.replace(/[|#].*/s, ""))
    .replace(/#.*/s, "")
    .trim();
}

/** By name alone, which covers each of the app's link styles and errs toward privacy. */
function nameOf(path: string): string {
  return foldPath(path.slice(path.lastIndexOf("/") + 1)).replace(/\.md$/, "");
}

function mapTexts(data: unknown, change: (text: string) => string): unknown {
  if (typeof data === "string") return change(data);
  if (Array.isArray(data)) return data.map((item) => mapTexts(item, change));
  if (typeof data !== "object" || data === null) return data;
  return Object.fromEntries(
    Object.entries(data).map(([key, value]) => [key, mapTexts(value, change)]),
  );
}

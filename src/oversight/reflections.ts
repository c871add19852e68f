import { bannerTitle, trailTitle, withoutBanner } from "../history/reflection-note";
import { breakTriggers, oneLine, propertyText, unescaped } from "../markdown/escape";
import { portableName } from "../markdown/file-name";
import { foldPath, isLinkable, wikilink } from "../markdown/links";
import { outsideText } from "../markdown/outside-text";
import {
  reflectionProperty,
  reflectionsFolderName,
  withoutPrivateLinks,
} from "../markdown/private-links";
import { readProperties, setProperties, textProperty } from "../markdown/properties";
import { missingFence } from "../markdown/scan";
import { isHeadingOf } from "../markdown/sections";
import { hasWords } from "../markdown/words";
import type { Connection } from "../sync/connection";
import { splitAnnalsId } from "../tasks/identity";
import { dayIn, instantAt, toWholeSeconds } from "../tasks/time";
import type { AnnalsPorts } from "../vault/ports";
import { clip } from "../wording/phrases";
import type { Evidence } from "./evidence/evidence";
import { renderTrail } from "./evidence/trail";

export interface Reflection {
  text: string;
  /** `typed` text is a person's own Markdown. `outside` text came from a file, a script or an agent. */
  origin: "typed" | "outside";
  /** The text's first words, unless given. */
  title?: string;
  by?: string;
  /** Of the task that it is about. */
  evidence?: Evidence;
}

type Ports = Pick<AnnalsPorts, "vault" | "clock">;

export const sharingWarning =
  "Reflections stay out of exports, and reach the source only when you send them. Sharing or syncing their folder shares them.";

const banner = `${bannerTitle}\n> ${sharingWarning}`;
const longestText = 100_000;

/** Beside the project folders under `folder`, the one for new notes. */
export function reflectionsFolder(folder: string): string {
  return [folder, reflectionsFolderName].filter(Boolean).join("/");
}

/** Writes a reflection as a note of its own, and sends nothing. A retry on the same day adds none. */
export async function saveReflection(
  reflection: Reflection,
  { folder, zone }: { folder: string; zone: string },
  { vault, clock }: Ports,
): Promise<{ path: string; created: boolean }> {
  const { text, origin, evidence } = reflection;
  if (text.length > longestText)
    throw new Error("The reflection is over 100,000 characters. Shorten it.");
  const words =
    origin === "typed" ? breakTriggers(text.trim()) : outsideText(text, { keepVaultLinks: true });
  if (!hasWords(words)) throw new Error("The reflection is empty. Write at least one word.");
  const title = clip(oneLine(reflection.title ?? "") || openingOf(text), 120);
  const now = instantAt(clock.now()) ?? "";

  const paths = new Map((await vault.list()).map(({ path }) => [foldPath(path), path]));
  // A name travels with every link to the note, so it holds none of the writer's words.
  const about = portableName(evidence?.top.title ?? "", 80);
  const name = `${dayIn(zone, now)} Reflection${about && ` on ${about}`}`;
  for (let copy = 1; ; copy++) {
    const path = `${reflectionsFolder(folder)}/${name}${copy > 1 ? ` ${copy}` : ""}.md`;
    const taken = paths.get(foldPath(path));
    if (!taken) {
      await vault.create(path, render({ ...reflection, title, text: words }, now));
      return { path, created: true };
    }
    const earlier = readReflection(await vault.read(taken));
    if (earlier?.words === words && earlier.task === evidence?.id && earlier.title === title)
      return { path: taken, created: false };
  }
}

/**
 * Sends a reflection's own words, as they stand now, to the source's private journal. Resolves to
 * false when the note says that it was sent before.
 */
export async function sendReflection(
  path: string,
  { name, source }: Pick<Connection, "name" | "source">,
  { vault, clock }: Ports,
): Promise<boolean> {
  const reflection = readReflection(await vault.read(path));
  if (!reflection) throw new Error(`"${path}" is not a reflection, so it was not sent.`);
  if (reflection.isSent) return false;
  if (!source.auditor) throw new Error(`The source "${name}" has no journal to send it to.`);
  const task = splitAnnalsId(reflection.task ?? "");
  if (task && task.source !== name)
    throw new Error(`The reflection is about a task of "${task.source}", not of "${name}".`);

  // Other reflections were not chosen for sending, and a title may be cut off within a link to one.
  const own = await withoutPrivateLinks(reflection, vault);
  const text = unescaped(own.words);
  const title =
    own.title && !/\[[^[\]]*$|\]\([^()]*$/.test(own.title) ? own.title : openingOf(text);
  await source.auditor.reflect({ title, text, taskId: task?.trackerId });
  const sentAt = { dateTime: toWholeSeconds(instantAt(clock.now()) ?? "") };
  await vault.update(path, (note) =>
    setProperties(note, [
      ["sent_to", name],
      ["sent_at", sentAt],
    ]),
  );
  return true;
}

/** Undefined for any other note. `task` is as in `annals_id`. */
export function readReflection(
  note: string,
): { words: string; title?: string; task?: string; isSent: boolean } | undefined {
  const properties = readProperties(note);
  if (properties.kind !== "read" || !properties.entries.has(reflectionProperty)) return undefined;
  const text = (name: string): string | undefined => {
    const value = textProperty(properties, name);
    return value?.trim() ? value : undefined;
  };
  const lines = note.slice(properties.bodyFrom).split(/\r\n?|\n/);
  const trail = lines.map((line) => isHeadingOf(line, trailTitle)).lastIndexOf(true);
  const body = lines.slice(0, trail < 0 ? undefined : trail).join("\n");
  return {
    words: withoutBanner(body).trim(),
    title: text("title"),
    task: text("annals_task"),
    isSent: properties.entries.has("sent_at"),
  };
}

function render({ title, text, by, evidence }: Reflection, now: string): string {
  const top = evidence?.top;
  const trail = evidence && `## ${trailTitle}\n\n${renderTrail(evidence)}`;
  const body = [banner, text, missingFence(text), trail].filter(Boolean).join("\n\n");
  return setProperties(`\n${body}\n`, [
    [reflectionProperty, true],
    ["title", propertyText(title ?? "")],
    ["created_at", { dateTime: toWholeSeconds(now) }],
    ["by", propertyText(by ?? "") || undefined],
    ["task", top?.path && isLinkable(top.path) ? wikilink(top.path, top.title) : undefined],
    ["annals_task", evidence && propertyText(evidence.id)],
  ]);
}

function openingOf(text: string): string {
  const [sentence = ""] = text.trim().split(/[.!?](?:\s|$)|\n/);
  return clip(oneLine(sentence.replace(/^[#>*\s-]+/, "")), 60).replace(/…$/, "") || "Reflection";
}

import * as z from "zod/mini";
import { isAudit } from "../../audits/audit";
import { readAudit } from "../../audits/read/read";
import { applyEdits } from "../../markdown/edits";
import { joiner, oneLine } from "../../markdown/escape";
import { withoutMacLineEnds } from "../../markdown/lines";
import { replaceVaultLinks } from "../../markdown/links";
import { isReflection, reflectionProperty, withholdLinks } from "../../markdown/private-links";
import { readProperties, textProperty, type Properties } from "../../markdown/properties";
import { findSection } from "../../markdown/sections";
import { findMarkers, isEdited } from "../../notes/markers";
import { titleOf } from "../../notes/mentions";
import { findNarrativeSection, narrativeText } from "../../notes/narrative";
import type { NoteIdentity } from "../../notes/parse";
import { readNote } from "../../notes/read";
import { shortIdOfFinding } from "../../notes/render-findings";
import { recognizeReview } from "../../reviews/read/read-review";
import { reviewProperties } from "../../reviews/review";
import { locationOf, summaryOf, type Finding } from "../../tasks/finding";
import { annalsIdOf, trackerIdOf } from "../../tasks/identity";
import type { TaskFacts } from "../../tasks/task";
import { formerNamesOf } from "../../vault/match-task";
import { trailTitle, withoutBanner } from "../reflection-note";

export const documentKinds = ["task", "audit", "review", "reflection"] as const;
export type DocumentKind = (typeof documentKinds)[number];

/** A note, or one question of an audit. Its texts are plain, each on one line. */
export const documentSchema = z.object({
  /** A task's `annals_id`, or else the note's path, with `#` and the id for a question. */
  id: z.string(),
  kind: z.enum(documentKinds),
  path: z.string(),
  line: z.optional(z.number()),
  title: z.string(),
  narrative: z.optional(z.string()),
  findings: z.optional(z.string()),
  text: z.string(),
  /** Ids, people, labels and the like: found, but not quoted. */
  names: z.optional(z.string()),
});

export type SearchDocument = z.infer<typeof documentSchema>;

/** Whether a file that is no task note belongs in the index, as far as its name and properties tell. */
export function mayBeSearched(path: string, properties: Record<string, unknown> = {}): boolean {
  return (
    reflectionProperty in properties || isAudit(path, properties) || mayBeReview(path, properties)
  );
}

function mayBeReview(path: string, properties: Record<string, unknown>): boolean {
  return reviewProperties.origin in properties || /review/i.test(path);
}

type Readable = (markdown: string) => string;

/** Nothing, for a note that is none of ours. Only a reflection keeps its private links. */
export function documentsIn(
  path: string,
  saved: string,
  isPrivate: (target: string) => boolean = () => false,
): SearchDocument[] {
  const readable: Readable = (markdown) => plain(withholdLinks(markdown, isPrivate));
  const text = withoutMacLineEnds(saved);
  const note = readNote(text);
  const read = note.kind === "intact" ? note.properties : readProperties(text);
  const properties = read.kind === "read" ? Object.fromEntries(read.entries) : {};
  const whole = (kind: DocumentKind): SearchDocument[] => [
    { id: path, kind, path, title: nameOf(path), text: readable(text.slice(read.bodyFrom)) },
  ];
  if (reflectionProperty in properties || isReflection(text))
    return [reflectionDocument(path, text.slice(read.bodyFrom), read)];
  // A copy whose id was taken out must not stand in for the task's own note.
  if (note.kind !== "foreign" && !("isUnclaimed" in note && note.isUnclaimed)) {
    const facts = note.kind === "newer-format" ? undefined : note.record?.task;
    const current = note.kind === "intact" ? note.text : text;
    return [taskDocument(path, current, read.bodyFrom, { ...note, facts }, readable)];
  }
  if (isAudit(path, properties)) {
    const questions = questionsIn(path, text, readable);
    return questions.length > 0 ? questions : whole("audit");
  }
  const isReview = mayBeReview(path, properties) && recognizeReview(text).kind === "review";
  return isReview ? whole("review") : [];
}

/** The other regions repeat other tasks or the facts, and would make every parent a match. */
const ownRegions = new Set(["description", "criteria", "notes", "comments", "journals"]);

function taskDocument(
  path: string,
  text: string,
  bodyFrom: number,
  { source, id, facts }: NoteIdentity & { facts?: TaskFacts },
  readable: Readable,
): SearchDocument {
  const section = findNarrativeSection(text, bodyFrom);
  const narrative = section ? [{ from: section.heading.from, to: section.to, insert: "" }] : [];
  const regions = [...findMarkers(text).regions.values()].flatMap((region) => {
    const { from, to, name, content } = region;
    if (narrative.some((span) => from < span.to && span.from < to)) return [];
    const isKept = ownRegions.has(name) || isEdited(region);
    return [{ from, to, insert: isKept ? content.replace(/^\s*## .*/, "") : "" }];
  });
  const commits = facts?.commits ?? [];
  const body = readable(applyEdits(text, [...narrative, ...regions]).slice(bodyFrom));
  const { project, team, type, assignee, pullRequest, branch, externalRef } = facts ?? {};
  return {
    id: annalsIdOf(source, id),
    kind: "task",
    path,
    title: facts ? oneLine(titleOf(facts)) : nameOf(path),
    narrative: readable(narrativeText(text, bodyFrom)),
    findings: oneLine((facts?.findings ?? []).map(searchedText).join(" · ")),
    text: oneLine([body, ...commits.map(({ subject }) => subject)].filter(Boolean).join(" · ")),
    names: [
      ...formerNamesOf({ facts }),
      ...[trackerIdOf(id), project, team, type, assignee, pullRequest, branch, externalRef],
      ...(facts?.authors ?? []),
      ...(facts?.labels ?? []),
      ...(facts?.findings ?? []).map(shortIdOfFinding),
      ...commits.map(({ hash }) => hash),
    ].join(" "),
  };
}

function searchedText(finding: Finding): string {
  const { severity, status, fix, criterion, evidence, resolution } = finding;
  const head = `${[severity, status, locationOf(finding)].filter(Boolean).join(", ")}:`;
  const rest = [summaryOf(finding), fix && `Fix: ${fix}`, criterion, evidence, resolution];
  return `${head} ${rest.filter(Boolean).join(" · ")}`;
}

/** Its banner and its evidence trail are left out: the trail would outrank the task that it quotes. */
function reflectionDocument(path: string, body: string, properties: Properties): SearchDocument {
  const trail = findSection(body, trailTitle);
  const own = trail ? body.slice(0, trail.heading.from) + body.slice(trail.to) : body;
  return {
    id: path,
    kind: "reflection",
    path,
    title: oneLine(textProperty(properties, "title") ?? "") || nameOf(path),
    text: plain(withoutBanner(own)),
    names: textProperty(properties, "annals_task"),
  };
}

function questionsIn(path: string, text: string, readable: Readable): SearchDocument[] {
  return readAudit(text).questions.map(({ id, title, line, theme, shape, head, from, to }) => ({
    id: `${path}#${id}`,
    kind: "audit",
    path,
    line,
    title: readable(`${id} ${title}`),
    text: readable(text.slice(shape === "heading" ? head.to : from, to)),
    names: theme?.title,
  }));
}

function nameOf(path: string): string {
  return path.replace(/^.*\/|\.md$/gi, "");
}

/** Markdown as a reader sees it, near enough for a snippet. */
function plain(markdown: string): string {
  const uncommented = markdown.replace(/^[ \t]*<!--\s*(?:annals|jkz):[^]*?(?:-->|$(?![^]))/gm, "");
  const prose = replaceVaultLinks(uncommented, (_target, label) => label)
    .replace(/^ {0,3}#{1,6} +(.*)/gm, (_line, title: string) => `${title.trimEnd()}:`)
    .replace(/^[ \t>]*(?:[-*+] |\[![\w-]+\]|```\w*)?/gm, "")
    .replace(/\\([!-/:-@[-`{-~])|\*\*+|`/g, "$1");
  return oneLine(prose.replaceAll(joiner, ""));
}

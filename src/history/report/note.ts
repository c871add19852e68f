import { joiner, plainText, propertyText } from "../../markdown/escape";
import { withoutMacLineEnds } from "../../markdown/lines";
import { readProperties, setProperties } from "../../markdown/properties";
import { typedInCallouts } from "../../notes/callout-typing";
import { bullets, callout, calloutPhrases } from "../../notes/callouts";
import { conflictSides } from "../../notes/conflicts";
import { formatVersion, summaryTitle } from "../../notes/format";
import { findMarkers, type Generated } from "../../notes/markers";
import { titleOf } from "../../notes/mentions";
import { withFacts } from "../../notes/merge";
import { mergeNarrative } from "../../notes/merge-narrative";
import { isWordsOnRecord, narrativeProperties, narrativeText } from "../../notes/narrative";
import { reportProjectProperty, reportProperty, type ReportKey } from "../../notes/page-id";
import type { IntactNote } from "../../notes/parse";
import { decodeRecord, encodeRecord, type NoteRecord } from "../../notes/record";
import type { RenderedRoot } from "../../notes/render";
import { withRescued } from "../../notes/rescue";
import { commitsIn } from "../../tasks/evidence";
import type { Finished } from "../../vault/finished";
import { clip } from "../../wording/phrases";
import { mergeRegions } from "../pages/merge-page";
import { PageLinks } from "../pages/page";
import { looseBlocks, reportBlocks, type Block, type LooseCommit, type TaskNamer } from "./blocks";
import { tallyOf, type Contents } from "./contents";
import { scopeFrom, type ReportScope, type TagTimes } from "./scope";

/** What a report's note should hold. */
export interface WantedReport {
  contents: Contents;
  /** Undefined on a device that lacks the repository, which keeps what another has recorded. */
  git?: { commits: LooseCommit[]; tagTimes?: TagTimes };
}

const remedy = "Undo that edit, or move your words to another note and delete this one.";

export function reportKeyOf({ kind, value, project }: ReportScope): ReportKey {
  return { id: propertyText(`${kind}/${value}`), project: project && propertyText(project) };
}

/** Throws for a key that a person has changed beyond recognition. */
export function scopeOfKey({ id, project }: ReportKey): ReportScope {
  const [, kind = "", value = ""] = /^(\w+)\/(.*)/.exec(id.replaceAll(joiner, "")) ?? [];
  return scopeFrom({ [kind]: value, project: project?.replaceAll(joiner, "") });
}

export function newReport(wanted: WantedReport, path: string): string {
  const { id, project } = reportKeyOf(wanted.contents.scope);
  const properties = setProperties("", [
    [reportProperty, id],
    [reportProjectProperty, project],
  ]);
  return mergeReport(
    `${properties}\n## ${summaryTitle}\n\n${encodeRecord({ v: formatVersion })}\n`,
    wanted,
    path,
  ).text;
}

/** A report in the shape that a narrative's rules take. Throws with the reason when it is damaged. */
export function readReport(text: string, known?: NoteRecord): IntactNote {
  const [properties, markers] = [readProperties(text), findMarkers(text)];
  const record = known ?? (markers.facts && decodeRecord(markers.facts.json));
  if (record === "newer") throw new Error("A newer Task Annals wrote it. Update Task Annals.");
  if (properties.kind === "read" && markers.facts && !markers.damage && typeof record === "object")
    return { kind: "intact", source: "", id: "", text, properties, markers, record };
  const reason =
    markers.damage?.reason ??
    `its ${properties.kind === "read" ? "facts comment" : "properties"} cannot be read`;
  throw new Error(`It is left as it is, because ${reason}. ${remedy}`);
}

export function tagTimesIn(text: string): TagTimes | undefined {
  return readReport(conflictSides(text)?.sort()[0] ?? withoutMacLineEnds(text)).record.tagTimes;
}

/** Brings a report up to date, and keeps all that a person wrote. Throws when it is damaged. */
export function mergeReport(
  saved: string,
  { contents, git }: WantedReport,
  path: string,
  typist?: string,
): { text: string; rescued: boolean } {
  const existing = withoutMacLineEnds(saved);
  const sides = conflictSides(existing)?.sort() ?? [existing];
  const notes = sides.map((side) => readReport(side));
  const regions = new Map([["report", generated((name) => reportBlocks(contents, name))]]);
  if (git)
    regions.set(
      "commits",
      generated(() => looseBlocks(git.commits)),
    );
  const records = notes.map(({ record }) => record);
  const merged = mergeRegions(sides, records, regions, path);
  const lines = Object.fromEntries(records.flatMap((record) => Object.entries(record.lines ?? {})));
  const words = narrativeText(merged.text, notes[0]?.properties.bodyFrom ?? 0);
  const own = records.find(({ narrative }) => isWordsOnRecord(words, narrative)) ?? records[0];
  const wrote = records.map((record) => record.wrote ?? "").join(" ");
  const note = {
    ...readReport(merged.text, { v: formatVersion, ...own, lines, wrote }),
    otherSide: [],
  };
  const root = summaryRoot(contents);
  const { typed, unsure } =
    sides.length > 1
      ? { typed: "", unsure: "" }
      : typedInCallouts(note, (name) => (name === "digest" ? root.digest : undefined));
  const { text, record: narrative } = mergeNarrative({
    text: note.text,
    note,
    root,
    typed,
    path,
    typist,
  });
  const record = {
    v: formatVersion,
    tree: root.fingerprint,
    tagTimes: git?.tagTimes ?? own?.tagTimes,
    narrative,
  } as const;
  const body = unsure ? withRescued(text, "the summary's callout", unsure) : text;
  const result = withFacts(body, note, narrativeProperties(narrative), record, path);
  return {
    text: result.text,
    rescued: merged.rescued || result.displaced.length > 0 || unsure !== "",
  };
}

function generated(render: (name: TaskNamer) => Block[]): Generated {
  const links = new PageLinks(new Map());
  const blocks = render((task, label) => links.note(task.path, label)).map((block) =>
    typeof block === "string"
      ? block
      : [`[!example]- ${block.title}`, ...block.lines].map((line) => `> ${line}`).join("\n"),
  );
  return links.finish(blocks);
}

/** A summary is about which roots shipped, and which of them were reverted. */
function summaryRoot(contents: Contents): RenderedRoot {
  const keyOf = ({ note }: Finished): string => `${note.source}/${note.id}`;
  const titles = new Map(contents.roots.map((root) => [keyOf(root), titleOf(root.note.facts)]));
  const heirs = new Map(
    contents.roots.flatMap((root) =>
      (root.note.facts.formerIds ?? []).map((id) => [id, keyOf(root)]),
    ),
  );
  const isReverted = ({ tree }: Finished): boolean =>
    commitsIn(tree).some(({ revertedBy }) => revertedBy);
  const fingerprint = contents.shipped
    .map((root) => `${isReverted(root) ? "reverted" : "shipped"} ${keyOf(root)}`)
    .sort();
  const idOf = (entry: string): string => entry.replace(/^\w+ /, "");
  return {
    digest: callout("digest", undefined, [plainText(tallyOf(contents)), calloutPhrases.digest[1]]),
    fingerprint,
    rebased: (basis) =>
      basis
        .map((entry) =>
          titles.has(idOf(entry))
            ? entry
            : entry.replace(/ .*/, () => ` ${heirs.get(idOf(entry)) ?? idOf(entry)}`),
        )
        .sort(),
    staleNotice(basis) {
      const [was, is, ids] = [
        new Set(basis),
        new Set(fingerprint.map(idOf)),
        new Set(basis.map(idOf)),
      ];
      const said = (entry: string, what: string): string =>
        plainText(`${clip(titles.get(idOf(entry)) ?? idOf(entry), 80)} ${what}.`);
      const changes = [
        ...fingerprint
          .filter((entry) => !was.has(entry))
          .map((entry) => said(entry, ids.has(idOf(entry)) ? "has had a revert" : "has joined")),
        ...basis
          .filter((entry) => !is.has(idOf(entry)))
          .map((entry) => said(entry, "no longer counts")),
      ];
      return changes.length > 0
        ? callout("stale", undefined, [
            `Since it was written:\n${bullets(changes, 3, String)}`,
            calloutPhrases.stale[1],
          ])
        : undefined;
    },
  };
}

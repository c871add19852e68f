/**
 * A tracker can give an id out again. Its later holders are `id@@2`, `id@@3` and so on in our
 * facts, so that each keeps its own note, tree and links. People only ever see the tracker's id.
 */
const reuse = /@@(\d+)$/;

export function withGeneration(trackerId: string, generation: number): string {
  return generation === 1 && !reuse.test(trackerId) ? trackerId : `${trackerId}@@${generation}`;
}

export function trackerIdOf(id: string): string {
  return id.replace(reuse, "");
}

export function generationOf(id: string): number {
  return Number(reuse.exec(id)?.[1] ?? 1);
}

/** The value of the `annals_id` property. */
export function annalsIdOf(source: string, id: string): string {
  return `${source}/${trackerIdOf(id)}`;
}

export function splitAnnalsId(annalsId: string): { source: string; trackerId: string } | undefined {
  const [, source, trackerId] = /^([^/]+)\/(.+)$/s.exec(annalsId) ?? [];
  return source && trackerId ? { source, trackerId } : undefined;
}

/** The ids of ours that a task had before, under whatever name its source had. */
export function formerKeysOf({ formerIds = [] }: { formerIds?: readonly string[] }): string[] {
  return formerIds.map((name) => name.slice(name.indexOf("/") + 1));
}

/** The values that its `annals_id` had before. */
export function formerAnnalsIdsOf(facts: { formerIds?: readonly string[] } | undefined): string[] {
  return [...new Set(facts?.formerIds?.map(trackerIdOf))];
}

/** What many ids share and a tracker can rename: `web/` of `web/5.1`, `shop-` of `shop-a1`. */
export function prefixOf(trackerId: string): string {
  const slash = trackerId.lastIndexOf("/");
  return trackerId.slice(0, (slash < 0 ? trackerId.lastIndexOf("-") : slash) + 1);
}

export function suffixOf(trackerId: string): string {
  return trackerId.slice(prefixOf(trackerId).length);
}

/** The id as people quote it: a UUID by its first eight digits. */
export function shortIdOf(id: string): string {
  return (
    /^[\da-f]{8}(?=-[\da-f]{4}-[\da-f]{4}-[\da-f]{4}-[\da-f]{12})/i.exec(id)?.[0] ?? trackerIdOf(id)
  );
}

/** Whether a made-up id is that of one of several identical lines, which only their order numbers. */
export function isAlike(key: string): boolean {
  return key.includes("-");
}

/** Whether a note is named for a day, a week or a month, as daily notes are. */
export function isDatedName(name: string): boolean {
  return /\d{4}\D?[WQ]?\d|\d\D{1,12}\d{4}|\d\d?\D\d\d?\D\d\d|^(?:week|day)?[\s\d]+$/i.test(name);
}

/** A task that was made from an audit says so in these words, which are cheap to look for. */
export const originMark = " of the audit ";

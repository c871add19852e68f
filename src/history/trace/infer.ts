import type { Clues } from "./clues";
import type { Item, TraceDocument } from "./documents";
import type { Names } from "./names";
import type { Step } from "./steps";

/** An id that fits several steps. Only a person can tell which is meant. */
export interface Doubt {
  id: string;
  candidates: Step[];
}

export interface Inference {
  /** Each with how the text points at it, as it reads on from the name of the text's own step. */
  found: [Step, string][];
  doubts: Doubt[];
}

/** What the text of `holder` points at. */
export function infer(
  holder: Step,
  clues: Clues,
  names: Names,
  documents: ReadonlyMap<string, TraceDocument>,
): Inference {
  const found: Inference["found"] = [];
  const doubts: Doubt[] = [];
  const { path } = holder;
  for (const { target, label } of clues.links) {
    const ids = label.split(/[\s:]+/, 1).filter((first) => /\d/.test(first));
    const step = names.stepAt({ target, ids: ids.map((id) => id.replace(/\.$/, "")) }, path);
    if (step) found.push([step, "links to"]);
  }

  // The documents that the text speaks of tell which audit or plan a bare id belongs to.
  const own = documents.get(path);
  const targets = [
    ...(own?.about ? [own.about] : []),
    ...clues.links.map(({ target }) => target),
    ...clues.words.filter((word) => /\.md$/i.test(word)),
  ];
  const spokenOf = new Set(targets.map((target) => names.file(target, path)?.path));
  const isSpokenOf = (item: Item): boolean =>
    spokenOf.has(item.path) || clues.words.includes(documents.get(item.path)?.slug ?? "");
  const isTelling = (item: Item): boolean =>
    !own?.about && (item.stage === "package" || (item.stage === "question" && clues.speaksOfAudit));

  for (const word of clues.words) {
    // Within a document, its own ids are its own.
    if (own && names.itemsNamed(word).some((item) => item.path === path)) continue;
    const items = /^[a-z]/i.test(word) ? names.itemsNamed(word) : [];
    const rules = [isSpokenOf, (item: Item) => holder.title.includes(item.title), isTelling];
    const fitting = rules.map((rule) => items.filter(rule)).find(({ length }) => length > 0) ?? [];
    const candidates = [...fitting, ...names.stepsNamed(word)];
    const [step, other] = candidates;
    if (step && !other) found.push([step, "mentions"]);
    else if (step) doubts.push({ id: word, candidates });
  }
  return { found, doubts };
}

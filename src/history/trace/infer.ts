import { slugWord, type Origin } from "../../audits/tasks/origin";
import { wordsOf } from "../../markdown/words";
import { groupBy } from "../../values/groups";
import { oncePer } from "../../values/once";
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
  /** The questions and packages that the holder is there to deal with, and does not just mention. */
  serves: Step[];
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
  // A task that says where it is from names other questions only in passing.
  const origins = clues.origins?.flatMap((origin) => fitting(origin, holder, documents));
  for (const step of origins ?? []) found.push([step, "was made from"]);
  const settled = new Set(clues.origins?.flatMap((origin) => [origin.package, origin.question]));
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

  for (const word of clues.words.filter((one) => !settled.has(one))) {
    // Within a document, its own ids are its own.
    if (own && names.itemsNamed(word).some((item) => item.path === path)) continue;
    const items = /^[a-z]/i.test(word) ? names.itemsNamed(word) : [];
    const rules = [isSpokenOf, (item: Item) => holder.title.includes(item.title), isTelling];
    const fits = rules.map((rule) => items.filter(rule)).find(({ length }) => length > 0) ?? [];
    const candidates = [...fits, ...names.stepsNamed(word)];
    const [step, other] = candidates;
    if (step && !other) found.push([step, "mentions"]);
    else if (step) doubts.push({ id: word, candidates });
  }
  const serves = holder.stage === "package" ? questionOf(holder, found, documents) : undefined;
  return { found, doubts, serves: origins ?? serves ?? servedBy(holder, found) };
}

/**
 * The package that a task's origin names. When the plan was written anew or is not at hand, a
 * name may have passed to other work, and only the title tells.
 */
function fitting(
  origin: Origin,
  holder: Step,
  documents: ReadonlyMap<string, TraceDocument>,
): Step[] {
  const own = bySlug(documents).get(origin.slug) ?? [];
  const titled = own.flatMap(({ items }) => titlesIn(items).get(titleKey(holder)) ?? []);
  const named = own.flatMap(({ day, items }) =>
    day === origin.day ? (idsIn(items).get(origin.package) ?? []) : [],
  );
  const choices = [
    named.filter((step) => titled.includes(step)),
    titled.filter(({ stage }) => stage === "package"),
    named,
    titled,
  ];
  const found = choices.find(({ length }) => length > 0) ?? [];
  return found.length === 1 ? found : [];
}

/** A package's first link, unless the audit was renumbered and another question has its title. */
function questionOf(
  holder: Step,
  found: Inference["found"],
  documents: ReadonlyMap<string, TraceDocument>,
): Step[] | undefined {
  const [linked] =
    found.find(([{ stage }, how]) => stage === "question" && how === "links to") ?? [];
  if (!linked || hasTitle(holder, linked)) return linked && [linked];
  const [renumbered] =
    titlesIn(documents.get(linked.path)?.items ?? []).get(titleKey(holder)) ?? [];
  return [renumbered ?? linked];
}

/** What a text that people wrote links to or has in its title, or the only one that it mentions. */
function servedBy(holder: Step, found: Inference["found"]): Step[] {
  const inTitle = new Set(holder.title.split(/[^\w.-]+|\.(?!\d)/));
  return (["question", "package"] as const).flatMap((stage) => {
    const own = found.filter(([step]) => step.stage === stage && stage !== holder.stage);
    const isSole = new Set(own.map(([{ key }]) => key)).size === 1;
    return own.flatMap(([step, how]) =>
      isSole || how === "links to" || inTitle.has(step.id) ? step : [],
    );
  });
}

const titleKey = ({ title }: Step): string => wordsOf(title);
const hasTitle = (a: Step, b: Step): boolean => titleKey(a) === titleKey(b);
const titlesIn = oncePer((items: Step[]) => groupBy(items, titleKey));
const idsIn = oncePer((items: Step[]) => groupBy(items, ({ id }) => id));
const bySlug = oncePer((documents: ReadonlyMap<string, TraceDocument>) =>
  groupBy(documents.values(), ({ slug = "" }) => slugWord(slug)),
);

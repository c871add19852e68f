import { oneLine } from "../markdown/escape";
import { FenceTracker } from "../markdown/fences";
import { headingLevel } from "../markdown/scan";
import { wordHashesOf } from "../markdown/word-hashes";
import { hasWords } from "../markdown/words";
import { severityRank } from "../tasks/finding";
import { taskFactsSchema, type Task, type TaskFacts, type TaskLink } from "../tasks/task";
import { compact, shareValues } from "../values/compact";
import { compareText } from "../values/order";
import { clip } from "../wording/phrases";

const summaryLimit = 500;
/** Many people write their criteria into the description. */
const criteriaHeading =
  /^[#*_ ]{0,12}(?:acceptance(?: criteria)?|success criteria|definition of done)[*_ ]{0,4}(?::|$)/im;

const known = new WeakMap<Task, TaskFacts>();

/** A source's task as a note stores it: short, and the same in whatever order its parts came. */
export function storedFacts(task: Task): TaskFacts {
  let facts = known.get(task);
  if (!facts) known.set(task, (facts = shareValues(compact(shortened(task)), task.facts)));
  return facts;
}

function shortened({ facts, text }: Task): TaskFacts {
  const brief = wordHashesOf(`${text?.description ?? ""}\n${text?.criteria ?? ""}`);
  return taskFactsSchema.parse({
    ...facts,
    summary: gistOf(facts.summary ?? "") || undefined,
    brief: brief.lines.length > 0 ? brief.whole : undefined,
    hasCriteria:
      Boolean(text?.criteria?.trim()) || criteriaHeading.test(text?.description ?? "") || undefined,
    noteLabels: sorted(
      text?.notes?.map(({ label }) => label),
      compareText,
    ),
    authors: sorted(facts.authors, compareText),
    labels: sorted(facts.labels, compareText),
    links: sortedLinks(facts.links ?? []),
    findings: sorted(
      facts.findings,
      (a, b) =>
        (a.round ?? 0) - (b.round ?? 0) ||
        severityRank(a) - severityRank(b) ||
        compareText(a.id, b.id),
    ),
    commits: sorted(
      facts.commits,
      (a, b) => compareText(a.at ?? "", b.at ?? "") || compareText(a.hash, b.hash),
    ),
  });
}

/** Each link once; of two alike, the later one. */
export function sortedLinks(links: readonly TaskLink[]): TaskLink[] | undefined {
  const distinct = new Map(links.map((link) => [`${link.kind} ${link.id}`, link]));
  return sorted(
    [...distinct.values()],
    (a, b) => compareText(a.kind, b.kind) || compareText(a.id, b.id),
  );
}

function sorted<T>(
  items: readonly T[] | undefined,
  compare: (a: T, b: T) => number,
): T[] | undefined {
  return items?.length ? [...items].sort(compare) : undefined;
}

/** The prose of some Markdown on one line, with list items set apart by semicolons. */
function gistOf(markdown: string): string {
  const fences = new FenceTracker();
  let gist = "";
  for (const line of markdown.split(/\r?\n/)) {
    if (fences.next(line) !== "prose" || headingLevel(line) > 0 || !hasWords(line)) continue;
    const words = line.replace(/^\s*(?:[-*+•]|\d+[.)])\s+(?:\[[ xX]\]\s)?/, "");
    gist += `${words !== line && /[^.:;!?]$/.test(gist.slice(-1)) ? ";" : ""} ${words.trim()}`;
    if (gist.length > 2 * summaryLimit) break;
  }
  return clip(oneLine(gist), summaryLimit);
}

import { inlineText, plainText } from "../markdown/escape";
import { firstSentence } from "../markdown/prose";
import { isOpen } from "../tasks/finding";
import { reviewThread, type TreeChange } from "../tasks/fingerprint";
import { reworkIn } from "../tasks/rework";
import type { TaskFacts } from "../tasks/task";
import { formatGap, isBareDay } from "../tasks/time";
import { outcomeWords, whatChanged, type Said } from "../tasks/what-changed";
import { compareText } from "../values/order";
import { clip, count, listOf, spoken } from "../wording/phrases";
import type { CalloutName } from "./format";
import type { Generated } from "./markers";
import type { Mentions } from "./mentions";
import type { Draft } from "./record";
import { findingsIn } from "./render-findings";

/** The words that each callout begins and ends with. An export has other advice. */
export const calloutPhrases: Record<CalloutName, [title: string, advice: string]> = {
  digest: [
    "[!abstract] Digest",
    "_Made from the tracker's facts. Type under this heading to replace it._",
  ],
  stale: ["[!warning] Stale narrative", "_Edit the narrative, or mark it as still accurate._"],
  draft: [
    "[!question] Draft by",
    "_A model wrote this, and nobody has checked it. Accept it, or edit it to make it yours._",
  ],
};

/** What stands in for a narrative: the facts that a reader would ask about, and no guesses. */
export function renderDigest(
  root: TaskFacts,
  tree: readonly TaskFacts[],
  mentions: Mentions,
  advice = calloutPhrases.digest[1],
): Generated {
  return callout("digest", mentions, [
    // A task in the vault has its account in the person's own note, which we do not read.
    root.state === "open" || (root.place && !root.commits)
      ? undefined
      : changed(root, tree, mentions),
    [outcome(root, tree), subtaskTally(tree.slice(1)), dependencies(root, mentions)]
      .filter(Boolean)
      .join(" "),
    rework(root, tree, mentions),
    advice,
  ]);
}

/** `changes` is undefined where a repair could not tell them. */
export function renderStaleNotice(
  rootId: string,
  changes: TreeChange[] | undefined,
  mentions: Mentions,
  advice = calloutPhrases.stale[1],
): Generated {
  const describe = ({ id, what }: TreeChange): string => {
    const status = plainText(spoken(mentions.scene.forest.facts(id)?.status ?? ""));
    const phrases: Record<TreeChange["what"], string> = {
      added: "was added",
      "moved-away": "moved to another tree",
      title: "was retitled",
      state: `is now ${status}`,
      parent: "moved under another task",
      brief: "has a new description or new criteria",
      summary: "has new final notes",
      findings: "has new or changed findings",
      dependencies: "has other dependencies",
    };
    return `${id === rootId ? "This task" : mentions.task(id)} ${phrases[what]}.`;
  };
  const said = changes
    ? `Since it was written:\n${bullets(changes, 10, describe)}`
    : "The tree has changed since it was written.";
  return callout("stale", mentions, [said, advice]);
}

export function renderDraftLabel(
  { model, remarks = [] }: Draft,
  isStale: boolean,
  advice = calloutPhrases.draft[1],
): Generated {
  const cautions = [
    ...remarks,
    ...(isStale ? ["The tree has changed since this was drafted."] : []),
  ];
  return callout("draft", undefined, [bullets(cautions, 10, plainText), advice], plainText(model));
}

export function callout(
  name: CalloutName,
  mentions: Mentions | undefined,
  paragraphs: (string | undefined)[],
  model = "",
): Generated {
  const [title] = calloutPhrases[name];
  const lines = `${title} ${model}\n${paragraphs.filter(Boolean).join("\n\n")}`.split("\n");
  const markdown = lines.map((line) => `> ${line}`.trimEnd()).join("\n");
  return mentions?.finish(markdown) ?? { markdown, links: new Map() };
}

export function bullets<T>(
  items: readonly T[],
  limit: number,
  describe: (item: T) => string,
): string {
  const shown = items.length > limit + 1 ? items.slice(0, limit) : items;
  const rest = shown.length < items.length ? [`and ${items.length - shown.length} more`] : [];
  return [...shown.map(describe), ...rest].map((line) => `- ${line}`).join("\n");
}

const mostQuoted = 3;

/** The best evidence of what changed, and where it came from. */
function changed(root: TaskFacts, tree: readonly TaskFacts[], mentions: Mentions): string {
  const said = whatChanged(tree);
  const [first] = said;
  if (!first) {
    const words = outcomeWords(root);
    const little = words ? ` The tracker only says: “${inlineText(words)}”` : "";
    return `Nothing on record says what changed.${little}`;
  }
  if (first.task !== root) {
    const line = ({ task, text }: Said): string =>
      `${mentions.task(task.id)}: ${plainText(firstSentence(text))}`;
    return `From what its subtasks say:\n${bullets(said, mostQuoted, line)}`;
  }
  if (said.length > 1)
    return `From its commits, the largest first:\n${bullets(said, mostQuoted, ({ text }) => plainText(text))}`;
  const isMarkdown = first.from === "close reason" || first.from === "final notes";
  return `${(isMarkdown ? inlineText : plainText)(first.text)} _(from its ${first.from})_`;
}

function outcome(root: TaskFacts, tree: readonly TaskFacts[]): string {
  const status = plainText(spoken(root.status));
  const took = root.createdAt && root.completedAt && formatGap(root.createdAt, root.completedAt);
  const day =
    root.place &&
    root.completedAt &&
    isBareDay(root.completedAt) &&
    ` on ${root.completedAt.slice(0, 10)}`;
  const when = [day, took && ` ${took} after it was created`].filter(Boolean).join();
  const state =
    root.state === "open"
      ? `${root.reopened ? "Reopened" : "Not finished"}: its status is ${status}.`
      : `${status.replace(/^./u, (first) => first.toUpperCase())}${when}.`;
  const authors = [...new Set(tree.flatMap((task) => task.authors ?? []))].sort(compareText);
  return authors.length > 0 ? `${state} Work by ${listOf(authors.map(plainText), 4)}.` : state;
}

function subtaskTally(subtasks: readonly TaskFacts[]): string | undefined {
  if (subtasks.length === 0) return undefined;
  const exceptions = (["cancelled", "open"] as const).flatMap((state) => {
    const amount = subtasks.filter((task) => task.state === state).length;
    return amount > 0 ? [`${amount} ${state === "open" ? "still open" : state}`] : [];
  });
  return `It has ${[count(subtasks.length, "subtask"), ...exceptions].join(", ")}.`;
}

function dependencies(root: TaskFacts, mentions: Mentions): string | undefined {
  const { forest } = mentions.scene;
  const waitedFor = forest
    .relationsOf(root.id)
    .filter(
      ({ kind, id }) => kind === "waits-for" && forest.get(id) && forest.rootOf(id) !== root.id,
    );
  if (waitedFor.length === 0) return undefined;
  const named =
    waitedFor.length > 2
      ? [count(waitedFor.length, "other task")]
      : waitedFor.map(({ id }) => mentions.task(id));
  return `It ${root.state === "open" ? "depends" : "depended"} on ${listOf(named)}.`;
}

function rework(
  root: TaskFacts,
  tree: readonly TaskFacts[],
  mentions: Mentions,
): string | undefined {
  const bounces = reworkIn(tree);
  const findings = findingsIn(tree);
  const times = ["once", "twice"][bounces - 1] ?? count(bounces, "time");
  if (findings.length === 0) return bounces > 0 ? `Work was sent back ${times}.` : undefined;

  const open = findings.filter(({ finding }) => isOpen(finding)).length;
  const tally = count(findings.length, "finding") + (open > 0 ? `, ${open} still open` : "");
  const lead =
    bounces > 0 && findings.some(({ finding }) => finding.origin !== reviewThread)
      ? `Work was sent back ${times}, with ${tally}:`
      : `${bounces > 0 ? `Work was sent back ${times}. ` : ""}Reviews raised ${tally}:`;
  const why = bullets(findings, 3, ({ finding, task }) => {
    const where = task.id === root.id ? "" : `, in ${mentions.task(task.id)}`;
    const what = inlineText(
      clip(finding.title ?? finding.actual ?? finding.expected ?? finding.description ?? "", 200),
    );
    return `${what} (${plainText(finding.severity)}${isOpen(finding) ? ", still open" : ""}${where})`.trim();
  });
  return `${lead}\n${why}`;
}

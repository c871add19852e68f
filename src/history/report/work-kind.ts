import { commitsIn, linesIn } from "../../tasks/evidence";
import type { Finished } from "../../vault/finished";

export const workKinds = {
  feature: "Features",
  fix: "Fixes",
  upkeep: "Upkeep",
  other: "Other work",
} as const;

export type WorkKind = keyof typeof workKinds;

/** As a type, a label or the prefix of a conventional commit has it. */
const byName: [WorkKind, RegExp][] = [
  ["fix", /^(?:bug|bugfix|fix|defect|regression|hotfix|incident)$/i],
  ["feature", /^(?:feat|feature|new feature|enhancement|improvement|story|epic|perf)$/i],
  [
    "upkeep",
    /^(?:chore|docs?|documentation|tests?|testing|refactor(?:ing)?|ci|build|style|clean-?up|maintenance|tech-?debt|dependencies|spike|merge-request)$/i,
  ],
];

const byTitle: [WorkKind, RegExp][] = [
  [
    "upkeep",
    /^(?:(?:add|write|update|improve|create|fix)\b(?: \S+){0,4} (?:tests?|test coverage|docs|documentation|readme|changelog|guide|ci|lint\w*)\b|(?:refactor|document|test|bump|upgrade|release|review|code review|investigate|research|audit|clean ?up|extract|split|merge|design|verify|run|remove|simplify|consolidate|deduplicate|move|rename)\b)|\b(?:test[ -]suite|(?:unit|integration|e2e) tests?)\b/i,
  ],
  [
    "fix",
    /^(?:fix|repair|correct|prevent|resolve|restore|stop)\b|\b(?:fails?|crash(?:es)?|broken|doesn't|does not)\b/i,
  ],
  [
    "feature",
    /^(?:add|implement|support|allow|enable|introduce|show|create|build|integrate|expose)\b/i,
  ],
];

/** By the tracker's type or labels, then its commits' prefixes, then its title. Any other change to the code is a feature. */
export function workKindOf({ note, tree }: Finished): WorkKind {
  const { type = "", labels = [], title } = note.facts;
  const among = (rules: typeof byName, words: string[]): WorkKind | undefined =>
    rules.find(([, pattern]) => words.some((word) => pattern.test(word)))?.[0];
  const [largest] = commitsIn(tree).sort((a, b) => linesIn([b]) - linesIn([a]));
  const prefixOf = (text = ""): string => /^(\w+)(?:\([^()]*\))?!?:/.exec(text)?.[1] ?? "";
  const unprefixed = title.replace(/^[\w /-]{1,20}: /, "");
  return (
    among(byName, [type]) ??
    among(
      byName,
      labels.map((label) => label.replace(/^(?:type|kind) ?[:/] ?/i, "")),
    ) ??
    among(byName, [prefixOf(title)]) ??
    among(byName, [prefixOf(largest?.subject)]) ??
    // The first word of a to-do, such as "Add" or "Move", need not be about software.
    (note.facts.place ? undefined : among(byTitle, [title, unprefixed])) ??
    (largest ? "feature" : "other")
  );
}

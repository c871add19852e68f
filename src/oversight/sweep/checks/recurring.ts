import { falsePositive, isOpen, type Finding } from "../../../tasks/finding";
import type { TaskFacts } from "../../../tasks/task";
import { groupByEach } from "../../../values/groups";
import { compareText } from "../../../values/order";
import { count, listOf } from "../../../wording/phrases";
import { needsFindings, type Check, type Sighting } from "../check";
import { beyondChance, leastForRule } from "../statistics";

/** A tracker's findings have no category, so their English words stand in for one. */
const themes = {
  security: {
    injection:
      /\b(?:sqli|xss|csrf|ssrf|(?:sql|command|shell|html|code|prompt|header) injection|(?:path|directory) traversal|unsaniti[sz]ed|parameteri[sz]ed quer(?:y|ies)|bound as a parameter)\b/i,
    secrets:
      /\b(?:secrets?|credentials?|(?:api|private|signing) keys?|(?:access|auth|bearer|session) tokens?|(?:plain-?text|hard-?coded) passwords?)\b/i,
    "access control":
      /\b(?:unauthenticated|unauthori[sz]ed|authori[sz]ation|permission checks?|access control|privileges?|idor|any (?:signed|logged).in \w+)\b/i,
    cryptography: /\b(?:constant.time|timing attacks?|unencrypted|weak (?:hash|cipher)|md5)\b/i,
    "general security": /\b(?:security|insecure|vulnerab\w+|cve-\d+)\b/i,
  },
  convention: {
    naming:
      /\b(?:naming|misnamed|(?:descriptive|clear|meaningful) names?|(?:camel|snake|kebab).?case)\b/i,
    "magic values": /\b(?:(?:magic|bare) (?:number|string|value)s?|hard-?coded)\b/i,
    "lint and format":
      /\b(?:lint(?:er|ing)?|eslint|ruff|prettier|noqa|indentation|line length|unused (?:import|variable)s?|dead code)\b/i,
    "types and comments": /\b(?:type (?:hint|annotation)s?|docstrings?|doc comments?)\b/i,
    "general conventions": /\b(?:conventions?|style guide|cod(?:e|ing) (?:style|standards?))\b/i,
  },
};

type Family = keyof typeof themes;

const allThemes = Object.entries(themes).flatMap(([family, own]) =>
  Object.entries(own).map(([name, words]) => ({ family, name, words })),
);

/** The first theme that fits, so a hard-coded secret is no matter of convention. */
function themeIn(family: Family, finding: Finding): string | undefined {
  const { category, title, description, criterion, expected, actual, fix } = finding;
  const text = [category, title, description, criterion, expected, actual, fix].join("\n");
  const theme = allThemes.find(({ words }) => words.test(text));
  return theme?.family === family ? theme.name : undefined;
}

function claimsOf({ findings = [] }: TaskFacts): Finding[] {
  return findings.filter(({ status }) => status !== falsePositive);
}

const leastTasks = 3;
const mostFiles = 5;
/** Files that drew no finding are unknown to us, but any project has this many. */
const leastFiles = 20;

const ofFindings: Omit<Check, "id" | "title" | "look"> = {
  topic: "Recurring findings",
  lacks: needsFindings,
  least: leastForRule,
  sample: ({ tasks, recent }) => [
    ...tasks.filter(({ state, findings }) => state === "open" && findings),
    ...recent,
  ],
};

function recurring(family: Family, sample: TaskFacts[]): Sighting[] {
  const found = sample.flatMap((task) =>
    claimsOf(task).flatMap((finding) => {
      const theme = themeIn(family, finding);
      return theme ? [{ task, finding, theme }] : [];
    }),
  );
  const tasks = [...new Set(found.map(({ task }) => task))];
  if (tasks.length < leastTasks) return [];
  const byTheme = largestFirst(groupByEach(found, ({ theme }) => [theme])).map(
    ([theme, { length }]) => `${length} on ${theme}`,
  );
  const open = found.filter(({ finding }) => isOpen(finding)).length;
  const rest = open > 0 ? `${count(open, "is", "are")} still open.` : "None is still open.";
  const text = `${count(tasks.length, "task")} had findings that read as matters of ${family}: ${listOf(byTheme)}. ${rest}`;
  return [{ text, tasks }];
}

function largestFirst<T>(groups: Map<string, T[]>): [string, T[]][] {
  return [...groups].sort(([a, one], [b, other]) => other.length - one.length || compareText(a, b));
}

export const recurringChecks: Check[] = [
  {
    ...ofFindings,
    id: "security-findings",
    title: "Security findings",
    look: (sample) => recurring("security", sample),
  },
  {
    ...ofFindings,
    id: "convention-findings",
    title: "Convention findings",
    look: (sample) => recurring("convention", sample),
  },
  {
    ...ofFindings,
    id: "troubled-files",
    title: "Files that keep drawing findings",
    look(sample) {
      const faulted = sample.filter((task) => claimsOf(task).length > 0);
      const byFile = groupByEach(faulted, (task) =>
        claimsOf(task).map(
          ({ file }) => file && (task.project ? `${file} in ${task.project}` : file),
        ),
      );
      const sizes = [...byFile.values()].map(({ length }) => length);
      const usual = sizes.reduce((sum, size) => sum + size, 0) / Math.max(sizes.length, leastFiles);
      const least = Math.max(leastTasks, beyondChance(usual, sizes.length));
      return largestFirst(byFile)
        .filter(([, tasks]) => tasks.length >= least)
        .slice(0, mostFiles)
        .map(([file, tasks]) => ({
          text: `${file} drew findings in ${count(tasks.length, "task")}.`,
          tasks,
        }));
    },
  },
];

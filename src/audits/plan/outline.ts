import { withEscapedBars } from "../../markdown/cells";
import { codeSpan, inlineText } from "../../markdown/escape";
import { groupBy } from "../../values/groups";
import { byTheme, type Audit, type Question } from "../audit";
import { digestOf } from "../digest";
import { referencesOf } from "../references";
import { shortTitle } from "../write";

/** One generated line. Its key stays the same when its words change. */
export interface PlanLine {
  key: string;
  section: string;
  text: string;
}

export const phasesSection = "Implementation Phases and WP Candidates";

const phases = { bug: "Bugs", "approved improvement": "Improvements" };

export function isPlanned({ verdict }: Question): boolean {
  return verdict === "bug" || verdict === "approved improvement";
}

/** By title, so that renumbering keeps a package; by id too where titles repeat. */
export function packageKeys(questions: readonly Question[]): Map<Question, string> {
  const groups = [...groupBy(questions, (question) => question.title).values()];
  return new Map(
    groups.flatMap((group) =>
      group.map((q, at) => [q, digestOf(at ? q.id + q.title : q.title)] as const),
    ),
  );
}

export function packageName(number: number): string {
  return `WP${String(number).padStart(2, "0")}`;
}

function linkTarget(text: string): string {
  return text.replace(/[\s()<>%#?[\]`$"\\]/g, (mark) =>
    "()".includes(mark) ? `%${mark.charCodeAt(0).toString(16)}` : encodeURIComponent(mark),
  );
}

function linkTo({ text }: Audit, question: Question, source: string): string {
  const target = question.shape === "heading" ? question.head : question.theme;
  const heading = /^ {0,3}#+\s+(.*)/.exec(text.slice(target?.from ?? 0, target?.to ?? 0))?.[1];
  // Obsidian matches a heading without these marks, and a link cannot hold them.
  const anchor = heading
    ?.replace(/[#|^:%[\]\\]/g, " ")
    .replace(/\s+/g, " ")
    .trim();
  return `[${inlineText(question.id)}](${linkTarget(source)}${anchor ? `#${linkTarget(anchor)}` : ""})`;
}

/** Every line of the plan below its title. `numbers` has the package of each planned question. */
export function outlineOf(
  audit: Audit,
  source: string,
  numbers: Map<Question, number>,
): PlanLine[] {
  const keys = packageKeys(audit.questions);
  const planned = [...numbers.keys()];
  const themes = [...byTheme(planned)].map(([title, questions]) => ({
    key: digestOf(title),
    name: inlineText(title.replace(/^[\d.]+\s*[·—–-]?\s+/, "").replaceAll("**", "")) || "General",
    questions,
  }));
  const nameOf = (question: Question): string => packageName(numbers.get(question) ?? 0);
  const reasonOf = ({ reason }: Question): string => (reason ? ` ${inlineText(reason)}` : "");
  const lines: PlanLine[] = [];
  const add = (section: string, entries: [string, string][]): void => {
    const given = entries.length > 0 ? entries : [[`none ${section}`, "None."] as const];
    for (const [key, text] of given) lines.push({ key, section, text });
  };

  const deferred = audit.questions.filter(({ verdict }) => verdict === "deferred");
  const bugs = planned.filter(({ verdict }) => verdict === "bug").length;
  const counts = `Bugs to fix: ${bugs}. Improvements to make: ${planned.length - bugs}. Deferred: ${deferred.length}.`;
  add("", [
    ["source", `**Source**: [${inlineText(source.replace(/^.*\//, ""))}](${linkTarget(source)})`],
  ]);
  add("Summary", [["summary", counts]]);
  add(
    "Decomposition",
    themes.map(({ key, name, questions }, at) => [
      `part ${key}`,
      `${at + 1}. **${name}**: ${inlineText(questions.map(({ id }) => id).join(", "))}`,
    ]),
  );
  add(
    "Abstract Components",
    themes.map(({ key, name, questions }) => {
      const paths = new Set(
        questions.flatMap((q) => referencesOf(audit, q).map(({ path }) => path)),
      );
      return [
        `files ${key}`,
        `- **${name}**: ${[...paths].map(codeSpan).join(", ") || "no file is cited"}`,
      ];
    }),
  );
  if (themes.length > 1) add("Inter-System Contracts", [["contracts", "The audit names none."]]);
  add(phasesSection, [
    ["columns", "| Phase | WPs | Subsystem | Depends on | Can parallelise |"],
    ["divider", "| --- | --- | --- | --- | --- |"],
    ...Object.entries(phases).flatMap(([verdict, phase]) =>
      themes.flatMap(({ key, name, questions }): [string, string][] => {
        const names = questions.filter((question) => question.verdict === verdict).map(nameOf);
        const row = `| ${phase} | ${names.join(", ")} | ${withEscapedBars(name)} | -- | Yes |`;
        return names.length > 0 ? [[`${phase} ${key}`, row]] : [];
      }),
    ),
    ...[...numbers]
      .sort((a, b) => a[1] - b[1])
      .flatMap(([question]): [string, string][] => {
        const kind = question.verdict === "bug" ? "Bug" : "Approved improvement";
        return [
          [
            `title ${nameOf(question)}`,
            `### ${nameOf(question)}: ${inlineText(shortTitle(question.title))}`,
          ],
          [
            `body ${nameOf(question)}`,
            `${kind}, from ${linkTo(audit, question, source)}.${reasonOf(question)}`,
          ],
        ];
      }),
  ]);
  add(
    "Open Questions",
    deferred.map((question) => [
      `open ${keys.get(question) ?? ""}`,
      `- [ ] ${linkTo(audit, question, source)}: ${inlineText(shortTitle(question.title))}${question.reason && " —"}${reasonOf(question)}`,
    ]),
  );
  return lines;
}

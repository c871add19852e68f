import { withEscapedBars } from "../../markdown/cells";
import { codeSpan, inlineText } from "../../markdown/escape";
import { groupBy } from "../../values/groups";
import { byTheme, fieldOf, type Audit, type Question } from "../audit";
import { digestOf } from "../digest";
import { withoutComments, type FieldName } from "../labels";
import { referencesOf } from "../references";
import { shortTitle } from "../write";
import { parallelCells, type PhaseRow } from "./phase-rows";

/** One generated line. Its key stays the same when its words change. */
export interface PlanLine {
  key: string;
  section: string;
  text: string;
  /** Of a row of the table of phases. */
  row?: PhaseRow;
}

type Entry = [key: string, text: string, row?: PhaseRow];

/** These are left out while they are empty. */
export const waitingSections = { deferred: "Open Questions", undecided: "Not Yet Decided" };
export const phasesSection = "Implementation Phases and WP Candidates";

const phases = { bug: "Bugs", "approved improvement": "Improvements" };
const carried: FieldName[] = ["Where", "Why this matters", "Question", "Recommendation"];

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

/** Every line below the title. `numbers` has each planned question's package; `open` await a verdict. */
export function outlineOf(
  audit: Audit,
  source: string,
  numbers: Map<Question, number>,
  open: readonly Question[],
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
  const add = (section: string, entries: Entry[]): void => {
    const given: Entry[] = entries.length > 0 ? entries : [[`none ${section}`, "None."]];
    for (const [key, text, row] of given) lines.push({ key, section, text, row });
  };
  const files = new Map(
    planned.map((q) => [nameOf(q), [...new Set(referencesOf(audit, q).map(({ path }) => path))]]),
  );
  const filesOf = (question: Question): string[] => files.get(nameOf(question)) ?? [];
  const parallelOf = parallelCells(files);

  const undecided = new Set(open);
  const deferred = audit.questions.filter((q) => q.verdict === "deferred" && !undecided.has(q));
  const bugs = planned.filter(({ verdict }) => verdict === "bug").length;
  const counts = `Bugs to fix: ${bugs}. Improvements to make: ${planned.length - bugs}. Deferred: ${deferred.length}.`;
  add("", [
    ["source", `**Source**: [${inlineText(source.replace(/^.*\//, ""))}](${linkTarget(source)})`],
  ]);
  const gaps = [
    open.length > 0 ? ` Not yet decided: ${open.length}.` : "",
    audit.unread.length > 0
      ? ` Lines of the audit that were not read: ${audit.unread.length}.`
      : "",
  ];
  add("Summary", [["summary", counts + gaps.join("")]]);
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
      const paths = new Set(questions.flatMap(filesOf));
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
      themes.flatMap(({ key, name, questions }): Entry[] => {
        const names = questions.filter((question) => question.verdict === verdict).map(nameOf);
        const row = { names, parallel: parallelOf(names) };
        const text = `| ${phase} | ${names.join(", ")} | ${withEscapedBars(name)} | -- | ${row.parallel} |`;
        return names.length > 0 ? [[`${phase} ${key}`, text, row]] : [];
      }),
    ),
    ...[...numbers]
      .sort((a, b) => a[1] - b[1])
      .flatMap(([question]): Entry[] => {
        const name = nameOf(question);
        const kind = question.verdict === "bug" ? "Bug" : "Approved improvement";
        return [
          [`title ${name}`, `### ${name}: ${inlineText(shortTitle(question.title))}`],
          [
            `body ${name}`,
            `${kind}, from ${linkTo(audit, question, source)}.${reasonOf(question)}`,
          ],
          ...carried.flatMap((label): Entry[] => {
            const value = carriedValue(question, label, filesOf(question));
            return value ? [[`${label} ${name}`, `- **${label}:** ${value}`]] : [];
          }),
        ];
      }),
  ]);
  const addWaiting = (section: string, key: string, questions: readonly Question[]): void => {
    const entries = questions.map((question): Entry => [
      `${key} ${keys.get(question) ?? ""}`,
      `- [ ] ${linkTo(audit, question, source)}: ${inlineText(shortTitle(question.title))}${question.reason && " —"}${reasonOf(question)}`,
    ]);
    if (entries.length > 0) add(section, entries);
  };
  addWaiting(waitingSections.deferred, "open", deferred);
  addWaiting(waitingSections.undecided, "undecided", open);
  return lines;
}

/** What whoever takes a package must know of its question, without opening the audit. */
function carriedValue(question: Question, label: FieldName, files: string[]): string {
  const { title } = question;
  const written = withoutComments(fieldOf(question, label)?.text ?? "").trim();
  if (label === "Where" && !written) return files.map(codeSpan).join(", ");
  if (label !== "Question") return inlineText(written);
  const asked = written || title;
  return asked === shortTitle(title) ? "" : inlineText(asked);
}

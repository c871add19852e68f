import { lineNumberAt } from "../../markdown/lines";
import { readProperties } from "../../markdown/properties";
import { groupBy } from "../../values/groups";
import { fieldOf, type Audit, type Field, type Question, type Theme } from "../audit";
import { answersOnlyIfAsked, isWeakAnswer, leavesOpen, withoutComments } from "../labels";
import { refuseIfTooLong } from "../limits";
import { closingVerdict, openingVerdict, type VerdictTag } from "../verdicts";
import { accountFor } from "./account";
import { fieldAt, inlineAnswer, readFields } from "./fields";
import { findHeads } from "./heads";
import { questionMark, type Head } from "./ids";
import { partsOf, type Part } from "./parts";
import { addedMark, auditLines, headingText, type AuditLine } from "./scan";
import { findRows, takesAnswer, type Row } from "./tables";
import { findSettled, findUnlabelled } from "./unlabelled";

/** Reads any text in linear time. Throws only past the size limit. */
export function readAudit(text: string): Audit {
  refuseIfTooLong(text);
  const properties = readProperties(text);
  const { lines, unclosed } = auditLines(text, properties.bodyFrom);
  const parts = partsOf(lines);
  const allRows = findRows(text, lines).filter(
    ({ at }) => lines[at]?.said !== "other" && !parts[at]?.isRuledOut,
  );
  // Answering a question must not change which lines are questions.
  const unmarked = lines.map((line): AuditLine =>
    line.text.includes(addedMark) && fieldAt(line)?.name
      ? { ...line, kind: "blank", text: "" }
      : line,
  );
  const heads = findHeads({ lines: unmarked, parts }, allRows);
  const starts = new Map<number, Head | Row>(heads.map((head) => [head.at, head]));
  for (const row of ownRows(allRows, heads, parts)) starts.set(row.at, row);

  const firstLine = lineNumberAt(text, properties.bodyFrom);
  const questions: Question[] = [];
  let theme: Theme | undefined;
  let end = 0;
  lines.forEach((line, at) => {
    if (at < end) return;
    const start = starts.get(at);
    if (!start) {
      const title = line.level ? unwrapped(headingText(line)) : "";
      // A note's title is no theme, but an export may give its themes the first level too.
      const isTheme = line.level > 1 || (line.level === 1 && theme !== undefined);
      if (isTheme) theme = { from: line.from, to: line.to, title };
      return;
    }
    end = "table" in start ? at + 1 : endOf(lines, at, starts);
    const body = lines.slice(at + 1, end);
    const question = "table" in start ? fromRow(line, start) : fromHead(text, line, start, body);
    question.line = firstLine + at;
    question.theme ??= theme;
    readAnswer(text, question);
    if (!question.answered && !question.struck && !question.table) {
      question.unlabelled = findUnlabelled(text, question, body);
    }
    if (!question.answered && !question.unlabelled)
      question.settled = findSettled(question, line, parts[at]?.isSettled === true);
    questions.push(question);
  });
  completeIds(questions);
  return {
    text,
    properties,
    questions,
    unclosed,
    ...accountFor({ lines, parts }, questions, firstLine),
  };
}

/** Beside other questions, a table is a summary unless it takes answers to questions of its own. */
function ownRows(rows: Row[], heads: readonly Head[], parts: readonly Part[]): Row[] {
  if (heads.length === 0) return rows;
  const bare = (id = ""): string => id.replace(/^\W*Q?/i, "").replace(/\b\W+$/, "");
  const ids = new Set(heads.map((head) => bare(head.id)));
  const hasIds = heads.some(({ id }) => id);
  return rows.filter(
    (row) =>
      (row.id ? !ids.has(bare(row.id.text)) : !hasIds || parts[row.at]?.isSettled) &&
      (takesAnswer(row) || heads.length < rows.length),
  );
}

/** The index after a question's last line. */
function endOf(lines: readonly AuditLine[], start: number, starts: Map<number, unknown>): number {
  const level = lines[start]?.level || 7;
  let end = start + 1;
  const isFolded = lines[start]?.text.includes("<summary>");
  let ruled = false;
  for (let at = end; at < lines.length && !starts.has(at); at++) {
    const line = lines[at];
    if (!line || line.kind === "blank") continue;
    if (line.level && line.level <= level && (level < 7 || !fieldAt(line))) break;
    if (
      isFolded
        ? line.text.includes("</details>")
        : /^<details/.test(line.text) && starts.has(at + 1)
    )
      break;
    if (line.kind === "rule") ruled = true;
    else if (ruled && !fieldAt(line)?.name) break;
    else [end, ruled] = [at + 1, false];
  }
  return end;
}

function blankQuestion({ from, to }: AuditLine, shape: Question["shape"]): Question {
  const unread = { struck: false, answered: false, verdict: null, reason: "", line: 0 };
  return {
    id: "",
    title: "",
    from,
    to,
    head: { from, to },
    shape,
    fields: [],
    tags: [],
    ...unread,
  };
}

function fromHead(text: string, line: AuditLine, head: Head, body: AuditLine[]): Question {
  const question = blankQuestion(line, head.shape);
  const inline = inlineAnswer(line);
  const whole = line.level
    ? line.text.slice(0, line.indent) + headingText(line)
    : line.text.slice(0, inline && inline.from - line.from);
  const written = whole
    .slice(head.titleFrom)
    .replace(/(?:<\/(?:b|strong|h\d)>)?<\/summary>/, "")
    .trimEnd();
  const tagged = closingVerdict(written, line.from + head.titleFrom);
  if (tagged) question.tags.push(tagged.tag);
  const title = tagged?.rest ?? written;
  const struckWhole = whole.slice(0, head.titleFrom).includes("~~") || /^~~[^~]+~~$/.test(title);
  question.struck = !tagged && struckWhole;
  question.title = unwrapped(title);
  question.id = head.id ?? "";
  question.idSpan = head.idSpan;
  question.fields = readFields(text, body, inline);
  question.to = body.at(-1)?.to ?? line.to;
  return question;
}

function fromRow(line: AuditLine, { id, title, theme, fields, table }: Row): Question {
  return {
    ...blankQuestion(line, "row"),
    id: unwrapped(id?.text ?? "").replace(/\.$/, ""),
    idSpan: id?.value,
    title: unwrapped(title.text.replaceAll("\n", " ")),
    theme: theme && { ...theme.value, title: theme.text },
    struck: /^~~[^~]+~~$/.test(title.text),
    fields,
    table,
  };
}

/** Without emphasis around the whole, or the half of it that opened before the id. */
function unwrapped(title: string): string {
  let bare = title.replaceAll("\u00A0", " ").trim();
  for (const mark of ["~~", "**", "__"]) {
    const parts = bare.split(mark);
    const wraps = parts.length === 3 && !parts[0] && !parts[2];
    if (wraps || (parts.length === 2 && (mark !== "__" || !parts[1]))) bare = parts.join("").trim();
  }
  return bare;
}

function readAnswer(text: string, question: Question): void {
  const all = question.fields.filter((field) => field.name === "Answer");
  // A section headed "Answer" yields to a field, which may hold a verdict given since.
  const own = all.filter(({ label, open }) => !isWeakAnswer(label) && open.trim() !== "##");
  const isAsked = fieldOf(question, "Question") ?? questionMark.test(question.title);
  const candidates =
    own.length > 0 ? own : all.filter(({ label }) => isAsked || !answersOnlyIfAsked(label));
  const isOpen = question.fields.some(
    ({ label, text }) => /^status$/i.test(label) && /^\W*(?:open|pending|unresolved)\b/i.test(text),
  );
  // While a question is open, its "Decision" says what there is to decide.
  const onlyAsks = ({ label, text }: Field): boolean =>
    /^(?:decision|resolution)$/i.test(label) && (isOpen || /^[^.\n]*\?$/.test(text));
  const given = candidates.find(
    (field) => openingVerdict(field.text) ?? !(leavesOpen(field.text) || onlyAsks(field)),
  );
  question.answer = given ?? candidates[0];
  const tagOf = (field: Field | undefined): VerdictTag[] => {
    const { from = 0, to = 0 } = field?.value ?? {};
    const blanked = text
      .slice(from, to)
      .replace(/^(?:<!--[^]*?-->|%%[^]*?%%)/, (all) => " ".repeat(all.length));
    const opening = openingVerdict(blanked, from);
    return opening ? [opening.tag] : [];
  };
  question.tags.unshift(...tagOf(given), ...tagOf(fieldOf(question, "Verdict")));
  question.verdict = question.tags[0]?.verdict ?? null;
  question.answered = given !== undefined || question.verdict !== null;
  const words = withoutComments(given?.text ?? "").trim();
  question.reason = openingVerdict(words)?.rest ?? words;
}

/** Numbers that restart in each theme become `theme.item`; a missing id is the position. */
function completeIds(questions: Question[]): void {
  const numbered = questions.filter((question) => /^\d+$/.test(question.id));
  const themes = [...groupBy(numbered, (question) => question.theme?.from).values()];
  for (const items of themes) {
    // Markdown counts on by itself when every item has the same number.
    if (items.length > 1 && items.every((q) => q.shape === "item" && q.id === items[0]?.id)) {
      const first = Number(items[0]?.id);
      items.forEach((item, at) => Object.assign(item, { id: `${first + at}`, idSpan: undefined }));
    }
  }
  if (themes.filter((items) => items[0]?.id === "1").length > 1) {
    const written = themes.map((items) => /^\d+/.exec(items[0]?.theme?.title ?? "")?.[0]);
    const usable = new Set(written).size === themes.length && written.every(Boolean);
    themes.forEach((items, at) => {
      for (const item of items) item.id = `${(usable && written[at]) || at + 1}.${item.id}`;
    });
  }
  const taken = new Set(questions.map((question) => question.id));
  let next = 1;
  for (const question of questions.filter(({ id }) => !id)) {
    while (taken.has(`Q${next}`) || taken.has(`${next}`)) next++;
    question.id = `Q${next++}`;
  }
}

import { applyEdits, type Edit } from "../../markdown/edits";
import { fieldOf, type Audit, type Field, type Question } from "../audit";
import { columnRole } from "../labels";
import { auditLines } from "../read/scan";
import { canonicalId, shortTitle, writeField, writeQuestion } from "../write";

export interface Canonical {
  text: string;
  /** Labels that no longer stand in the text, and what took their place. */
  renamed: Map<string, string>;
}

/** Rewrites each question and its theme's heading. All else stays where and as it is. */
export function canonicalForm(audit: Audit, adoptAnswers: boolean): Canonical {
  const { text, questions } = audit;
  const renamed = new Map<string, string>();
  const edits: Edit[] = [];
  questions.forEach((question, at) => {
    const { table, theme } = question;
    const above = questions[at - 1];
    const themeInCell = table && theme && theme.from >= question.from;
    if (theme && !themeInCell && theme !== above?.theme) {
      const marks = /^ {0,3}#{3,6}/.exec(text.slice(theme.from, theme.to))?.[0];
      if (marks) edits.push({ from: theme.from, to: theme.from + marks.length, insert: "##" });
    }
    if (table && table !== above?.table) {
      edits.push({ from: table.header.from, to: table.divider.to, insert: "" });
      for (const label of table.columns.filter(Boolean)) renamed.set(label, "a heading or a field");
    }
    const heading =
      themeInCell && theme.title !== above?.theme?.title ? `## ${theme.title}\n\n` : "";
    const next = questions[at + 1];
    const following = text.slice(question.to, next?.from);
    // Text that stood below a table must not become the last row's answer.
    const rule =
      (table ?? following.includes("details>")) && /^\s*[^\s#]/.test(following) ? "\n\n---\n" : "";
    const gap =
      /^\n\n/.test(following) || following.length + question.to === text.length ? "" : "\n";
    const insert = heading + rewritten(text, question, renamed, adoptAnswers) + rule + gap;
    edits.push({ from: question.from, to: question.to, insert });
  });
  return { text: applyEdits(text, edits), renamed };
}

function rewritten(
  text: string,
  question: Question,
  renamed: Canonical["renamed"],
  adopt: boolean,
): string {
  const { answer, unlabelled, head, idSpan, table } = question;
  const id = canonicalId(question.id);
  const writtenId = idSpan ? text.slice(idSpan.from, idSpan.to) : "";
  if (writtenId && !id.endsWith(writtenId)) renamed.set(writtenId, id);
  const inline = unlabelled?.spans.find((span) => span.from < head.to);
  const reply = inline ? text.slice(inline.from, inline.to).trim() : "";
  const asked =
    reply && question.title.endsWith(reply)
      ? question.title.slice(0, -reply.length).trim()
      : question.title;
  const title = question.shape === "heading" ? asked : shortTitle(asked);
  const tag = !table && question.tags.find(({ from }) => from < head.to);
  const tagged = tag ? ` \`${text.slice(tag.from, tag.to)}\`` : "";
  const parts = [writeQuestion(id, question.struck ? `~~${title}~~` : title + tagged, [])];
  if (title !== asked || asked !== question.title)
    parts.push(writeField(fieldOf(question, "Question") ? "Title" : "Question", asked));
  const adopted = adopt ? (unlabelled?.text ?? "") : "";
  if (asked !== question.title && !adopted) parts.push(`\n${reply}\n`);

  let copied = head.to;
  const copyUpTo = (to: number): void => {
    const between = table ? "" : text.slice(copied, to).replace(/^\n+/, "").trimEnd();
    if (between) parts.push(`\n${between}\n`);
  };
  for (const field of question.fields) {
    copyUpTo(field.from);
    copied = field.to;
    if (table && inHeading(field, question)) continue;
    // A "Finding" beside an "Answer" is no answer, and keeps its label.
    const keepsLabel = field.name === "Answer" && field !== answer;
    const label =
      (keepsLabel ? undefined : field.name) ?? (field.label.replace(/[*_:]/g, "") || "Note");
    if (label.toLowerCase() !== field.label.toLowerCase()) renamed.set(field.label, label);
    const own = field === answer && adopted ? `${adopted} ${field.text}`.trim() : field.text;
    const bare = unlabelled?.spans.find(
      ({ from }) => from > field.from && from < field.to && text[from - 1] === "\n",
    );
    const below = bare ? text.slice(bare.from, field.to) : "";
    // A reply below the fields stays a paragraph of its own.
    if (below && own.endsWith(below.trim())) {
      parts.push(writeField(label, own.slice(0, -below.trim().length).trim()));
      if (!adopted || !adopted.includes(below.trim())) parts.push(`\n${below}\n`);
    } else parts.push(writeField(label, own));
  }
  copyUpTo(question.to);
  if (!answer) parts.push(writeField("Answer", adopted));
  return withLowerHeadings(parts.join("\n").trimEnd());
}

/** A heading within a question must stay below the question's own, or it would end it. */
function withLowerHeadings(question: string): string {
  const edits = auditLines(question, 0)
    .lines.filter(
      ({ from, kind, text }) => from > 0 && kind === "heading" && /^ *#{1,3}[^#]/.test(text),
    )
    .map(({ from, level, text }) => {
      const at = from + text.indexOf("#");
      return { from: at, to: at, insert: "#".repeat(4 - level) };
    });
  return applyEdits(question, edits);
}

function inHeading(cell: Field, question: Question): boolean {
  const role = columnRole(cell.label);
  if (cell === question.answer) return false;
  if (role === "id") return cell.value === question.idSpan || !cell.text;
  return (
    !cell.text ||
    cell.text === question.title ||
    (role === "theme" && cell.text === question.theme?.title)
  );
}

import { AuditError, fieldOf, type Audit, type Question } from "./audit";

/** A question as someone saw it, to find it again after the file has changed. */
export interface QuestionKey {
  id: string;
  title: string;
  /** Its theme and wording, which tell apart questions with one title. */
  context: string;
  line: number;
  answer: string;
}

export function keyOf(question: Question): QuestionKey {
  const { id, title, line, theme, verdict, reason } = question;
  const wording = [fieldOf(question, "Where")?.text, fieldOf(question, "Question")?.text];
  const context = [theme?.title, ...wording].join("\n");
  return { id, title, line, context, answer: `${verdict ?? ""}\n${reason}` };
}

/** By its words first: an id may have passed to another question. */
export function findByKey(audit: Audit, key: QuestionKey): Question | undefined {
  const titled = audit.questions.filter((question) => question.title === key.title);
  const same = titled.filter((question) => keyOf(question).context === key.context);
  const found =
    same.length === 1 ? same : (same.length > 0 ? same : titled).filter(({ id }) => id === key.id);
  return found.length === 1 ? found[0] : found.find(({ line }) => line === key.line);
}

export function requireByKey(audit: Audit, key: QuestionKey): Question {
  const question = findByKey(audit, key);
  if (question) return question;
  throw new AuditError(`${key.id} was reworded or removed meanwhile. Look at it again.`);
}

/** `Q007`, `q7` and `7.` are one id. */
export function foldId(id: string): string {
  return id
    .trim()
    .toLowerCase()
    .replace(/^q-?(?=\d)|\.$/g, "")
    .replace(/\d+/g, (digits) => String(Number(digits)));
}

/** The question that a person means by an id. */
export function requireById(audit: Audit, id: string): Question {
  const exact = audit.questions.filter((question) => question.id === id);
  const found =
    exact.length > 0 ? exact : audit.questions.filter((q) => foldId(q.id) === foldId(id));
  if (found.length > 1) {
    const lines = found.map((question) => question.line).join(" and ");
    throw new AuditError(
      `The questions on lines ${lines} are all numbered ${id}. Renumber them, or run "annals audit check --fix".`,
    );
  }
  if (found[0]) return found[0];
  const range = [audit.questions[0]?.id, audit.questions.at(-1)?.id].join(" to ");
  throw new AuditError(`There is no question ${id}. The ids run from ${range}.`);
}

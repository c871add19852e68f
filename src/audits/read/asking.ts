import type { FieldName } from "../labels";
import { fieldAt } from "./fields";
import { headAt, listMarker, questionMark, wrapper, type Head } from "./ids";
import type { AuditLine } from "./scan";

/** The lines below one, up to the next heading or numbered item. */
export function* linesBelow(lines: readonly AuditLine[], at: number): Generator<AuditLine> {
  const isItem = listMarker.test(lines[at]?.text ?? "");
  const isBullet = isItem && !/^ ?\d/.test(lines[at]?.text ?? "");
  for (let next = at + 1, line; next < at + 60 && (line = lines[next]); next++) {
    if (line.kind === "hidden") continue;
    const startsOther =
      line.level > 0 ||
      /^(?:\d+\\?[.)]\s|\*\*\d|[-*\s]{0,4}Q\d|\|)/.test(line.text) ||
      (isBullet && /^\S/.test(line.text));
    if (startsOther && !(isBullet ? fieldAt(line)?.name : fieldAt(line))) return;
    yield line;
  }
}

function fieldsBelow(lines: readonly AuditLine[], at: number): (FieldName | undefined)[] {
  return [...linesBelow(lines, at)].map((line) => fieldAt(line)?.name);
}

export function hasFields(lines: readonly AuditLine[], at: number): boolean {
  return fieldsBelow(lines, at).some((name) => name === "Question" || name === "Answer");
}

export function asks(lines: readonly AuditLine[], at: number): boolean {
  return [lines[at], ...linesBelow(lines, at)].some((line) => questionMark.test(line?.text ?? ""));
}

export function asksOrHasFields(lines: readonly AuditLine[], at: number): boolean {
  const own = lines[at];
  return asks(lines, at) || [own && fieldAt(own)?.name, ...fieldsBelow(lines, at)].some(Boolean);
}

export function mostlyAsk(lines: readonly AuditLine[], heads: Head[]): boolean {
  return heads.filter(({ at }) => asksOrHasFields(lines, at)).length * 2 >= heads.length;
}

function isBold(lines: readonly AuditLine[], { at }: Head): boolean {
  const line = lines[at];
  return line !== undefined && /^(?:~~)?\*\*/.test(line.text.slice(headAt(line, at).titleFrom));
}

/** Plain bullets below a heading are its sub-questions. These are more. */
export function standsOut(lines: readonly AuditLine[], head: Head): boolean {
  return head.shape === "heading" || head.id !== undefined || isBold(lines, head);
}

/** In a file of questions, a check box is one as well. */
export function isPoint(lines: readonly AuditLine[], head: Head): boolean {
  return standsOut(lines, head) || /^[-*+] \[[ xX]\]/.test(lines[head.at]?.text ?? "");
}

/** The first level is the title's, unless many headings have it. */
export function topLevelOf(lines: readonly AuditLine[]): number {
  return lines.filter(({ level }) => level === 1).length > 2 ? 1 : 2;
}

/** Whether the lines below a heading have one question's fields, which are not those of an inner one. */
export function isOneQuestion(below: Iterable<AuditLine>): boolean {
  const names: FieldName[] = [];
  let within: "item" | "paragraph" | undefined;
  for (const line of below) {
    const field = fieldAt(line);
    const isInner = within === "paragraph" || (within === "item" && /^\s/.test(line.text));
    if (
      field?.name === "Answer" ||
      (field?.name === "Question" && (field.label.length > 1 || !isBareQuestion(line)))
    ) {
      if (!isInner || line.level) names.push(field.name);
    } else if (isBareQuestion(line) && names.length === 0) within = "paragraph";
    else if (listMarker.test(line.text) && !field?.name) within ??= "item";
  }
  return names.length > 0 && names.filter((name) => name === "Question").length < 2;
}

/** Whether a heading has one question's fields, or the one status of an entry in a register. */
export function isEntry(lines: readonly AuditLine[], at: number): boolean {
  const below = [...linesBelow(lines, at)];
  const statuses = below.filter(
    (line) => /^\S/.test(line.text) && /^status$/i.test(fieldAt(line)?.label ?? ""),
  );
  return isOneQuestion(below) || (statuses.length === 1 && !below.some(isBareQuestion));
}

/** A bold line that asks, a line labelled as a question, or a callout or summary that is one. */
export function isBareQuestion({ text, kind }: AuditLine): boolean {
  if (kind !== "text") return false;
  const lead = wrapper.exec(text)?.[0] ?? "";
  if (/\[!(?:question|faq)\]/i.test(lead)) return true;
  if (/[[<#]/.test(lead)) return questionMark.test(text);
  return /^(?:~~)?\*\*[^*]+[?？] ?\*\*|^(?:\*\*)?(?:Q|P|Question|Pergunta|Pregunta|Frage|问)(?:\*\*)?(?: ?[:：]|[.)] )./.test(
    text.slice(lead.length),
  );
}

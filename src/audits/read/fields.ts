import type { Field } from "../audit";
import { fieldNameOf } from "../labels";
import { verdictNamed } from "../verdicts";
import { headingText, indentOf, type AuditLine } from "./scan";

const labelled =
  /^((?:[\s>]){0,24}(?:[-*+•]\s{1,4})?(?:(?:[→✅➡👉💬]\uFE0F?|->|=>) ?)?)(\*{1,3}|_{1,2}|)((?:[✅✔💬👉]\uFE0F? ?)?\p{L}[\p{L}\p{M}\d \u00A0()/&'’.,-]{0,40}?|\[\p{L}{1,12}\])(\s?[:：]\2|\2\s?[:：]|\.\2(?=\s|$)|[:：]|\2(?=\s*$|\s[—–-]\s))/u;

/** The field that a line begins, with the rest of that line as its value. */
export function fieldAt(line: AuditLine): Field | undefined {
  if (line.kind === "heading") return headingField(line);
  const match = line.kind === "text" ? labelled.exec(line.text) : null;
  if (!match) return undefined;
  const [found, lead = "", open = "", label = "", close = ""] = match;
  const hasColon = /[:：]/.test(close);
  // "A1:" answers "Q1:", unless it is the first question of a part A.
  const isNumbered = /^A\d+$/.test(label) && hasColon && !/[?？]/.test(line.text);
  const name = isNumbered ? "Answer" : fieldNameOf(label.replace(/^\P{L}+|\]$/gu, ""));
  if (!open && !hasColon && (!close || label.length === 1)) return undefined;
  if (!name) {
    const isSentence = !hasColon && (!close.startsWith(".") || found.length >= line.text.length);
    if (open.length < 2 || isSentence || /[,[]/.test(label) || verdictNamed(label))
      return undefined;
  }
  const { to } = line;
  const value = { from: line.from + found.length, to };
  return { from: line.from, to, name, label, lead, open, close, value, text: "" };
}

const inlineLabel =
  /[?？.*~)—–→✅-]\s(\*\*|)(\p{L}[\p{L}\d (),-]{0,40}?)([:：]\1|\1[:：]|[:：]|\1? [—–](?= ))/gu;

/** An answer on the line of its question, behind the question mark or its bold title. */
export function inlineAnswer(line: AuditLine): Field | undefined {
  const asked = line.level ? -1 : line.text.search(/[?？]|\S(?:\*\*|~~)[ .:]/);
  for (const match of asked < 0 ? [] : line.text.matchAll(inlineLabel)) {
    const [found, open = "", label = "", close = ""] = match;
    const isLabel = match.index >= asked && (open || /[:：]/.test(close));
    if (!isLabel || fieldNameOf(label) !== "Answer" || /\bB[:：]/.test(line.text)) continue;
    const [from, { to }] = [line.from + match.index + 2, line];
    const value = { from: from + found.length - 2, to };
    return { from, to, name: "Answer", label, lead: "", open, close, value, text: "" };
  }
  return undefined;
}

function headingField(line: AuditLine): Field | undefined {
  const [written = "", rest = ""] = headingText(line).split(/: (.*)/, 2);
  const label = written.replace(/[*_:]/g, "");
  const isBelow = line.level > 2 || (line.level === 2 && /^answer$/i.test(label));
  const name = isBelow && label.length < 24 ? fieldNameOf(label) : undefined;
  // These head a group of questions.
  if (!name || /^(?:resolved|decided|answered|.+ questions)$/i.test(label)) return undefined;
  if (rest && !/^answer$/i.test(label)) return undefined;
  const { from, to } = line;
  const open = line.text.slice(0, line.indent);
  const value = { from: rest ? from + line.text.indexOf(": ") + 2 : to, to };
  return { from, to, name, label, lead: "", open, close: "", value, text: "" };
}

export function isBulleted(field: Field): boolean {
  return /[-*+•]/.test(field.lead);
}

/** A value runs to the next field or rule. */
export function readFields(text: string, body: readonly AuditLine[], first?: Field): Field[] {
  const fields = first ? [first] : [];
  // Beside a "B:", an "A:" is an option.
  const hasOptions = body.some((line) => /^[\s>*_+-]{0,12}B[*_]{0,2}[:.]/.test(line.text));
  let open = first;
  for (const line of body) {
    const field = fieldAt(line);
    if (field && !(hasOptions && field.label === "A") && !(open && isPartOf(open, field))) {
      fields.push(field);
      open = field;
    } else if (line.kind === "rule") open = undefined;
    else if (open && line.kind !== "blank") open.to = open.value.to = line.to;
  }
  for (const field of fields) settleValue(text, field);
  return fields;
}

function isPartOf(open: Field, inner: Field): boolean {
  const nested = indentOf(inner.lead) >= indentOf(open.lead) + 2;
  if (inner.name === "Answer") return nested && open.name === "Research";
  if (inner.name) return nested && (open.name === "Research" || open.name === "Answer");
  const isBelow = open.open.includes("#") || inner.lead.trim().length > open.lead.trim().length;
  return nested || (open.name === "Answer" && isBelow);
}

/** Narrows a field's value to its words, and reads them. */
function settleValue(text: string, field: Field): void {
  const { value, open, close } = field;
  let raw = text.slice(value.from, value.to);
  // In `**Answer: [APPROVED]**` the emphasis closes inside the value.
  const closesLate = /^[*_]/.test(open) && !close.includes(open);
  if (closesLate && raw.trimEnd().endsWith(open) && raw.split(open).length === 2) {
    raw = raw.trimEnd().slice(0, -open.length);
  }
  const words = raw.trim();
  if (words) value.from += raw.length - raw.trimStart().length;
  value.to = value.from + words.length;
  field.text = withoutMargin(closesLate ? raw.replace(open, "") : raw);
}

function withoutMargin(raw: string): string {
  if (!/[\r\n]/.test(raw)) return raw.trim();
  const [first = "", ...rest] = raw.split(/\r\n?|\n/);
  const filled = rest.filter((line) => line.trim());
  const marks = filled.every((line) => /^\s*>/.test(line)) ? /^\s*> ?/ : /^/;
  const margin = filled.reduce((least, line) => Math.min(least, line.search(/\S/)), Infinity);
  const lines = rest.map((line) => line.slice(margin).replace(marks, "").trimEnd());
  return [first.trimEnd(), ...lines].join("\n").trim();
}

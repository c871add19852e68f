import type { Span } from "../../markdown/edits";
import type { ScannedLine } from "../../markdown/scan";
import type { Field, FieldName } from "../review";
import { bareWords, hasContent, leadLength, spanOf } from "./outline";

const labels: Record<FieldName, string> = {
  severity:
    "(?:(?:suggested|proposed|assessed|estimated) )?severity(?: level| rating)?|priority|sev|criticality|risk (?:level|rating)|severidade?|gravedad|schweregrad|sévérité|严重程度|严重性|심각도",
  category: "category|type|rule",
  location: "locations?|files?|where|path|affected (?:plan|files?|code)",
  description: "description|problem|issue|impact|finding|summary|details|why this matters",
  evidence: "evidence|proof",
  fix: "(?:(?:suggested|required|recommended|proposed) )?(?:fix(?:es)?(?: path| hint| required| applied| needed)?|action|change|solution|mitigation|remediation)|recommendations?|suggestion|how to fix",
  expected: "expected|plan says",
  actual: "actual|code says",
  status:
    "(?:fix |current )?status|state|disposition|reproduced\\??|still (?:open|present|there)\\??|(?:fixed|resolved)\\?",
  resolution: "resolution",
  falsePositive: "false positive",
};
const patterns = Object.entries(labels).map(
  ([name, label]) => [name as FieldName, new RegExp(`^(?:${label})$`, "i")] as const,
);

export function fieldNamed(label: string): FieldName | undefined {
  const words = bareWords(label).replace(/ ?\(.*|[:.]$/, "");
  return patterns.find(([, pattern]) => pattern.test(words))?.[0];
}

const label =
  /([*_]{0,2})(\p{L}[^:：*_\n—|]{0,90})(?:\2[:：]|[:：]\2(?!\/\/)|:(?= [^*\n]{1,30}\*\*(?: \(|\s*$)))/u
    .source;
const leading = new RegExp(`^([\\s>]*(?:[-*+•]\\s+)?)${label}`, "u");
const inline = new RegExp(`(\\s[—–|·-]\\s|[.;]\\s|\\s(?=\\*\\*))${label}`, "gu");

function fieldAt(match: RegExpExecArray, offset: number): Field | undefined {
  const [whole, lead = "", emphasis, words = ""] = match;
  const name = fieldNamed(words);
  if (!name && emphasis?.length !== 2) return undefined;
  // In bold with its value, any other label opens a title.
  if (emphasis && !whole.slice(-3).includes(emphasis) && name !== "severity") return undefined;
  const from = offset + match.index;
  const to = from + whole.length;
  const start = lead.startsWith(".") ? from + 1 : from;
  return { name, label: words.trim(), from: start, to, value: { from: to, to } };
}

export function leadingField(line: ScannedLine): Field | undefined {
  const match = line.kind === "prose" && leading.exec(line.text.slice(0, leadLength));
  return match ? fieldAt(match, line.from) : undefined;
}

/** Known labels within a line: `… — Severity: minor — Required fix: …`. */
export function inlineFields(line: string, offset: number): Field[] {
  return [...line.matchAll(inline)].flatMap((match) => {
    const field = fieldAt(match, offset);
    return field?.name ? [field] : [];
  });
}

/** A value runs to the next field. Under a heading, a sentence may mention a label freely. */
export function fieldsIn(text: string, lines: ScannedLine[], runTogether: boolean): Field[] {
  const fields: Field[] = [];
  let end = 0;
  for (const line of lines.filter(hasContent)) {
    const first = leadingField(line);
    const from = first?.to ?? line.from;
    const isSplit = runTogether || first?.name === "severity";
    const more =
      line.kind === "prose" && (isSplit || first)
        ? inlineFields(line.text.slice(from - line.from), from).filter(
            ({ name }) => isSplit || name === "severity",
          )
        : [];
    const last = fields.at(-1);
    if (last) last.to = first ? end : (more[0]?.from ?? spanOf(line).to);
    const found = first ? [first, ...more] : more;
    end = spanOf(line).to;
    found.forEach((field, at) => fields.push({ ...field, to: found[at + 1]?.from ?? end }));
  }
  return fields.map((field) => ({
    ...field,
    value: trimmed(text, { from: field.value.from, to: field.to }),
  }));
}

export function trimmed(text: string, span: Span): Span {
  const slice = text.slice(span.from, span.to);
  const from = span.from + slice.length - slice.trimStart().length;
  return { from, to: from + slice.trim().length };
}

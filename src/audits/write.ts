/** A question in the canonical form. Its values are Markdown that is safe to write. */
export function writeQuestion(id: string, title: string, fields: [string, string][]): string {
  return [`### ${id}. ${title}`, ...fields.map(([label, value]) => writeField(label, value))].join(
    "\n",
  );
}

export function writeField(label: string, value: string): string {
  const opensBlock = /^(?:[-*+]\s|\d+[.)]\s|```|~~~|>|\|)/.test(value);
  const indented = (opensBlock ? `\n${value}` : ` ${value}`).replace(/\n(?=.)/g, "\n  ");
  return `- **${label}:**${indented}`.trimEnd();
}

/** `7` becomes `Q7`; an id with letters of its own stays. */
export function canonicalId(id: string): string {
  return /^\d/.test(id) ? `Q${id}` : id;
}

/** A heading for a question that has only its text. */
export function shortTitle(text: string): string {
  if (text.length <= 120 && !text.includes("\n")) return text;
  const plain = text.replace(/[*`~[\]]/g, "").replace(/\s+/g, " ");
  return plain.length <= 90
    ? plain
    : `${plain.slice(0, 90).replace(/\s\S*$|[\uD800-\uDBFF]$/, "")}…`;
}

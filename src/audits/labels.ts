import { comments } from "../markdown/scan";

const aliases = {
  Where: "file, files, affected code, location, onde",
  "Why this matters": "impact, why it matters, por que importa",
  Question: "questions, question(s), q, pergunta, perguntas, questao",
  Recommendation: "recommended, proposed fix, sugestao",
  Answer: "a, your answer, finding, decision, resposta",
  Verdict: "",
  Research: "",
};

/** A field's canonical label. */
export type FieldName = keyof typeof aliases;

const names = new Map(
  (Object.keys(aliases) as FieldName[]).flatMap((name) =>
    [name.toLowerCase(), ...aliases[name].split(", ").filter(Boolean)].map(
      (alias) => [alias, name] as const,
    ),
  ),
);

/** Without case, accents, emphasis or a closing colon. */
export function foldLabel(label: string): string {
  return label
    .normalize("NFD")
    .replace(/[\p{M}*_`]/gu, "")
    .replace(/\s+/g, " ")
    .replace(/ ?: ?$/, "")
    .trim()
    .toLowerCase();
}

export function fieldNameOf(label: string): FieldName | undefined {
  return names.get(label.toLowerCase()) ?? names.get(foldLabel(label));
}

export type ColumnRole = FieldName | "id" | "title" | "theme";

/** What a column of a table or a spreadsheet holds. */
export function columnRole(label: string): ColumnRole | undefined {
  const folded = foldLabel(label);
  if (/^(?:\\?#|id|no\.?|nr\.?|nº|number|q ?#|question (?:id|number|#))$/.test(folded)) return "id";
  if (/^(?:title|name|titulo)$/.test(folded)) return "title";
  if (/^(?:theme|category|section|area|tema)$/.test(folded)) return "theme";
  return fieldNameOf(label);
}

const placeholder =
  /^(?:pending|pendente|unknown|tbd|todo|(?:write |type )?your answer(?: here)?)[.… ]*$|^[-–—?…. ]*$/i;

export function withoutComments(text: string): string {
  return text.replace(comments, "");
}

/** Whether a value is blank, or only stands in for an answer. */
export function isPlaceholder(value: string): boolean {
  const bare = withoutComments(value).replace(/(?:&nbsp;|[\s*_`[\]()<>{}\\\u200B])+/g, " ");
  return bare.length < 80 && placeholder.test(bare.trim());
}

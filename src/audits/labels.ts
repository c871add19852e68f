import { comments } from "../markdown/scan";

/** "Question", in the languages that we read. */
export const questionWords =
  "question pergunta questão pregunta frage domanda vraag fråga pytanie soru pertanyaan вопрос питання 问题 問題 質問 질문".split(
    " ",
  );

const aliases = {
  Where: "file, files, affected code, location, onde, donde",
  "Why this matters": "impact, why it matters, por que importa",
  Question: `questions, question(s), q, ${questionWords.join(", ")}, perguntas, preguntas, fragen`,
  Recommendation:
    "recommended, proposed fix, suggested fix, suggestion, my recommendation, recommended answer, suggested answer, proposed answer, sugestao, recomendacao, recomendacion, 建议",
  Answer: `a, r, ans, answers, answer(s), answered, finding, solution, decision, decision made, answer so far, conclusion, decided, resolution, resolved, response, reply, your choice,
    resposta, decisao, resolucao, respuesta, resolucion, reponse, antwort, entscheidung, risposta, decisione, antwoord, svar,
    odpowiedź, decyzja, cevap, jawaban, trả lời, ответ, решение, відповідь, 回答, 答案, 答复, 回复, 答, 决定, 決定, 结论, 답변, 답, 결정`,
  Verdict: "",
  Research: "",
};

/** A field's canonical label. */
export type FieldName = keyof typeof aliases;

const names = new Map(
  (Object.keys(aliases) as FieldName[]).flatMap((name) =>
    [name.toLowerCase(), ...aliases[name].split(/,\s+/).filter(Boolean)].map(
      (alias) => [foldLabel(alias), name] as const,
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

/** Who or when, as in "Owner's answer" and "Answer (3 May)". */
const qualifiers =
  /^(?:your|my|our|user|owner|client|customer|team|pm|po|product|business|author|maintainer|human|stakeholder|final|open|clarifying|clarification|the|sua|tu|votre|\S{1,20}['’]s) | ?[(（].*| (?:from|by) .*| [\d./-]{1,10}$/g;

export function fieldNameOf(label: string): FieldName | undefined {
  const known = names.get(label.toLowerCase());
  if (known) return known;
  const folded = foldLabel(label);
  // "A (recommended)" is an option, and "Answer (proposed)" nobody's answer yet.
  if (/^a \(\D|\((?:propos|suggest|recommend|default|needed|required|if )/.test(folded))
    return undefined;
  const [bare = ""] = folded.replace(qualifiers, "").split(/ ?[/&] ?/, 1);
  return (
    names.get(folded) ?? (bare.length > 1 || /^a \(/.test(folded) ? names.get(bare) : undefined)
  );
}

/** Beside a plain answer, such a field is the asker's own. */
export function isWeakAnswer(label: string): boolean {
  return /^(?:finding|solution|resolution|response|conclusion)$/.test(foldLabel(label));
}

/** With no question put, a "Solution" is what the reviewer recommends. */
export function answersOnlyIfAsked(label: string): boolean {
  return foldLabel(label) === "solution";
}

export type ColumnRole = FieldName | "id" | "title" | "theme";

/** What a column of a table or a spreadsheet holds. */
export function columnRole(label: string): ColumnRole | undefined {
  const folded = foldLabel(label);
  if (/^(?:\\?#|id|no\.?|nr\.?|nº|number|q ?#|question (?:id|number|#))$/.test(folded)) return "id";
  if (/^(?:title|name|titulo|topic)$/.test(folded)) return "title";
  if (/^(?:theme|category|section|area|tema)$/.test(folded)) return "theme";
  return fieldNameOf(label);
}

const placeholder = new RegExp(
  [
    "^(?:pending|pendente|pendiente|en attente|offen|open|unknown|undecided|unresolved|unanswered|none yet|tb[acd]|todo|待定|待确认|未定|未回答|미정)[.… ]*$",
    "^(?:not|no)(?: yet)? (?:answer|answered|decided|decision)(?: yet)?[.… ]*$",
    "^(?:(?:please )?(?:write|type|add|enter|provide) )?your (?:answer|response|decision)(?: here)?[.… ]*$",
    "^(?:to be (?:filled|answered|decided|determined|provided|completed)|(?:please )?fill (?:in|here|this)|awaiting|pending (?:\\w+ )?(?:answer|response|input|decision)|answer here)\\b[^.,;]*\\.?$",
    "^[-–—?…. ]*$",
  ].join("|"),
  "i",
);

export function withoutComments(text: string): string {
  return text.replace(comments, "");
}

/** Whether a value is blank, or only stands in for an answer. */
export function isPlaceholder(value: string): boolean {
  const bare = withoutComments(value).replace(/(?:&nbsp;|[\s*_`[\]()<>{}\\\u200B⏳❓])+/g, " ");
  return bare.length < 80 && placeholder.test(bare.trim());
}

/** A blank to fill in, or a box that nobody has ticked. */
const unfilled = /____|^\s*```\w*$|^[\s>]{0,12}[-*+] \[ \]/;

/** Whether it leaves a question open. Unlike a placeholder, "TBD: ask Ann" or a blank form is kept. */
export function leavesOpen(value: string): boolean {
  const filled = value.split("\n").filter((line) => !unfilled.test(line));
  return (
    isPlaceholder(filled.join("\n")) ||
    /^\W{0,4}(?:tb[acd]|pending|open|unanswered|unresolved|undecided)[*_]{0,2}(?: [-–—(]|[—:,;.])/i.test(
      value,
    )
  );
}

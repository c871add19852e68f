import type { TaskFacts } from "../tasks/task";
import { statusKey } from "./statuses";

/** `Won't Do`, `wont_do` and `WON’T DO` are one word, and so are `Résolu` and `resolu`. */
export function wordKey(text: string): string {
  return statusKey(text).normalize("NFKD").replace(/\p{M}/gu, "");
}

/** English, Spanish, Portuguese, French and German, with Jira's own translations. */
const words: [TaskFacts["state"], RegExp][] = [
  [
    "cancelled",
    /^(?:cancell?ed|w(?:on|illno)t(?:do|fix)|not(?:planned|doing|abug)|can(?:no)?treproduce|abandoned|dropped|rejected|declined|withdrawn|incomplete|(?:works)?as(?:designed|intended)|obsolete|duplicate|invalid|(?:cancel|duplic|rechaz|descart)ad[ao]|nosehara|naoserafeito|annulee?|doublon|neserapasfait|abgebrochen|abgelehnt|duplikat|wirdnicht(?:erledigt|behoben))$/,
  ],
  [
    "completed",
    /^(?:done|completed?|finished|closed|resolved|fixed|shipped|released|yes|true|x|[✓✔✅☑].?|(?:list|hech|resuelt|feit|pront|resolvid|concluid|(?:finaliz|termin|complet|cerr|fech)ad)[ao]|itensconcluidos|(?:termine|resolu|ferme|fait)e?|erledigt|fertig|geschlossen|behoben|完成|已完成)$/,
  ],
  [
    "open",
    /^(?:todo|open|reopened|new|backlog|triage|planned|notstarted|pending|selectedfordevelopment|inprogress|doing|started|(?:in)?review|blocked|onhold|waiting|no|false|(?:tareas)?porhacer|encurso|(?:itens|tarefas)pendentes|emandamento|afaire|encours|zuerledigen|offen|inarbeit)$/,
  ],
];

/** What a status means by its name alone. Undefined for a name that does not say. */
export function namedState(status = ""): TaskFacts["state"] | undefined {
  const key = wordKey(status);
  return words.find(([, pattern]) => pattern.test(key))?.[0];
}

import { groupBy } from "../../values/groups";
import { clip, listOf } from "../../wording/phrases";
import { didYouMean } from "../../wording/spelling";
import { SourceError } from "../source";
import { wordKey } from "../status-words";
import { columnFields, howToName } from "./settings";

/** Those that a user can name, and those that only Jira's and Linear's exports have. */
export type Field =
  | (typeof columnFields)[number]
  | "number"
  | "category"
  | "categorized"
  | "resolution"
  | "comments"
  | "related"
  | "original";

/** For each field its headers, as `wordKey` gives them. The first that a file has counts. */
type Headers = Partial<Record<Field, string>>;

/** In English, Spanish, Portuguese, French and German. */
const jira: Headers = {
  id: "issuekey workitemkey clavedeincidencia chavedaitem chavedoitem cledeticket vorgangsschlussel",
  number: "issueid workitemid iddelaincidencia iddaitem iddoitem iddeticket vorgangsid",
  title: "summary resumen resumo resume zusammenfassung",
  status: "status estado etat",
  category: "statuscategory categoriadeestado categoriadostatus categoriedetat statuskategorie",
  categorized:
    "statuscategorychanged categoriadeestadocambiada categoriadostatusalterada categoriedetatmodifiee",
  resolution: "resolution resolucion resolucao losung",
  description: "description descripcion descricao beschreibung",
  parent:
    "parentkey claveprincipal chavepai cleparent parent parentid principal pai ubergeordnet customfieldepiclink",
  project: "projectname nombredelproyecto nomedoprojeto nomduprojet projektname",
  milestone: "fixversions versionescorregidas versoescorrigidas versionscorrigees losungsversionen",
  type: "issuetype worktype tipodeincidencia tipodeitem typedeticket vorgangstyp",
  priority: "priority prioridad prioridade priorite prioritat",
  assignee: "assignee personaasignada responsavel personneassignee zugewieseneperson bearbeiter",
  creator: "reporter informador relator rapporteur autor",
  labels: "labels etiquetas categorias etiquettes stichworter",
  created: "created creada criado creation erstellt",
  completed: "resolved resuelta resolvido resolu erledigt",
  updated: "updated actualizada atualizadoa atualizado miseajour aktualisiert",
  comments: "comment comentario comentar commentaire kommentar",
};

/** Linear's headers, and others whose meaning is plain. */
const plain: Headers = {
  id: "id taskid issueid key",
  title: "title taskname task name summary subject",
  status: "status state",
  description: "description notes",
  parent: "parentissue parentid parenttask parent",
  blockers: "blockedby blockedbydependencies dependson",
  related: "relatedto",
  original: "duplicateof",
  project: "project projects",
  milestone: "projectmilestone milestone",
  team: "team",
  type: "type issuetype",
  priority: "priority",
  assignee: "assignee assignedto owner",
  creator: "creator createdby",
  labels: "labels tags",
  created: "created createdat createdon createddate datecreated",
  started: "started startedat",
  completed: "completed completedat completedon completeddate datecompleted done",
  cancelled: "canceled cancelled",
  updated: "updated updatedat lastmodified",
};

export interface Columns {
  maker: "jira" | "linear" | undefined;
  /** Where each field stands. Jira repeats a header for each of several values. */
  places: Map<Field, number[]>;
}

/** What a row would mean as the header. */
export function columnsIn(header: readonly string[], named: Record<string, string> = {}): Columns {
  const byKey = groupBy(header.keys(), (at) => wordKey(header[at] ?? ""));
  const placesOf = (keys = ""): number[][] =>
    keys.split(" ").flatMap((key) => (key && byKey.has(key) ? [byKey.get(key) ?? []] : []));
  const isJira = placesOf(jira.id).length > 0;
  const places: Columns["places"] = new Map();
  const chosen = new Set(Object.values(named).map(wordKey));
  for (const [field, keys] of Object.entries(isJira ? jira : plain)) {
    const found = placesOf(keys).filter(([at = 0]) => !chosen.has(wordKey(header[at] ?? "")));
    // Data Center has a subtask's parent in one column, and a story's epic in another.
    if (found[0])
      places.set(field as Field, isJira && field === "parent" ? found.flat() : found[0]);
  }
  for (const field of columnFields.filter((name) => name in named)) {
    const [found] = placesOf(wordKey(named[field] ?? ""));
    if (found) places.set(field, found);
    else places.delete(field);
  }
  const isLinear = byKey.has("cyclenumber") && byKey.has("team");
  return { maker: isJira ? "jira" : isLinear ? "linear" : undefined, places };
}

/** Throws a `SourceError` unless the columns say what each task is, and whether it is finished. */
export function refuseUnnamed(
  fileName: string,
  header: string[],
  { places }: Columns,
  named: Record<string, string> = {},
): void {
  const headers = [...new Set(header.filter(Boolean))];
  const has = `Its columns are ${listOf(
    headers.map((one) => `"${clip(one, 40)}"`),
    25,
  )}.`;
  const lost = columnFields.find((field) => named[field] && !places.has(field));
  if (lost) {
    const wanted = named[lost] ?? "";
    throw new SourceError(
      `${fileName} has no column "${wanted}".${didYouMean(wanted, headers)} ${has} Name another ${howToName(`${lost}=HEADER`)}`,
    );
  }
  const lacking = [
    ...(places.has("title") ? [] : ["title"]),
    ...(places.has("status") || places.has("completed") || places.has("resolution")
      ? []
      : ["status"]),
  ];
  if (lacking[0]) {
    throw new SourceError(
      `${fileName} has no column that is plainly a task's ${listOf(lacking, 2, "or")}. ${has} Name what they hold ${howToName(`${lacking[0]}=HEADER`)}`,
    );
  }
}

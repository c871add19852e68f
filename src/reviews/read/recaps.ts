import { countBy, groupBy } from "../../values/groups";
import { hasField } from "../review";
import { type Candidate } from "./finding";
import { bareWords } from "./outline";
import type { Section } from "./sections";
import { rankOf } from "./severities";

export interface RatedCandidate extends Candidate {
  severity: string;
}

/** A `recap` mostly repeats findings, and stands for them where there are no others. A `mention` never does. */
export type Standing = "finding" | "recap" | "mention";

const command =
  /^\W*(?:(?:todo|done)\W+)?(?:add|address|adopt|apply|audit|avoid|break up|build|change|check|clarify|clean up|complete|configure|connect|consider|consolidate|convert|correct|create|define|delete|deploy|disable|document|drop|enable|enforce|ensure|establish|expand|extract|fix|handle|implement|improve|include|increase|install|integrate|introduce|investigate|make|migrate|move|optimi[sz]e|prevent|provide|reduce|refactor|remove|rename|replace|require|resolve|restrict|review|revoke|rewrite|rotate|run|saniti[sz]e|set up|simplify|specify|split|standardi[sz]e|stop|switch|update|upgrade|use(?! of)|validate|verify|wire|wrap|write)\b/i;

const isCommand = ({ title }: Candidate): boolean => command.test(bareWords(title.words));

/** Tells the findings among all that has a severity, by where each stands and how it is written. */
export function standingAmong(rated: readonly RatedCandidate[]): (one: RatedCandidate) => Standing {
  const plans = plansAmong(rated);
  const forms = countBy(rated, formOf);
  const isSetOut = rated.some(({ shape }) => shape === "heading");
  return (one) => {
    const { section, shape, fields, label } = one;
    if (label) return "finding";
    if (
      /^risks?\b/i.test(section.parent?.title ?? "") &&
      section.kind === "recap" &&
      !hasField(one, "severity")
    )
      return "mention";
    // "Important: …" opens ordinary remarks too.
    const isRemark = !one.isItem && /^important$/i.test(one.severity);
    if (isOutside(one) && (isRemark || (forms.get(formOf(one)) ?? 0) * 3 <= rated.length))
      return "mention";
    const isInFull =
      shape !== "row" && fields.length > 1 && hasField(one, "severity") && !isCommand(one);
    const isDigest =
      isSetOut && shape !== "heading" && /^(?:key|top|main) /i.test(section.title ?? "");
    return !isInFull && (section.kind === "recap" || plans.has(section) || isDigest)
      ? "recap"
      : "finding";
  };
}

function formOf(one: Candidate): string {
  return [one.shape, hasField(one, "severity"), !one.title.severity].join();
}

/** Neither its section nor its own form says that it is a finding. */
function isOutside(one: Candidate): boolean {
  const { section, shape, title } = one;
  if (section.severity !== undefined || section.kind === "findings" || section.kind === "recap")
    return false;
  if (shape === "heading")
    return !title.severity && !/\D\d/.test(title.id ?? "") && hasField(one, "severity");
  return shape === "paragraph" || title.severity !== undefined;
}

/** Findings run down the scale once. Commands that start again from its top are a plan to mend them. */
function plansAmong(rated: readonly RatedCandidate[]): Set<Section> {
  const plans = new Set<Section>();
  const parents = new Set<Section | undefined>();
  let [mildest, sawPriorities] = [-1, false];
  for (const [section, items] of groupBy(rated, ({ section }) => section)) {
    const { severity, parent, kind, title = "" } = section;
    const isPriority = /priority|\bP\d/i.test(title);
    if (severity && mildest >= 0) {
      const rank = rankOf(severity);
      const startsAgain =
        rank <= mildest ? severity !== parent?.severity : isPriority && !sawPriorities;
      if (rank < 2 && startsAgain && items.filter(isCommand).length * 2 >= items.length)
        parents.add(parent);
      if (
        parents.has(parent) ||
        parents.has(section) ||
        (rank <= mildest && /fixes applied/i.test(title))
      )
        plans.add(section);
    }
    sawPriorities ||= isPriority;
    if (kind !== "recap" && !plans.has(section))
      for (const one of items) mildest = Math.max(mildest, rankOf(one.severity));
  }
  return plans;
}

import { codeSpan } from "../../markdown/escape";
import { withoutMacLineEnds } from "../../markdown/lines";
import { readProperties, textProperty } from "../../markdown/properties";
import { scanLines } from "../../markdown/scan";
import type { Finding } from "../../tasks/finding";
import { checkCitation, fails, placeName, type CheckedCitation } from "../evidence/citation";
import type { CitedFiles } from "../evidence/cited-files";
import { citationsIn } from "../read/citations";

export interface Plan {
  /** Its file name. */
  name: string;
  text: string;
}

export interface PlanReference extends CheckedCitation {
  planLine: number;
}

const authorProperties = ["author_model", "model", "author", "generated_by"];
const creates =
  /\b(?:creat(?:e|es|ed|ing)|new|add(?:s|ed|ing)?|writes?|generates?|renam\w+|moves?|extracts?)\b/i;

/** The recorded author that is this model. A provider's prefix and a default tag make no other model. */
export function authorThatIs(model: string, plan: Plan): string | undefined {
  const key = (name: string): string =>
    name
      .toLowerCase()
      .replace(/^.*\/|:latest$/g, "")
      .replace(/[^\p{L}\d]/gu, "");
  const properties = readProperties(plan.text);
  if (properties.kind === "broken") {
    throw new Error(
      `The plan's properties cannot be read, so its author is unknown: ${properties.reason}. Repair them.`,
    );
  }
  return authorProperties
    .map((name) => textProperty(properties, name))
    .find((author) => author !== undefined && key(author) === key(model));
}

export function requestOf(plan: Plan): string | undefined {
  return textProperty(readProperties(plan.text), "request");
}

/** The files that a plan names, without those that it means to create. */
export async function planReferences(plan: Plan, files: CitedFiles): Promise<PlanReference[]> {
  const references = new Map<string, PlanReference>();
  const planned = new Set<string>();
  let heading = "";
  for (const [at, line] of [...scanLines(withoutMacLineEnds(plan.text))].entries()) {
    if (line.kind !== "prose") continue;
    if (line.level) heading = line.title;
    for (const place of citationsIn(line.text, { from: 0, to: line.text.length }, true)) {
      if (references.has(placeName(place))) continue;
      const checked = await checkCitation(files, place);
      if (place.line === undefined && fails(checked)) {
        // `row.id` is no file, and "/api/v1.json" may be a route.
        if (!/^[^/].*\//.test(place.path)) continue;
        const lead = line.text
          .slice(Math.max(0, place.from - 60), place.from)
          .split(/[.;] /)
          .at(-1);
        const tail = /^ ?\(new/i.test(line.text.slice(place.to, place.to + 6));
        if (tail || creates.test(lead ?? "") || /new files|to create/i.test(heading))
          planned.add(place.path);
        if (planned.has(place.path)) continue;
      }
      references.set(placeName(place), { ...checked, planLine: at + 1 });
    }
  }
  return [...references.values()].filter(
    ({ path, outcome }) => outcome !== "no-file" || !planned.has(path),
  );
}

/** A finding for each reference that fails or has moved. No model is asked. */
export function referenceFindings(plan: Plan, references: PlanReference[]): Finding[] {
  return references
    .filter((reference) => fails(reference) || reference.outcome === "moved")
    .map((reference, at) => ({
      id: `R${at + 1}`,
      severity: fails(reference) ? "MEDIUM" : "LOW",
      status: "open",
      category: "file reference",
      title: `The plan's reference to ${codeSpan(placeName(reference))} ${reference.note}`,
      file: plan.name,
      line: reference.planLine,
      fix: reference.foundAt
        ? `Cite line ${reference.foundAt}.`
        : "Correct the reference, or say that the plan creates the file.",
    }));
}

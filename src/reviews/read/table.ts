import { cellsOf } from "../../markdown/cells";
import type { Span } from "../../markdown/edits";
import type { ScannedLine } from "../../markdown/scan";
import type { Field, FieldName } from "../review";
import { fieldNamed, inlineFields, trimmed } from "./fields";
import type { Candidate } from "./finding";
import { labelOn, withoutLabel } from "./line-labels";
import { bareWords, saysNothing, spanOf } from "./outline";
import type { Section } from "./sections";
import { knownSeverityIn } from "./severities";
import { readTitle } from "./titles";

export function isTableDivider(line: ScannedLine | undefined): boolean {
  if (line?.kind !== "prose") return false;
  return line.text.includes("|") && line.text.includes("-") && /^[\s|:-]+$/.test(line.text);
}

const titleLabel =
  /^(?:title|name|vulnerability|concern|observation|limitation|defect|bug|gap|topic|item)\b/i;
/** These are rated high or low too. */
const otherScale = /effort|likel[iy]|probab|complexity|confidence|cost|change|breaking|value/i;

/** These have priorities and risks too. */
const otherThings =
  /^(?:test|commit|date|feature|component|task|phase|step|requirement|scenario|alternative|option|tool|change)s?\b/i;

/** The rows of a table that lists findings. A table of counts or of sub-checks has none. */
export function rowCandidates(
  text: string,
  [header, , ...lines]: ScannedLine[],
  section: Section,
): Candidate[] {
  const labels = header ? trimmedCells(text, header).map((cell) => wordsAt(text, cell)) : [];
  const rows = lines.map((line) => ({ line, cells: trimmedCells(text, line) }));
  const columns = labels.map((_label, at) =>
    rows.slice(0, 20).map(({ cells }) => wordsAt(text, cells[at])),
  );
  const names = labels.map(fieldNamed);
  const isScale = (at: number): boolean =>
    columns[at]?.every(
      (cell) => knownSeverityIn(cell) && /^.{0,19}$|^\S+(?:[.:]| [—–-]| \()/.test(cell),
    ) === true;
  const scales = labels.flatMap((label, at) => (isScale(at) && !otherScale.test(label) ? at : []));
  // A likelihood beside an impact rates a risk, and a column of levels only says which.
  const isRiskTable = labels.some((label) => /likel[iy]|probab/i.test(label));
  const implied = scales.find(
    (at) => section.kind !== "plain" || /risk|impact|level|class|级|度/i.test(labels[at] ?? ""),
  );
  const rating =
    scales.find((at) => names[at] === "severity") ??
    (names.includes("severity")
      ? names.indexOf("severity")
      : isRiskTable || (section.severity && /impact/i.test(labels[implied ?? 0] ?? ""))
        ? undefined
        : implied);
  const idColumn = labels.findIndex(
    (label, at) =>
      /^(?:#|no\.?|ref|(?:\w+ )?(?:id|#))$/i.test(label) ||
      (at === 0 && rating !== 0 && columns[0]?.every((cell) => /^[A-Z]{1,8}-?\d{1,4}$/.test(cell))),
  );
  const isText = (at: number): boolean =>
    at !== rating &&
    at !== idColumn &&
    !isScale(at) &&
    !/count|total|number/i.test(labels[at] ?? "") &&
    columns[at]?.every((cell) => /^[^\p{L}(]*(?:\(.*)?$/u.test(cell)) === false;
  const lengthOf = (at: number): number => columns[at]?.join("").length ?? 0;
  const texts = labels.map((_label, at) => at).filter(isText);
  const named =
    texts.find((at) => titleLabel.test(labels[at] ?? "")) ??
    texts
      .filter((at) => names[at] === "description")
      .sort(
        (a, b) => Number(/impact/i.test(labels[a] ?? "")) - Number(/impact/i.test(labels[b] ?? "")),
      )[0];
  const titleColumn =
    named ??
    texts
      .filter((at) => names[at] !== "status")
      .sort(
        (a, b) =>
          Number(names[a] === "location") - Number(names[b] === "location") ||
          lengthOf(b) - lengthOf(a),
      )[0];
  const isTally = rating === 0 && columns[1]?.every((cell) => /^\d/.test(cell));
  const isLegend =
    rating === 0 && labels.slice(1).some((label) => /meaning|definition|criteria/i.test(label));
  // Each severity once, with a few words, is a legend or a summary.
  const isLadder =
    rating === 0 &&
    section.kind === "plain" &&
    rows.length > 2 &&
    new Set(columns[0]).size === rows.length &&
    !names.includes("location");
  // Under "Severity ratings", a table that opens with issues rates them.
  const isRatingTable = section.kind === "legend" && named === 0;
  const isRegister = isRiskTable
    ? labels.some((label) => /^(?:risk|threat)s?$/i.test(label))
    : rating !== undefined &&
      !/sev/i.test(labels[rating] ?? "") &&
      otherThings.test(labels[texts[0] ?? 0] ?? "");
  if (
    titleColumn === undefined ||
    isRegister ||
    isTally ||
    (rating === undefined && named === undefined && idColumn < 0)
  )
    return [];
  return rows.flatMap(({ line, cells }) => {
    const id = wordsAt(text, cells[idColumn]).replace(/^[#[]|[\].]$|~~/g, "");
    const label = labelOn(line.text);
    if (
      !id &&
      !label &&
      !section.severity &&
      rating !== undefined &&
      !knownSeverityIn(wordsAt(text, cells[rating]))
    )
      return [];
    const nameAt = (at: number): FieldName | undefined =>
      at === rating ? "severity" : names[at] === "severity" ? undefined : names[at];
    const fields = cells.flatMap((cell, at) =>
      withMark(text, { ...cell, name: nameAt(at), label: labels[at] ?? "", value: cell }),
    );
    const { from = 0, to = 0 } =
      fields.find((field) => field.from === cells[titleColumn]?.from) ?? {};
    const title = readTitle(withoutLabel(text.slice(from, to)), id !== "");
    if (!id && !label && saysNothing(title.words)) return [];
    const head = spanOf(line);
    const own: Section = isLegend
      ? { kind: "legend" }
      : isLadder || isRatingTable
        ? { kind: "recap" }
        : section;
    return [
      {
        ...head,
        head,
        shape: "row",
        fields,
        section: own,
        isItem: true,
        label,
        title: { ...title, id: id || title.id },
      },
    ];
  });
}

/** A row has no room for another field, so the mark of a false positive shares a cell. */
function withMark(text: string, cell: Field): Field[] {
  const marks = inlineFields(text.slice(cell.from - 1, cell.to), cell.from - 1);
  const mark = marks.find(({ name }) => name === "falsePositive");
  if (!mark) return [cell];
  const value = { from: cell.from, to: Math.max(cell.from, mark.from) };
  return [
    { ...cell, ...value, value },
    { ...mark, to: cell.to, value: trimmed(text, { from: mark.to, to: cell.to }) },
  ];
}

function wordsAt(text: string, cell: Span | undefined): string {
  return cell ? bareWords(text.slice(cell.from, cell.to)) : "";
}

function trimmedCells(text: string, line: ScannedLine): Span[] {
  return cellsOf(line.text, line.from).map((cell) => trimmed(text, cell));
}

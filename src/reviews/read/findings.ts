import type { Field, WrittenFinding } from "../review";
import { fieldNamed, fieldsIn, leadingField, trimmed } from "./fields";
import { findingFrom, type Candidate } from "./finding";
import { bareWords, hasContent, itemsOf, spanOf, type Part } from "./outline";
import { candidatesIn, opensItem } from "./paragraphs";
import { holdsNoFindings, readTitle, sectionSeverity } from "./titles";

interface Section {
  level: number;
  severity?: string;
  skipped: boolean;
}

/** This round's findings, in the order of the text. */
export function findingsIn(text: string, parts: Part[]): WrittenFinding[] {
  const candidates: Candidate[][] = [];
  const sections: Section[] = [];
  for (let at = 0, part = parts[0]; part; part = parts[++at]) {
    while ((sections.at(-1)?.level ?? -1) >= Math.max(part.level, 1)) sections.pop();
    const parent = sections.at(-1);
    if (parent?.skipped) continue;
    let end = at + 1;
    while ((parts[end]?.level ?? 0) > part.level && part.level > 0) end++;
    const children = parts.slice(at + 1, end);
    const title = readTitle(part.title);
    const own = sectionSeverity(part.title);
    const grouping = own !== undefined || children.some((child) => isFindingPart(child));
    const rated = title.severity ?? parent?.severity;
    if (part.level > 0 && !grouping && (ratesItself(part, children) || (rated && part.level > 1))) {
      candidates.push([{ ...headed(text, part, children), title, inherited: parent?.severity }]);
      at = end - 1;
      continue;
    }
    const skipped = part.level > 1 && holdsNoFindings(part.title);
    const severity = part.level > 1 ? (own ?? rated) : own;
    sections.push({ level: part.level, severity, skipped });
    if (!skipped) candidates.push(candidatesIn(text, part.lines, severity));
  }
  const found = candidates.flat().flatMap((candidate) => findingFrom(text, candidate) ?? []);
  return withRecommendations(numbered(withoutRepeats(found)), parts);
}

function isFindingPart(part: Part): boolean {
  if (fieldNamed(part.title)) return false;
  const { id, severity } = readTitle(part.title);
  return (id ?? severity ?? sectionSeverity(part.title)) !== undefined || ratesItself(part, []);
}

/** Whether a severity field belongs to the heading, and not to an item below it. */
function ratesItself(part: Part, children: Part[]): boolean {
  const direct = children.filter(({ level }) => level === children[0]?.level);
  if (direct.some((child) => fieldNamed(child.title) === "severity")) return true;
  const first = part.lines.findIndex((line) => leadingField(line)?.name === "severity");
  if (first < 0) return false;
  if (readTitle(part.title).id && !/(?:issues|findings|defects)\b/i.test(part.title)) return true;
  const above = part.lines.slice(0, first).filter((line) => !leadingField(line));
  return !above.some(
    (line) => opensItem(line) || (line.kind === "prose" && line.text.startsWith("**")),
  );
}

function headed(text: string, part: Part, children: Part[]): Omit<Candidate, "title"> {
  const endOf = ({ lines, head }: Part): number => {
    const last = lines.filter(hasContent).at(-1);
    return last ? spanOf(last).to : head.to;
  };
  const subheadings = children.flatMap((child): Field[] => {
    const inner = fieldsIn(text, child.lines, false);
    const to = inner[0]?.from ?? endOf(child);
    const value = trimmed(text, { from: child.head.to, to });
    const label = bareWords(child.title);
    return [{ name: fieldNamed(label), label, from: child.head.from, to, value }, ...inner];
  });
  const fields = [...fieldsIn(text, part.lines, false), ...subheadings];
  const to = endOf(children.at(-1) ?? part);
  return { from: part.head.from, to, head: part.head, shape: "heading", fields };
}

/** A summary's row or bullet repeats the finding that has the same id under a heading. */
function withoutRepeats(found: WrittenFinding[]): WrittenFinding[] {
  const keyOf = ({ finding }: WrittenFinding): string =>
    `${finding.severity} ${finding.id}`.toLowerCase();
  const headings = new Set(found.filter(({ shape }) => shape === "heading").map(keyOf));
  return found.filter(
    (one) => one.shape === "heading" || !one.finding.id || !headings.has(keyOf(one)),
  );
}

/** Gives each finding an id of its own, so that a command can name it. */
function numbered(found: WrittenFinding[]): WrittenFinding[] {
  const written = new Set(found.map(({ finding }) => finding.id));
  const used = new Set<string>();
  return found.map((one, at) => {
    let id = one.finding.id || String(at + 1);
    while (used.has(id) || (id !== one.finding.id && written.has(id))) id += `-${at + 1}`;
    used.add(id);
    return { ...one, finding: { ...one.finding, id } };
  });
}

/** Some reviews keep their fixes in a closing list: `Fix D2: …`. */
function withRecommendations(found: WrittenFinding[], parts: Part[]): WrittenFinding[] {
  const fixes = new Map<string, string>();
  const lists = parts.filter(({ title }) =>
    /^(?:final )?recommendations?\b/i.test(bareWords(title)),
  );
  for (const item of lists.flatMap(itemsOf)) {
    const [, lead = "", fix = ""] = /^([^:]{1,80}): (.+)/.exec(item) ?? [];
    for (const id of lead.match(/[A-Z][\w-]{0,78}\d/g) ?? []) fixes.set(id, fix);
  }
  return found.map((one) => ({
    ...one,
    finding: { ...one.finding, fix: one.finding.fix ?? fixes.get(one.finding.id) },
  }));
}

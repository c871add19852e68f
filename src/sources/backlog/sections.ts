import { scanLines } from "../../markdown/scan";
import type { TaskText } from "../../tasks/task";
import { toInstant } from "../../tasks/time";

const marker = /^<!-- (SECTION:\w+|COMMENTS?|AC|DOD):(BEGIN|END) -->\s*$/;
const names = {
  description: "Description",
  criteria: "Acceptance criteria",
  done: "Definition of done",
  plan: "Implementation plan",
  notes: "Implementation notes",
  summary: "Final summary",
  comments: "Comments",
};
const checklists = [names.criteria, names.done];

/** The texts of a task's file, and the one among them that says what came of the task. */
export function readBody(body: string): { text: TaskText; outcome: string | undefined } {
  const sections = sectionsOf(body);
  const take = (name: string): string | undefined => {
    const said = sections.get(name);
    sections.delete(name);
    return said;
  };
  const outcome = sections.get(names.summary) ?? sections.get(names.notes);
  const text = {
    description: take(names.description),
    criteria: take(names.criteria),
    comments: commentsIn(take(names.comments) ?? ""),
    notes: [...sections].map(([label, said]) => ({ label, text: said })),
  };
  return { text, outcome };
}

/** Newer files wrap each section in markers, and older ones have headings only. */
function sectionsOf(body: string): Map<string, string> {
  const sections = new Map<string, string>();
  let name = names.description;
  let inside: string | undefined;
  let hasEnded = false;
  const endings = new Map(
    [...body.matchAll(/^<!-- (\S+):END -->/gm)].map(({ 1: family, index }) => [family, index]),
  );
  // A section's own end counts even below a fence that was left open.
  const isBoundary = (line: string): boolean =>
    !!inside && line.trimEnd() === `<!-- ${inside}:END -->`;
  for (const { text: line, from, kind, level, title } of scanLines(body, { isBoundary })) {
    const [, family, end] = marker.exec(line) ?? [];
    if (family && kind !== "code") {
      if (isBoundary(line)) [inside, hasEnded] = [undefined, true];
      else if (end === "BEGIN" && (endings.get(family) ?? 0) > from) inside ??= family;
      continue;
    }
    const heading = level === 2 && !inside ? title : "";
    const isChecklist = checklists.includes(name);
    // A heading of the writer's own belongs to the text above it, unless that is over.
    const next: string | undefined =
      heading && (knownName(heading) ?? (hasEnded || isChecklist ? heading : undefined));
    if (next) [name, hasEnded] = [next, false];
    const said = isChecklist ? line.replace(/^(\s*)-\s\[([\sxX])\]\s#\d+\s/, "$1- [$2] ") : line;
    sections.set(name, `${sections.get(name) ?? ""}${next ? "" : said}\n`);
  }
  const tidy = (said: string): string => said.replace(/^\s*\n/, "").trimEnd();
  return new Map([...sections].flatMap(([key, said]) => (said.trim() ? [[key, tidy(said)]] : [])));
}

function knownName(heading: string): string | undefined {
  const words = heading.toLowerCase().replace(/ \(optional\)$|:$/, "");
  return Object.values(names).find((name) => name.toLowerCase() === words);
}

/** A comment is a few `key: value` lines, then its text between two lines of dashes. */
function commentsIn(section: string): TaskText["comments"] {
  const [loose = "", ...parts] = section.split(/^((?:(?:author|created|index): .*\n){1,8})---$/m);
  const comments: TaskText["comments"] = loose.trim() ? [{ text: loose.trim() }] : [];
  for (let at = 0; at < parts.length; at += 2) {
    const [head = "", said = ""] = parts.slice(at, at + 2);
    comments.push({
      author: /^author: @?(.+)/m.exec(head)?.[1],
      at: toInstant(/^created: (.+)/m.exec(head)?.[1]),
      text: said.trim().replace(/\n---$/, ""),
    });
  }
  return comments;
}

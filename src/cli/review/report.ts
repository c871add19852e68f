import { oneLine } from "../../markdown/escape";
import { levelNames, type CheckedFinding } from "../../reviews/evidence/check-finding";
import { placeName } from "../../reviews/evidence/citation";
import type { Review } from "../../reviews/review";
import { isOpen, locationOf, summaryOf, type Finding } from "../../tasks/finding";
import { clip, count } from "../../wording/phrases";

export function findingText(finding: Finding, location = locationOf(finding)): string {
  const status = isOpen(finding) ? "" : ` (${finding.status})`;
  const head = `${finding.id}  ${finding.severity}${status}  ${clip(oneLine(summaryOf(finding)), 140)}`;
  return location ? `${head}\n    at ${clip(oneLine(location), 140)}` : head;
}

export function checkedText({ finding, level, citations, downgrade }: CheckedFinding): string {
  const details = [
    `Evidence: ${levelNames[level]}`,
    ...(downgrade ? [`Downgraded from ${downgrade.from}, because ${downgrade.reason}.`] : []),
    ...citations.flatMap((citation) => [
      `${placeName(citation)} ${citation.note}`,
      ...citation.lines.slice(0, 4).map(({ number, text }) => `  ${number} | ${clip(text, 110)}`),
    ]),
  ];
  const head = findingText(finding, citations.length > 0 ? "" : undefined);
  return [head, ...details.map((line) => `    ${line}`)].join("\n");
}

export function findingJson(finding: Finding): object {
  return { ...finding, location: locationOf(finding) ?? null };
}

export function checkedJson({ finding, level, citations, downgrade }: CheckedFinding): object {
  return {
    ...findingJson(finding),
    level,
    downgrade: downgrade ?? null,
    citations: citations.map(({ path, line, endLine, quote, outcome, file, foundAt, lines }) => {
      return { path, line, endLine, quote, outcome, file, foundAt, lines };
    }),
  };
}

export function unreadBlock({ unread }: Review): string[] {
  const lines = unread
    .slice(0, 50)
    .map(({ line, text, reason }) => `  line ${line}: ${clip(oneLine(text), 100)} (${reason})`);
  const head = `${count(unread.length, "line was", "lines were")} not read. "annals review label" says what one is.`;
  return unread.length > 0 ? [[head, ...lines].join("\n")] : [];
}

export function accountJson({ unread, setAside }: Review): object {
  return {
    unread: unread.map(({ line, text, reason, couldBlock }) => ({
      line,
      text,
      reason,
      couldBlock,
    })),
    setAside: setAside.map(({ line, text, reason }) => ({ line, text, reason })),
  };
}

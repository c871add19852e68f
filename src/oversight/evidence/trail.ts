import { codeSpan, inlineText, plainText } from "../../markdown/escape";
import { isLinkable, wikilink } from "../../markdown/links";
import { locationOf, summaryOf } from "../../tasks/finding";
import { formatInstant } from "../../tasks/time";
import { clip, spoken } from "../../wording/phrases";
import type { Evidence, EvidenceTask } from "./evidence";

const longestList = 50;

/** The evidence as Markdown under third-level headings, to keep in a note as it stood that day. */
export function renderTrail({ top, tree, timeline, findings }: Evidence): string {
  const link = ({ path, title }: EvidenceTask): string =>
    path && isLinkable(path) ? wikilink(path, title) : plainText(title);
  const inTask = (task: EvidenceTask): string[] => (task === top ? [] : [link(task)]);
  const tasks = tree.map((task) => {
    const indent = "\t".repeat(Math.min(task.depth, 8));
    return `${indent}- ${link(task)} · ${plainText(spoken(task.facts.status))}`;
  });
  const events = timeline.map(({ at, text, task }) =>
    bullet([formatInstant(at), plainText(text), ...inTask(task)]),
  );
  const raised = findings.map(({ finding, task }) => {
    const place = locationOf(finding);
    const head = [`**${plainText(finding.severity)}**`, plainText(finding.status)];
    const claim = inlineText(clip(summaryOf(finding), 400));
    return bullet([...head, ...(place ? [codeSpan(place)] : []), claim, ...inTask(task)]);
  });
  return [list("Tasks", tasks), list("Timeline", events), list("Findings", raised)]
    .filter(Boolean)
    .join("\n\n");
}

function bullet(parts: string[]): string {
  return `- ${parts.join(" · ")}`;
}

function list(title: string, lines: string[]): string {
  const rest = lines.length > longestList ? [`- and ${lines.length - longestList} more`] : [];
  const shown = [...lines.slice(0, longestList), ...rest];
  return shown.length > 0 ? `### ${title}\n\n${shown.join("\n")}` : "";
}

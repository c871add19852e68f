import { titleOf } from "../../notes/mentions";
import type { FoldedTree } from "../../notes/pictures/fold";
import { criticalMark } from "../../notes/pictures/mermaid";
import {
  extentOf,
  phaseKindsIn,
  phaseMeanings,
  timelineRows,
  type Phase,
} from "../../notes/pictures/phases";
import { formatInstant, formatSpan, instantAt } from "../../tasks/time";
import { count } from "../../wording/phrases";
import { html, type Content } from "./html";

/** The note's timeline as plain boxes, since Mermaid needs a script. */
export function timelineHtml(tree: FoldedTree, zone: string): Content {
  const rows = timelineRows(tree);
  if (rows.length === 0) return "";
  const { from, to } = extentOf(rows);
  const percent = (millis: number): string => `${((100 * millis) / (to - from)).toFixed(2)}%`;
  const bar = (phase: Phase): Content => {
    const told = `${phaseMeanings[phase.kind]}: ${formatSpan(phase.to - phase.from)}`;
    const place = `left:${percent(phase.from - from)};width:${percent(phase.to - phase.from)}`;
    return html`<i class="${phase.kind}" style="${place}" role="img" title="${told}"></i>`;
  };
  const lines = rows.map(({ task, phases, isCritical }) => {
    const title = `${isCritical ? `${criticalMark} ` : ""}${titleOf(task)}`;
    return html`<div class="row">
      <span>${title}</span><span class="track">${phases.map(bar)}</span>
    </div>`;
  });
  const ends = [from, to].map(
    (at) => html`<span>${formatInstant(instantAt(at) ?? "", zone)}</span>`,
  );
  const legend = [
    ...phaseKindsIn(rows).map((kind) => html`<i class="${kind}"></i>${phaseMeanings[kind]}`),
    ...(rows.some(({ isCritical }) => isCritical) ? [`${criticalMark} critical path`] : []),
    ...(rows.length < tree.size ? [`${rows.length} of ${count(tree.size, "task")}`] : []),
  ].map((entry) => html`<span>${entry}</span>`);
  return html`<h3>Timeline</h3>
    <figure>
      ${lines}
      <div class="row"><span></span><span class="axis">${ends}</span></div>
      <figcaption>${legend}</figcaption>
    </figure>`;
}

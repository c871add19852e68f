import { plainText } from "../../markdown/escape";
import { isLinkable, wikilink } from "../../markdown/links";
import { dayIn } from "../../tasks/time";
import { groupByEach } from "../../values/groups";
import { clip, count, listOf } from "../../wording/phrases";
import type { TaskMention } from "../source-history";
import type { Observation, SourceSweep } from "./sweep";

/** More links than this stand in a folded callout. */
const linksInSight = 5;
const mostLinks = 100;

const introduction =
  "Found by fixed rules in the task notes and the sources' open work, with no model. Write in this note as you like: once you have, later sweeps leave it alone.";

export const unseenRemark = "Open work without a note may be missing.";

/** A report's body. It holds no time of its own, so the same notes give the same text. */
export function renderReport(sweeps: readonly SourceSweep[], zone: string): string {
  return `${[introduction, ...sweeps.flatMap((sweep) => sourceBlocks(sweep, zone))].join("\n\n")}\n`;
}

/** What was examined, and how much came of it, as plain text. */
export function describeSweep(
  { observations, recent, open, sawOpenWork }: SourceSweep,
  zone: string,
): string {
  const [from, to] = [recent.from, recent.to].map((at) => at && dayIn(zone, at));
  const when = from && to ? (from === to ? ` on ${to}` : ` from ${from} to ${to}`) : "";
  const seen =
    observations.length > 0 ? count(observations.length, "observation") : "No observations";
  const { tasks, undated = 0 } = recent;
  const completed = [
    (tasks > undated || tasks === 0) && `${count(tasks - undated, "task")} completed${when}`,
    undated > 0 && `${count(undated, "task")} completed at an unknown time`,
  ].filter(Boolean);
  const gap = sawOpenWork ? "" : ` The source was not read in full. ${unseenRemark}`;
  return `${seen}. Examined: ${completed.join(", ")}, and ${count(open, "open task")}.${gap}`;
}

/** A line for each kind of reason why checks did not run. The JSON has each check's own. */
export function idleChecks({ checks }: SourceSweep): string[] {
  const unsupported = checks.filter(({ status }) => status === "unsupported");
  const reasons = [...new Set(unsupported.map(({ reason = "" }) => reason))];
  const lacks = reasons.flatMap((reason) => /^No (.*) on record\.$/.exec(reason)?.[1] ?? []);
  const others = reasons.filter((reason) => !/^No .* on record\.$/.test(reason));
  const early = checks.filter(({ status }) => status === "too-little-data").length;
  const why = [
    lacks.length > 0 && `The source has no record of ${listOf(lacks, Infinity, "or")}.`,
    ...others,
  ].filter(Boolean);
  return [
    unsupported.length > 0 &&
      `${count(unsupported.length, "check")} could not run. ${why.join(" ")}`,
    early > 0 && `${count(early, "check needs", "checks need")} more tasks than there are so far.`,
  ].filter((line) => line !== false);
}

function sourceBlocks(sweep: SourceSweep, zone: string): string[] {
  const clear = sweep.checks
    .filter(({ status }) => status === "clear")
    .map(({ title, sample }) => `- ${title} (${count(sample, "task")} examined)`);
  return [
    `## ${plainText(sweep.source)}`,
    describeSweep(sweep, zone),
    ...[...groupByEach(sweep.observations, ({ topic }) => [topic])].flatMap(([topic, own]) => [
      `### ${topic}`,
      ...own.flatMap(observationBlocks),
    ]),
    ...(clear.length > 0 ? ["### Checked, and nothing stood out", clear.join("\n")] : []),
    ...idleChecks(sweep),
  ];
}

function observationBlocks({ text, sample, tasks }: Observation): string[] {
  const links = tasks.slice(0, mostLinks).map((task) => `- ${linkTo(task)}`);
  const folded = [
    `[!example]- ${tasks.length - linksInSight} more`,
    ...links.slice(linksInSight),
    ...(tasks.length > mostLinks ? ["", "`annals sweep --json` lists the rest."] : []),
  ];
  const statement = `${plainText(text)} _Sample: ${count(sample, "task")}._`;
  return tasks.length > linksInSight + 1
    ? [
        statement,
        links.slice(0, linksInSight).join("\n"),
        folded.map((line) => `> ${line}`.trimEnd()).join("\n"),
      ]
    : [statement, links.join("\n")];
}

function linkTo({ id, path, title }: TaskMention): string {
  if (!path) return plainText(`${clip(title, 200)} (${id})`);
  return isLinkable(path) ? wikilink(path, clip(title, 200)) : plainText(clip(title, 200));
}

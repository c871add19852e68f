import { wordsOf } from "../../markdown/words";
import { falsePositive, isOpen, summaryOf, type Finding } from "../../tasks/finding";
import { hashOf } from "../../values/hash";
import { verdictFrom } from "../evidence/rules";

export interface Round {
  number: number;
  /** Its file name. */
  name: string;
  findings: Finding[];
  /** The name that its plan had in the first round. */
  series?: string;
}

export interface RoundChanges {
  new: Finding[];
  stillThere: Finding[];
  /** Of the previous round, and no longer reported. */
  fixed: Finding[];
}

export const maxFailedRounds = 3;

export function roundName(planName: string, round: number): string {
  return `${planName.replace(/\.md$/i, "")}.review-${round}.md`;
}

/** The plan and the round that a review's name gives. */
export function roundNamed(fileName: string): { stem: string; number: number } | undefined {
  const [, stem, number] = /^(.+)\.review-([1-9]\d{0,3})\.md$/.exec(fileName.normalize()) ?? [];
  return stem ? { stem, number: Number(number) } : undefined;
}

/** The same few lines are chosen whatever else a plan gains, as they have the lowest hashes. */
export function planMarksOf(plan: string, most = 16): string {
  const lines = plan.split("\n").filter((line) => wordsOf(line).length > 8);
  return [...new Set(lines.map(markOf))].sort().slice(0, most).join(" ");
}

const markOf = (line: string): string => hashOf(wordsOf(line)).slice(-5);

/** Whether half of the marked lines are still in a plan. */
export function fitsMarks(plan: string, marks = ""): boolean {
  const [present, wanted] = [
    new Set(planMarksOf(plan, Infinity).split(" ")),
    marks.match(/\w+/g) ?? [],
  ];
  return (
    wanted.length > 0 && wanted.filter((mark) => present.has(mark)).length >= wanted.length / 2
  );
}

/** A round whose blocking findings were all marked as false positives no longer counts as failed. */
export function failuresInARow(rounds: Round[]): number {
  const passed = [...rounds]
    .reverse()
    .findIndex(({ findings }) => verdictFrom(findings) === "PASS");
  return passed < 0 ? rounds.length : passed;
}

function wordsIn(finding: Finding): string[] {
  return (
    summaryOf(finding)
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu) ?? []
  );
}

/** Ids restart in each round and lines move, so a finding is known by its title and its file. */
export function isSameFinding(a: Finding, b: Finding): boolean {
  const [ours, theirs] = [new Set(wordsIn(a)), new Set(wordsIn(b))];
  const shared = [...ours].filter((word) => theirs.has(word)).length;
  const likeness = shared / Math.max(1, ours.size + theirs.size - shared);
  const samePlace = a.file !== undefined && a.file === b.file && a.line === b.line;
  return likeness >= (samePlace ? 0.4 : 0.8);
}

export function changesSince(previous: Finding[], findings: Finding[]): RoundChanges {
  const isKnown = (finding: Finding): boolean =>
    previous.some((old) => isSameFinding(old, finding));
  const open = findings.filter(isOpen);
  return {
    new: open.filter((finding) => !isKnown(finding)),
    stillThere: open.filter(isKnown),
    fixed: previous.filter(
      (old) => isOpen(old) && !findings.some((finding) => isSameFinding(old, finding)),
    ),
  };
}

/** A person's mark carries over only to the very same claim, since it lifts a block. */
export function withEarlierMark(finding: Finding, falsePositives: Finding[]): Finding {
  const claim = wordsIn(finding).join(" ");
  const marked = falsePositives.find(
    (old) => old.file === finding.file && wordsIn(old).join(" ") === claim,
  );
  return marked
    ? { ...finding, status: falsePositive, resolution: marked.resolution }
    : { ...finding, status: "open", resolution: undefined };
}

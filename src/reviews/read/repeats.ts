import { falsePositive, isBlocking, isOpen, isSevere, type Finding } from "../../tasks/finding";
import { groupBy } from "../../values/groups";
import { oncePer } from "../../values/once";
import { hasField, type WrittenFinding } from "../review";
import type { Standing } from "./recaps";
import { rankOf } from "./severities";

export interface Rated extends WrittenFinding {
  standing?: Standing;
}

type Named = Pick<WrittenFinding, "shape" | "finding">;

/** Past this many findings, only ids tell a repeat, which keeps reading linear. */
const mostCompared = 150;

const wordsOfTitle = oncePer(({ title = "", description = "" }: Finding): Set<string> => {
  const lead = /^\*\*(.{12,}?)\*\*/.exec(title)?.[1] ?? (title || description);
  return new Set(
    lead
      .slice(0, 160)
      .toLowerCase()
      .match(/[\p{L}\p{N}]{3,}/gu)
      ?.map((word) => word.slice(0, 5)),
  );
});

function likeness(a: Finding, b: Finding): number {
  const [ours, theirs] = [wordsOfTitle(a), wordsOfTitle(b)];
  return (
    [...ours].filter((word) => theirs.has(word)).length /
    Math.max(2, Math.min(ours.size, theirs.size))
  );
}

/** Finds the one among some findings that another only says again. */
export function repeatFinder<T extends Named>(
  findings: readonly T[],
): (other: Named, least?: number) => T | undefined {
  const byId = groupBy(findings, ({ finding }) => finding.id);
  const compared = findings.slice(0, mostCompared);
  return ({ shape, finding }, least = 0.75) => {
    const isNamesake = (one: T): boolean =>
      likeness(one.finding, finding) >=
      (one.shape === shape
        ? 0.5
        : /[A-Z]/i.test(finding.id) || rankOf(one.finding.severity) === rankOf(finding.severity)
          ? 0
          : 0.3);
    const namesake = finding.id ? byId.get(finding.id)?.slice(0, 5).find(isNamesake) : undefined;
    const cited =
      least < 0.75 && shape !== "row"
        ? finding.title
            ?.match(/\b[A-Z]{1,8}-?\d{1,4}\b/g)
            ?.map((id) => byId.get(id)?.[0])
            .find(Boolean)
        : undefined;
    return namesake ?? cited ?? compared.find((one) => likeness(one.finding, finding) >= least);
  };
}

/**
 * A summary's row repeats the finding under a heading, and a list of actions repeats both. `strays`
 * stand in such a list and match nothing. A summary that far outnumbers the other findings is their list,
 * and one that names a finding which is `unrated` gives it a severity.
 */
export function withoutRepeats(
  rated: readonly Rated[],
  unrated: readonly Rated[],
): Record<"findings" | "repeats" | "strays", Rated[]> {
  const tiers = groupBy(
    rated,
    ({ shape, standing }) =>
      (standing === "finding" ? 0 : 3) + ["heading", "paragraph", "row"].indexOf(shape),
  );
  const result = { findings: [] as Rated[], repeats: [] as Rated[], strays: [] as Rated[] };
  const unratedLike = repeatFinder(unrated);
  // In a summary, a table says more than the list of actions behind it.
  for (const tier of [0, 1, 2, 5, 3, 4]) {
    const own = tiers.get(tier) ?? [];
    const isRecap = tier > 2;
    const originalOf = repeatFinder(result.findings);
    const originals = own.map((one) =>
      originalOf(one, isRecap || one.shape === "row" ? 0.6 : 0.85),
    );
    const isMain =
      result.findings.length === 0 || (tier === 5 && own.length > 3 * result.findings.length);
    const ranks = new Set(result.findings.map(({ finding }) => rankOf(finding.severity)));
    const seen = new Map<string, Rated>();
    const taken = new Set<Rated>();
    own.forEach((one, at) => {
      const original = originals[at] ?? earlierRound(one, seen);
      // Two rows with ids of their own are two findings, however alike they read.
      const isOther =
        original &&
        !isRecap &&
        (taken.has(original) ||
          (!one.finding.id && rankOf(original.finding.severity) !== rankOf(one.finding.severity)) ||
          (original.finding.id && one.finding.id && original.finding.id !== one.finding.id));
      // A repeat never hides a finding that blocks behind one that does not.
      const saysItself = tier === 1 || (!one.finding.id && hasField(one, "status"));
      const hides =
        original &&
        isBlocking(one.finding) &&
        !(saysItself ? isBlocking : isSevere)(original.finding);
      const described = isRecap && !original ? unratedLike(one, 0.6) : undefined;
      if (original && !isOther && !hides) {
        taken.add(original);
        original.finding = merged(original, one);
        result.repeats.push(one);
      } else if (described && !described.finding.severity) {
        described.finding = { ...merged(described, one), severity: one.finding.severity };
        result.findings.push(described);
        result.repeats.push(one);
      } else if (one.standing === "mention") result.strays.push(one);
      else if (
        !isRecap ||
        (one.shape === "heading" && !original && !ranks.has(rankOf(one.finding.severity))) ||
        isMain ||
        (one.shape === "row" && /\p{L}/u.test(one.finding.id) && !original)
      )
        result.findings.push(one);
      else result.strays.push(one);
    });
  }
  result.findings.sort((a, b) => a.from - b.from);
  return result;
}

/** A summary's row with the same id may have the status that the finding itself lacks. */
function merged({ finding, fields }: Rated, repeat: Rated): Finding {
  const tells =
    finding.id !== "" &&
    finding.id === repeat.finding.id &&
    (/\D/.test(finding.id) || likeness(finding, repeat.finding) > 0) &&
    hasField(repeat, "status") &&
    finding.status !== falsePositive;
  const status =
    tells && (!hasField({ fields }, "status") || isOpen(repeat.finding))
      ? repeat.finding.status
      : finding.status;
  return { ...finding, status, fix: finding.fix ?? repeat.finding.fix };
}

/** A later round in the same file lists a finding again under its id. */
function earlierRound(one: Rated, seen: Map<string, Rated>): Rated | undefined {
  const { finding } = one;
  const twin = seen.get(finding.id);
  if (!twin && /^(?!P\d$)[A-Z]+-?\d/.test(finding.id)) seen.set(finding.id, one);
  return twin && isOpen(twin.finding) && likeness(twin.finding, finding) >= 0.6 ? twin : undefined;
}

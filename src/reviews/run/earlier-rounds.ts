import { recognizeReview } from "../read/read-review";
import { findingsOf } from "../review";
import type { Plan } from "./plan";
import { fitsMarks, roundNamed, type Round } from "./rounds";
import type { ReviewFiles } from "./run-review";

/** The rounds beside a plan, oldest first. Those from before it was renamed count too. */
export async function earlierRounds(
  files: ReviewFiles,
  folder: string,
  plan: Plan,
): Promise<Round[]> {
  const stemOf = (name: string): string => name.replace(/\.md$/i, "").normalize();
  const names = await files.names(folder);
  const present = new Set(names.map(stemOf));
  const found: (Round & { isOwn: boolean; fits: boolean })[] = [];
  for (const name of names) {
    const named = roundNamed(name);
    const isOwn = named?.stem === stemOf(plan.name);
    if (!named || (!isOwn && present.has(named.stem))) continue;
    const reading = recognizeReview((await files.read(folder + name)) ?? "");
    if (reading.kind !== "review") {
      if (isOwn) throw new Error(`${folder}${name}: ${reading.reason}`);
      continue;
    }
    const { series = reading.review.plan ?? `${named.stem}.md`, planMarks } = reading.review;
    found.push({
      number: named.number,
      name,
      series,
      isOwn,
      findings: findingsOf(reading.review),
      fits: !isOwn && fitsMarks(plan.text, planMarks),
    });
  }
  found.sort((a, b) => a.number - b.number);
  const latest =
    found.filter(({ isOwn }) => isOwn).at(-1) ?? found.filter(({ fits }) => fits).at(-1);
  return found.filter(({ isOwn, series }) => isOwn || series === latest?.series);
}

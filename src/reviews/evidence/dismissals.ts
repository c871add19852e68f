import type { Review } from "../review";
import { checkEvidence } from "./check-finding";
import { fails, placeName } from "./citation";
import type { CitedFiles } from "./cited-files";
import type { Problem } from "./rules";

/** To call an earlier reviewer's finding a false positive is a claim too, and needs evidence. */
export async function dismissalProblems({ signal }: Review, files: CitedFiles): Promise<Problem[]> {
  const messages: string[] = [];
  for (const { id, evidence } of signal?.falsePositives ?? []) {
    const { level, citations } = await checkEvidence(files, {
      id,
      severity: "",
      status: "",
      evidence,
    });
    const failed = citations.find(fails);
    const claim = `The signal calls ${id} a false positive, but`;
    if (!id) messages.push("An entry of the signal's false_positives has no id.");
    else if (failed) messages.push(`${claim} ${placeName(failed)} ${failed.note}.`);
    else if (level === 3)
      messages.push(`${claim} gives no quoted line and no output of a run for it.`);
  }
  return messages.map((message) => ({ level: "warning", rule: "false-positive", message }));
}

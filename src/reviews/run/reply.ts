import { ModelError, type Message, type Model } from "../../llm/model";
import { hasKnownSeverity, isBlocking } from "../../tasks/finding";
import { disagreements, hasSpecificFix } from "../evidence/rules";
import { bareWords, hasContent, outlineOf, saysNothing } from "../read/outline";
import { recognizeReview } from "../read/read-review";
import { findingsOf, type Review } from "../review";

/** A reply that cannot be used goes back once with its fault. After that it is an error. */
export async function askForReview(
  model: Model,
  messages: Message[],
  signal?: AbortSignal,
): Promise<Review> {
  const first = await model.ask(messages, { signal });
  const read = readReply(first);
  if (typeof read !== "string") return read;
  const repair: Message[] = [
    { role: "assistant", content: first },
    {
      role: "user",
      content: `That reply cannot be used. ${read} Send the whole review again, in the layout given.`,
    },
  ];
  const repaired = readReply(await model.ask([...messages, ...repair], { signal }));
  if (typeof repaired !== "string") return repaired;
  throw new ModelError(
    "unreadable",
    `The model's reply could not be used, even after a repair. ${repaired} No review was written. Try again, or use a stronger model.`,
  );
}

/** The review, or what is wrong with the reply. Whatever could hide an issue is wrong. */
function readReply(reply: string): Review | string {
  const text = /^(`{3,})(?:markdown|md)?\r?\n([^]*)\n\1$/.exec(reply.trim())?.[2] ?? reply;
  const reading = recognizeReview(text);
  if (reading.kind === "broken") return "Its signal is broken.";
  if (reading.kind === "other" || !reading.review.verdict) return "It states no verdict.";
  const { review } = reading;
  const findings = findingsOf(review);
  if (findings.length === 0 && review.verdict?.value === "FAIL")
    return "It says FAIL but has no readable issue.";
  if (hasUnreadIssues(text, review)) return "An issue in it has no severity.";
  const unrated = findings.find((finding) => !hasKnownSeverity(finding));
  if (unrated) return `${unrated.id} has an unknown severity.`;
  const unfixed = findings.find((finding) => isBlocking(finding) && !hasSpecificFix(finding));
  if (unfixed) return `${unfixed.id} has no specific fix.`;
  // We write the signal ourselves, so the model's matters only where it knows more than the prose.
  const ids = new Set(findings.map(({ id }) => id));
  if (review.signal?.issues.some(({ id }) => !ids.has(id)))
    return disagreements(review, review.signal).join(" ");
  return review;
}

function hasUnreadIssues(text: string, { findings }: Review): boolean {
  const parts = outlineOf(text, 0);
  const at = parts.findIndex(({ title }) => /^issues(?: found)?$/i.test(bareWords(title)));
  const section = parts[at];
  if (!section) return false;
  const end = parts.findIndex(({ level }, index) => index > at && level <= section.level);
  const unread = parts
    .slice(at + 1, end < 0 ? undefined : end)
    .some(
      ({ head, title }) =>
        /\d/.test(title) && !findings.some(({ from, to }) => from <= head.from && head.from < to),
    );
  const listsSomething = section.lines.some(
    (line) =>
      hasContent(line) &&
      /^\s*(?:[-*+]|\d+\.) /.test(line.text) &&
      !saysNothing(line.text.replace(/^\W+/, "")),
  );
  return unread || (findings.length === 0 && listsSomething);
}

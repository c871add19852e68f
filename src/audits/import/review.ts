import { inlineText } from "../../markdown/escape";
import { readProperties } from "../../markdown/properties";
import { recognizeReview } from "../../reviews/read/read-review";
import { locationOf, summaryOf } from "../../tasks/finding";
import { sayings } from "../read/scan";
import { closingVerdict } from "../verdicts";
import { shortTitle, writeQuestion } from "../write";

const carried = {
  location: "Where",
  description: "Why this matters",
  fix: "Recommendation",
} as const;

/** A review's findings as questions, above the review itself. Undefined for any other text. */
export function markdownFromReview(text: string): string | undefined {
  const reading = recognizeReview(text);
  if (reading.kind !== "review" || reading.review.findings.length === 0) return undefined;
  const questions = reading.review.findings.map(({ finding }, at) => {
    const told = { ...finding, location: locationOf(finding) };
    const title = inlineText(shortTitle(summaryOf(finding)));
    const fields = (Object.keys(carried) as (keyof typeof carried)[]).flatMap(
      (key): [string, string][] => (told[key] ? [[carried[key], inlineText(told[key])]] : []),
    );
    const source = inlineText(`${finding.id}, ${finding.severity}, ${finding.status}`);
    // A title that ends in a verdict would answer its own question.
    const heading = closingVerdict(title, 0) ? `${title}?` : title;
    return writeQuestion(`Q${at + 1}`, heading, [
      ["In the review", source],
      ...fields,
      ["Answer", ""],
    ]);
  });
  const { bodyFrom } = readProperties(text);
  const quoted = text.slice(bodyFrom).trim().replace(/^/gm, "> ").replace(/^> $/gm, ">");
  const blocks = ["## Findings", ...questions, `## The review ${sayings.other}`, quoted];
  return `${text.slice(0, bodyFrom)}${blocks.join("\n\n")}\n`;
}

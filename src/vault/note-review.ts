import { isAudit } from "../audits/audit";
import { reflectionProperty } from "../markdown/private-links";
import { readProperties } from "../markdown/properties";
import { pageProperty, reportProperty } from "../notes/page-id";
import { recognizeReview, type ReviewReading } from "../reviews/read/read-review";

const audit: ReviewReading = { kind: "other", reason: "It is an audit." };

/** These list findings that belong to tasks, whose notes know their status. */
const ourOwn = [reflectionProperty, "annals_sweep", pageProperty, reportProperty];

/** Reads a note that nobody has called a review. An audit's questions have severities too, but are no findings. */
export function reviewInNote(text: string, path: string): ReviewReading {
  if (isAudit(path)) return audit;
  const reading = recognizeReview(text);
  if (reading.kind === "other") return reading;
  const properties = readProperties(text);
  const named = properties.kind === "read" ? Object.fromEntries(properties.entries) : {};
  if (ourOwn.some((name) => name in named)) return { kind: "other", reason: "It quotes tasks." };
  return isAudit(path, named) ? audit : reading;
}

import { colourCodes } from "../../markdown/escape";
import { hasMoreLinesThan, lineNumberAt, withLineFeeds } from "../../markdown/lines";
import { readProperties, textProperty, type Properties } from "../../markdown/properties";
import { hasKnownSeverity } from "../../tasks/finding";
import {
  reviewProperties,
  type Review,
  type Signal,
  type StatedVerdict,
  type WrittenFinding,
} from "../review";
import { citationsIn } from "./citations";
import { findingsIn } from "./findings";
import { bareWords, itemsOf, outlineOf, type Part } from "./outline";
import { signalIn, signalMarker } from "./signal";
import { statedVerdict } from "./verdict";
import { verdictAt } from "./verdict-words";

export const maxReviewLength = 8_000_000;
export const reviewTooLong = "It is longer than the 8 MB that a review may have. Split it.";

/** Lines and table cells together. */
export const maxReviewLines = 250_000;
const tooManyLines =
  "It has more than the 250,000 lines and table cells that a review may have. Split it.";

export type ReviewReading =
  | { kind: "review"; review: Review }
  | { kind: "other"; reason: string }
  | { kind: "broken"; reason: string };

const announces = /\b(?:review|audit|issues|findings|defects|vulnerabilit(?:y|ies))\b/i;
const noReview =
  'It does not read as a review. A review has a line such as "Verdict: PASS", or findings with a severity under a heading such as "Issues Found".';

/** Tells whether a note is a review at all, and reads it if so. One that a person has `named` as a review needs no heading that says so. Never throws. */
export function recognizeReview(text: string, named = false): ReviewReading {
  if (text.length > maxReviewLength) return { kind: "other", reason: reviewTooLong };
  if (hasMoreLinesThan(text, maxReviewLines)) return { kind: "other", reason: tooManyLines };
  if (!text.trim()) return { kind: "other", reason: "It is empty. Save the review again." };
  if (!named && !/verdict|gate:/i.test(text) && !announces.test(text))
    return { kind: "other", reason: noReview };
  const source = withLineFeeds(text);
  const properties = readProperties(source);
  // Where a review opens with a rule, its text up to the next one looks like the note's properties.
  const between = source.slice(0, Math.min(properties.bodyFrom, 2000)).replaceAll("\r", "");
  const isBody = /^issue:.*\n(?:.*\n){0,3}severity:|^#{2,4} .*\n *\n/im.test(between);
  const parts = outlineOf(source, isBody ? 0 : properties.bodyFrom);
  // A coloured heading or label would hide its finding.
  const coloured = parts
    .flatMap((part) => part.lines)
    .find((line) => line.kind === "prose" && line.text.slice(0, 30).search(colourCodes) >= 0);
  if (coloured) {
    const reason = `Line ${lineNumberAt(source, coloured.from)} holds a terminal's colour codes. Save the review without colours.`;
    return { kind: "other", reason };
  }
  let signal;
  try {
    signal = signalIn(source, parts);
  } catch (error) {
    return { kind: "broken", reason: (error as Error).message };
  }
  if (signal === "other role") {
    const reason = `Its ${signalMarker} comment is an author's or a fixer's report, with no PASS or FAIL. Name a review instead.`;
    return { kind: "other", reason };
  }
  const review = reviewFrom(source, properties, parts, signal);
  const announced = parts.some(({ title }) => announces.test(title));
  const rated = review.findings.some(({ finding }) => hasKnownSeverity(finding));
  const isTitled = /\b(?:review|audit)\b/i.test(parts[1]?.title ?? "");
  const looksLikeOne = named
    ? rated || isTitled || review.verdict !== undefined || review.unread.length > 0
    : rated && announced;
  // A task's note lists findings too, but they are its tracker's.
  const isTask = textProperty(properties, "annals_id") !== undefined;
  return !isTask &&
    ((review.verdict && review.verdict.isPlain !== false) ||
      review.origin === "sarif" ||
      looksLikeOne)
    ? { kind: "review", review }
    : { kind: "other", reason: noReview };
}

/** Throws, with the cause and the remedy, for anything but a readable review. */
export function readReview(text: string): Review {
  const reading = recognizeReview(text, true);
  if (reading.kind !== "review") throw new Error(reading.reason);
  return reading.review;
}

function reviewFrom(text: string, properties: Properties, parts: Part[], signal?: Signal): Review {
  const origin = textProperty(properties, reviewProperties.origin) === "sarif" ? "sarif" : "review";
  const {
    findings: inProse,
    setAside,
    unread,
  } = findingsIn(text, parts, signal !== undefined || origin === "sarif");
  const written = inProse.length === 0 && signal ? findingsOfSignal(text, signal) : inProse;
  const stated = /^\W{0,40}(?:iteration|round)\W+(\d{1,4})/im.exec(text.slice(0, 2000))?.[1];
  const round = Number(textProperty(properties, reviewProperties.round) ?? stated) || undefined;
  const inProperty = (name: string): StatedVerdict | undefined => {
    const span = properties.kind === "read" && properties.entries.get(name)?.valueSpan;
    return span ? verdictAt(text, span.from, span.to) : undefined;
  };
  const status = inProperty("status");
  const inText = statedVerdict(text, parts, inProse);
  const items = (title: RegExp): string[] =>
    parts.filter((part) => title.test(bareWords(part.title))).flatMap(itemsOf);
  return {
    origin,
    verdict:
      (inText?.isPlain ? inText : undefined) ??
      inProperty("verdict") ??
      (signal && {
        value: signal.verdict,
        word: signal.verdict,
        from: signal.from,
        to: signal.to,
      }) ??
      inText ??
      (status && { ...status, isPlain: false }),
    findings: written.map((one) => ({ ...one, finding: { ...one.finding, origin, round } })),
    setAside,
    unread,
    scanFault: textProperty(properties, reviewProperties.scanFault),
    signal,
    summary: items(/^tl;?dr\b/i),
    patterns: items(/\baccumulated patterns\b/i),
    round,
    plan: textProperty(properties, reviewProperties.plan),
    series: textProperty(properties, reviewProperties.series),
    planMarks: textProperty(properties, reviewProperties.planMarks),
    commit: textProperty(properties, reviewProperties.commit),
  };
}

function findingsOfSignal(text: string, { issues, from, to }: Signal): WrittenFinding[] {
  const head = { from, to: text.indexOf(signalMarker, from) + signalMarker.length };
  return issues.map((finding) => {
    const location = finding.location ?? "";
    const places = citationsIn(location, { from: 0, to: location.length }, true);
    const citations = places.map((place) => ({ ...place, ...head }));
    const place = { file: places[0]?.path, line: places[0]?.line };
    return {
      from,
      to,
      head,
      shape: "signal",
      fields: [],
      citations,
      finding: { ...finding, ...place },
    };
  });
}

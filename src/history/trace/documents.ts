import { isAudit } from "../../audits/audit";
import { isPlan } from "../../audits/plan/check";
import { readAudit } from "../../audits/read/read";
import { shortTitle } from "../../audits/write";
import { lineNumbersIn } from "../../markdown/lines";
import { vaultLinkTargets } from "../../markdown/links";
import { reflectionProperty } from "../../markdown/private-links";
import { readProperties } from "../../markdown/properties";
import { paragraphsOf } from "../../markdown/prose";
import { scanLines } from "../../markdown/scan";
import { recognizeReview } from "../../reviews/read/read-review";
import { reviewProperties } from "../../reviews/review";
import { summaryOf } from "../../tasks/finding";
import { addedLinksIn, linksProperty, type AddedLink } from "./added-links";
import { cluesIn, type Clues } from "./clues";
import { describeFinding, type Step } from "./steps";

/** A question, a work package or a review's finding. */
export interface Item extends Step {
  line: number;
  lastLine: number;
  clues: Clues;
}

/** An audit, a plan, a review, or a note of links that people added. */
export interface TraceDocument {
  path: string;
  slug?: string;
  /** A link to what it answers: a plan's audit, or a review's plan. */
  about?: string;
  items: Item[];
  /** Only a note of links has this. */
  added?: AddedLink[];
}

type Found = Omit<Item, "key" | "path" | "clues"> & { text: string };

/** As far as a file's name and properties tell. */
export function mayBeTraced(path: string, properties: Record<string, unknown> = {}): boolean {
  return (
    isAudit(path, properties) ||
    /plan|review/i.test(path) ||
    [linksProperty, "feature_slug", reviewProperties.origin].some((name) => name in properties)
  );
}

/** Undefined for any other note. */
export function readDocument(path: string, saved: string): TraceDocument | undefined {
  const text = saved.replace(/\r\n?/g, "\n");
  const read = readProperties(text);
  const entries = read.kind === "read" ? [...read.entries] : [];
  const properties = Object.fromEntries(entries.map(([name, { value }]) => [name, value]));
  if (!mayBeTraced(path, properties) || reflectionProperty in properties) return undefined;
  if (linksProperty in properties) return { path, items: [], added: addedLinksIn(text) };

  const documentOf = (found: Found[], about?: string): TraceDocument => {
    const uses = new Map<string, number>();
    const items = found.map(({ text: own, ...item }) => {
      uses.set(item.id, (uses.get(item.id) ?? 0) + 1);
      const key = JSON.stringify(["item", path, item.id, uses.get(item.id)]);
      return { ...item, key, path, clues: cluesIn(own) };
    });
    const slug = typeof properties.feature_slug === "string" ? properties.feature_slug : undefined;
    return { path, slug, about, items };
  };
  if (isAudit(path, properties)) return documentOf(questionsIn(text));
  const packages = packagesIn(text);
  const reading =
    !isPlan(text) && (reviewProperties.origin in properties || /review/i.test(path))
      ? recognizeReview(text)
      : undefined;
  if (reading?.kind !== "review") {
    const [source] = vaultLinkTargets(/^\*\*Source\b.*/m.exec(text)?.[0] ?? "");
    return packages.length > 0 ? documentOf(packages, source) : undefined;
  }
  const lineAt = lineNumbersIn(text);
  const findings = reading.review.findings.map(({ finding, from, to }): Found => {
    const [line, lastLine] = [lineAt(from), lineAt(to)];
    const told = { title: summaryOf(finding), detail: describeFinding(finding) };
    return {
      stage: "finding",
      id: finding.id,
      ...told,
      line,
      lastLine,
      text: text.slice(from, to),
    };
  });
  return documentOf(findings, reading.review.plan);
}

/** A step shows only how a text begins. */
function openingOf(markdown: string): string[] {
  return paragraphsOf(markdown.slice(0, 2000));
}

function questionsIn(text: string): Found[] {
  return readAudit(text).questions.map((question) => {
    const { id, title, line, verdict, answered, reason, from, to } = question;
    const own = text.slice(from, to);
    const [why] = openingOf(reason);
    return {
      stage: "question",
      id,
      title: shortTitle(openingOf(title).join(" ")),
      detail: [verdict ?? (answered ? "answered" : "unanswered"), why].filter(Boolean).join(": "),
      line,
      lastLine: line + own.split("\n").length - 1,
      text: own,
    };
  });
}

/** A work package is a heading that begins with its name, and all below that heading. */
function packagesIn(text: string): Found[] {
  const packages: Found[] = [];
  let open: { found: Found; level: number } | undefined;
  for (const [at, line] of [...scanLines(text)].entries()) {
    const { level, title } = line;
    const [, id, rest = ""] = /^[\s*]*(WP[- ]?\d+)\b[\s*:.—–-]*(.*)/i.exec(title) ?? [];
    if (id) {
      const told = { id: id.replace(" ", ""), title: openingOf(rest)[0] ?? id, detail: "" };
      open = { level, found: { stage: "package", ...told, line: at + 1, lastLine: 0, text: "" } };
      packages.push(open.found);
    } else if (level > 0 && level <= (open?.level ?? 0)) open = undefined;
    if (!open) continue;
    open.found.text += `${line.text}\n`;
    open.found.lastLine = at + 1;
  }
  return packages;
}

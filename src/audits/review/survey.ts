import { estimateTokens } from "../../llm/model";
import { withoutMacLineEnds } from "../../markdown/lines";
import { digestOf } from "../digest";
import { maxFileSize, type Codebase, type Skipped } from "./codebase";
import { readSendable } from "./sendable";

/** A file, or as much of a long one as fits a request. */
export interface Part {
  path: string;
  /** With its name and line numbers, as it is sent. */
  text: string;
  digest: string;
  tokens: number;
}

/** What a review would send, worked out before anything is. */
export interface Survey {
  requests: Part[][];
  /** The start of the README, sent with every request so that drift from it can be seen. */
  readme: string;
  /** An estimate for all the requests. */
  tokens: number;
  lineCounts: Map<string, number>;
  /** Files that an earlier run has read, and that have not changed since. */
  alreadyRead: number;
  skipped: Skipped[];
}

export interface Limits {
  /** Tokens to send in one run. */
  budget: number;
  /** Tokens of code in one request. */
  requestSize: number;
}

export const defaultLimits: Limits = { budget: 200_000, requestSize: 12_000 };
export const overBudget = "over the budget";

const promptTokens = 400;
const generated =
  /(?:^|\/)(?:package-lock\.json|pnpm-lock\.yaml|go\.sum|questions\.md|[^/]*\.(?:lock|map|min\.\w+|svg|snap))$/i;
const secondary =
  /(?:^|\/)(?:\.|(?:tests?|__tests__|spec|fixtures|examples?|vendor)\/|licen[sc]e)|\.(?:test|spec)\./i;

/** Code comes before tests and dot files, so that a small budget goes where it matters. */
export async function surveyCodebase(
  codebase: Codebase,
  read: ReadonlySet<string>,
  limits: Limits,
): Promise<Survey> {
  const { files, skipped } = await codebase.list();
  const survey: Survey = {
    requests: [],
    readme: "",
    tokens: 0,
    lineCounts: new Map(),
    alreadyRead: 0,
    skipped: [...skipped],
  };
  const rank = (path: string): number =>
    /^readme(?:\.\w+)?$/i.test(path) ? 0 : secondary.test(path) ? 2 : 1;
  let room = 0;
  const isSpent = (): boolean => survey.skipped.at(-1)?.reason === overBudget;
  for (const { path, size } of [...files].sort((a, b) => rank(a.path) - rank(b.path))) {
    const unfit = isSpent() ? overBudget : unfitness(path, size);
    const file = unfit ? { reason: unfit } : await readSendable(codebase, path);
    if ("reason" in file) {
      survey.skipped.push({ path, reason: file.reason });
      continue;
    }
    const lines = withoutMacLineEnds(file.text)
      .replace(/\r?\n$/, "")
      .split(/\r?\n/);
    if (lines.some((line) => line.length > limits.requestSize)) {
      survey.skipped.push({ path, reason: "has a line too long to send" });
      continue;
    }
    survey.lineCounts.set(path, lines.length);
    if (rank(path) === 0)
      survey.readme ||= partsOf(path, lines, limits.requestSize / 10)[0]?.text ?? "";
    const parts = partsOf(path, lines, limits.requestSize).filter(
      ({ digest }) => !read.has(digest),
    );
    if (parts.length === 0) survey.alreadyRead++;
    for (const part of parts) {
      const opens = part.tokens > room;
      const cost = part.tokens + (opens ? promptTokens + estimateTokens(survey.readme) : 0);
      if (survey.tokens + cost > limits.budget) {
        survey.skipped.push({ path, reason: overBudget });
        break;
      }
      if (opens) survey.requests.push([]);
      survey.requests.at(-1)?.push(part);
      room = (opens ? limits.requestSize : room) - part.tokens;
      survey.tokens += cost;
    }
  }
  return survey;
}

function unfitness(path: string, size: number): string | undefined {
  if (generated.test(path)) return "generated";
  return size > maxFileSize ? "larger than 500 KB" : undefined;
}

function partsOf(path: string, lines: readonly string[], size: number): Part[] {
  const groups: string[][] = [];
  let room = 0;
  lines.forEach((line, at) => {
    const numbered = `${at + 1}| ${line}`;
    const tokens = estimateTokens(numbered) + 1;
    if (tokens > room) groups.push([`=== ${path}`]);
    groups.at(-1)?.push(numbered);
    room = (tokens > room ? size : room) - tokens;
  });
  return groups.map((group) => {
    const text = group.join("\n");
    return { path, text, digest: digestOf(text), tokens: estimateTokens(text) };
  });
}

/** Undefined for a request too small to split. Of one part's halves, the last has its digest. */
export function halvesOf(parts: Part[]): Part[][] | undefined {
  const split = <T>(items: T[]): T[][] => [
    items.slice(0, items.length >> 1),
    items.slice(items.length >> 1),
  ];
  const [only] = parts;
  if (!only || parts.length > 1) return split(parts);
  const [head = "", ...lines] = only.text.split("\n");
  if (only.tokens < promptTokens || lines.length < 2) return undefined;
  return split(lines).map((some, at) => {
    const text = [head, ...some].join("\n");
    return [{ ...only, text, tokens: estimateTokens(text), digest: at === 0 ? "" : only.digest }];
  });
}

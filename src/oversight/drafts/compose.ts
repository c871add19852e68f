import { reportBlocks } from "../../history/report/blocks";
import { tallyOf, type Contents } from "../../history/report/contents";
import { ModelError, shrinking, type Model } from "../../llm/model";
import { oneLine, unescaped } from "../../markdown/escape";
import { clip, count, listOf } from "../../wording/phrases";
import type { Evidence } from "../evidence/evidence";
import { briefOf, summaryBriefOf, wholeTextOf, type Brief } from "./brief";
import { unsupportedClaims, type Claim } from "./check";

export interface Composed {
  text: string;
  model: string;
  /** What a reader should know before trusting it. */
  remarks: string[];
}

export interface ComposeOptions {
  /** How much the model can take in, its reply included. */
  contextTokens?: number;
  signal?: AbortSignal;
}

export const defaultContextTokens = 8192;
const smallestBriefTokens = 600;
const longestDraft = 4000;

/** What a model is asked to write about. */
interface Material {
  subject: "tree" | "report";
  brief: (tokens: number) => Brief;
  /** All of it, uncut, and the ids of its tasks. */
  whole: string;
  ids: string[];
  remarks?: string[];
}

/** One paragraph from the model, checked against the facts. It writes nothing. */
export function composeDraft(
  evidence: Evidence,
  model: Model,
  options?: ComposeOptions,
): Promise<Composed> {
  const gone = evidence.incomplete.length;
  return compose(
    {
      subject: "tree",
      brief: (tokens) => briefOf(evidence, tokens),
      whole: wholeTextOf(evidence),
      ids: evidence.tree.map(({ facts }) => facts.id),
      remarks:
        gone > 0 ? [`The model did not see ${count(gone, "note")} that could not be read.`] : [],
    },
    model,
    options,
  );
}

export function composeSummary(
  contents: Contents,
  model: Model,
  options?: ComposeOptions,
): Promise<Composed> {
  const blocks = reportBlocks(contents, (_task, label) => label);
  const shown = blocks.flatMap((block) =>
    typeof block === "string" ? block.split("\n") : block.title,
  );
  const folded = blocks.flatMap((block, at) => {
    const heading = blocks
      .slice(0, at)
      .filter((one) => typeof one === "string")
      .filter((one) => one.startsWith("## "))
      .at(-1);
    return typeof block === "string" ? [] : [`${heading ?? ""}: ${block.title}`, ...block.lines];
  });
  const lines = [tallyOf(contents), ...shown, ...folded].map(unescaped);
  const days = contents.roots.map(({ note }) => note.facts.completedAt?.slice(0, 10));
  const [whole, ids] = [[...lines, ...days].join("\n"), contents.roots.map(({ note }) => note.id)];
  return compose(
    { subject: "report", brief: (tokens) => summaryBriefOf(lines, tokens), whole, ids },
    model,
    options,
  );
}

async function compose(
  { subject, brief, whole, ids, remarks = [] }: Material,
  model: Model,
  { contextTokens = defaultContextTokens, signal }: ComposeOptions = {},
): Promise<Composed> {
  const tokens = contextTokens * 0.75;
  const { result, advice } = await shrinking(smallestBriefTokens / tokens, async (share) => {
    const { messages, remark } = brief(tokens * share);
    return { text: paragraphOf(await model.ask(messages, { signal })), remark };
  });
  const doubts = doubtsOf(unsupportedClaims(result.text, whole, ids), subject);
  const all = [result.remark, advice, ...remarks, ...doubts];
  return {
    text: result.text,
    model: model.name,
    remarks: all.filter((said) => said !== undefined),
  };
}

/** Models add headings and fences, whatever they are told. */
function paragraphOf(reply: string): string {
  const prose = reply.replace(/^(?:```\w*|#{1,6} .{0,80})\s*$/gm, "");
  const text = clip(oneLine(prose), longestDraft);
  if (/[\p{L}\p{N}]/u.test(text)) return text;
  throw new ModelError("unreadable", "The model's reply held no paragraph. Try another model.");
}

function doubtsOf(claims: Claim[], subject: string): string[] {
  return [...new Set(claims.map(({ kind }) => kind))].map((kind) => {
    const quoted = claims.flatMap((claim) =>
      claim.kind === kind ? `“${clip(claim.text, 80)}”` : [],
    );
    return `The ${subject} does not contain the ${kind}${quoted.length > 1 ? "s" : ""} ${listOf(quoted, 8)}.`;
  });
}

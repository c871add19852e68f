import { ModelError, type Model } from "../../llm/model";
import { oneLine } from "../../markdown/escape";
import { clip, count, listOf } from "../../wording/phrases";
import type { Evidence } from "../evidence/evidence";
import { briefOf, wholeTextOf } from "./brief";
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

/** One paragraph from the model, checked against the facts. It writes nothing. */
export async function composeDraft(
  evidence: Evidence,
  model: Model,
  { contextTokens = defaultContextTokens, signal }: ComposeOptions = {},
): Promise<Composed> {
  for (let tokens = contextTokens * 0.75; ; tokens /= 2) {
    const { messages, remark } = briefOf(evidence, tokens);
    try {
      const text = paragraphOf(await model.ask(messages, { signal }));
      const gone = evidence.incomplete.length;
      const remarks = [
        remark,
        gone > 0 && `The model did not see ${count(gone, "note")} that could not be read.`,
        ...doubtsOf(unsupportedClaims(text, wholeTextOf(evidence))),
      ];
      return { text, model: model.name, remarks: remarks.flatMap((said) => (said ? [said] : [])) };
    } catch (error) {
      // A request that was refused as too long costs nothing.
      const isTooLong = error instanceof ModelError && error.failure === "too-long";
      if (!isTooLong || tokens / 2 < smallestBriefTokens) throw error;
    }
  }
}

/** Models add headings and fences, whatever they are told. */
function paragraphOf(reply: string): string {
  const prose = reply.replace(/^(?:```\w*|#{1,6} .{0,80})\s*$/gm, "");
  const text = clip(oneLine(prose), longestDraft);
  if (/[\p{L}\p{N}]/u.test(text)) return text;
  throw new ModelError("unreadable", "The model's reply held no paragraph. Try another model.");
}

function doubtsOf(claims: Claim[]): string[] {
  return [...new Set(claims.map(({ kind }) => kind))].map((kind) => {
    const quoted = claims.flatMap((claim) =>
      claim.kind === kind ? `“${clip(claim.text, 80)}”` : [],
    );
    return `The tree does not contain the ${kind}${quoted.length > 1 ? "s" : ""} ${listOf(quoted, 8)}.`;
  });
}

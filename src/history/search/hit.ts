import { oneLine } from "../../markdown/escape";
import type { DocumentKind, SearchDocument } from "./documents";
import { snippetOf, type Snippet } from "./snippet";
import { queryTerms, termOf } from "./terms";

const parts = ["narrative", "findings", "text"] as const;

export interface SearchHit {
  id: string;
  /** `knowledge` comes from a source's own search, and has no note. */
  kind: DocumentKind | "knowledge";
  title: string;
  path?: string;
  /** Of an audit's question, counted from 1. */
  line?: number;
  /** Where in the note the snippet comes from. */
  part: (typeof parts)[number];
  snippet: Snippet;
}

/** Quotes the part that shows the most of the terms. */
export function hitFor(
  document: SearchDocument,
  terms: ReadonlySet<string>,
  snippetLength: number,
): SearchHit {
  const [best] = parts
    .map((part) => ({ part, snippet: snippetOf(document[part] ?? "", terms, snippetLength) }))
    .filter(({ part, snippet }) => (part === "findings" ? snippet.matches[0] : snippet.text))
    .sort((a, b) => termsShown(b.snippet) - termsShown(a.snippet));
  const { id, kind, title, path, line } = document;
  return { id, kind, title, path, line, part: "text", snippet: { text: "", matches: [] }, ...best };
}

function termsShown({ text, matches }: Snippet): number {
  return new Set(matches.map(({ from, to }) => termOf(text.slice(from, to)))).size;
}

/** An entry from a source's own knowledge search, to show or to ask with beside the vault's hits. */
export function knowledgeHit(
  entry: { id: string; title: string; text: string },
  query: string,
  snippetLength = 160,
): SearchHit {
  const snippet = snippetOf(oneLine(entry.text), new Set(queryTerms(query)), snippetLength);
  return { id: entry.id, kind: "knowledge", title: oneLine(entry.title), part: "text", snippet };
}

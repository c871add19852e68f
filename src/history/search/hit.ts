import { oneLine } from "../../markdown/escape";
import type { DocumentKind, SearchDocument } from "./documents";
import { snippetOf, type Snippet } from "./snippet";
import { queryTerms } from "./terms";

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

/** `fieldsByTerm` says where each matching term stands. The part with the most of them is quoted. */
export function hitFor(
  document: SearchDocument,
  fieldsByTerm: Record<string, string[]>,
  snippetLength: number,
): SearchHit {
  const termsIn = (part: string): number =>
    Object.values(fieldsByTerm).filter((fields) => fields.includes(part)).length;
  const hasText = parts.filter((part) => document[part] && (part !== "findings" || termsIn(part)));
  const [part = "text"] = hasText.sort((a, b) => termsIn(b) - termsIn(a));
  const terms = new Set(Object.keys(fieldsByTerm));
  const { id, kind, title, path, line } = document;
  const snippet = snippetOf(document[part] ?? "", terms, snippetLength);
  return { id, kind, title, path, line, part, snippet };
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

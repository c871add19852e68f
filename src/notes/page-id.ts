import { readProperties } from "../markdown/properties";

/** A page's identity, so that it is found wherever it has been moved. */
export const pageProperty = "annals_page";

/** Undefined for a file that is no page. Damaged properties do not make a page lose its identity. */
export function pageIdIn(text: string): string | undefined {
  if (!text.includes(pageProperty)) return undefined;
  const properties = readProperties(text);
  if (properties.kind === "none") return undefined;
  const line = /^annals_page:.*/m.exec(text)?.[0] ?? "";
  const readable = properties.kind === "read" ? properties : readProperties(`---\n${line}\n---\n`);
  const value = readable.kind === "read" ? readable.entries.get(pageProperty)?.value : undefined;
  return typeof value === "string" ? value : undefined;
}

import * as z from "zod/mini";
import { readProperties } from "../markdown/properties";

/** A page's identity, so that it is found wherever it has been moved. */
export const pageProperty = "annals_page";

/** A report has a property of its own, since release 0.1.0 empties every page that it does not know. */
export const reportProperty = "annals_report";
export const reportProjectProperty = "annals_report_project";

export const reportKeySchema = z.object({ id: z.string(), project: z.optional(z.string()) });

export type ReportKey = z.infer<typeof reportKeySchema>;

/** Undefined for a file that is no page. */
export function pageIdIn(text: string): string | undefined {
  return identityIn(text, pageProperty);
}

export function reportKeyIn(text: string): ReportKey | undefined {
  const id = identityIn(text, reportProperty);
  return id === undefined ? undefined : { id, project: identityIn(text, reportProjectProperty) };
}

/** Damaged properties do not make a page lose its identity. */
function identityIn(text: string, name: string): string | undefined {
  if (!text.includes(name)) return undefined;
  const properties = readProperties(text);
  if (properties.kind === "none") return undefined;
  const line = new RegExp(`^${name}:.*`, "m").exec(text)?.[0] ?? "";
  const readable = properties.kind === "read" ? properties : readProperties(`---\n${line}\n---\n`);
  const value = readable.kind === "read" ? readable.entries.get(name)?.value : undefined;
  return typeof value === "string" ? value : undefined;
}

import * as z from "zod/mini";
import { lineNumberAt } from "../../markdown/lines";
import { parseJson } from "../../values/json";
import { jsonExcess } from "../../values/json-limits";
import { checked, converted } from "../../values/schemas";
import type { Signal } from "../review";
import type { Part } from "./outline";

export const signalMarker = "jkz:verdict-json";
const opening = new RegExp(`^\\s*<!--\\s*${signalMarker}`);
const otherRoles = z.object({ verdict: z.enum(["COMPLETE", "BLOCKED", "FIXED", "PARTIAL"]) });
const id = converted(z.union([z.string(), z.number()]), String);
const words = z.nullish(z.string());
/** An entry is an id, an id with words after it, or an object. */
const dismissal = z.union([
  converted(id, (text) => {
    const [lead = "", first = ""] = /^\s*([^\s:]*)[\s:]*/.exec(text) ?? [];
    return { id: first, evidence: text.slice(lead.length) || undefined };
  }),
  converted(z.object({ id, evidence: words, reason: words }), (entry) => ({
    id: entry.id,
    evidence: entry.evidence ?? entry.reason ?? undefined,
  })),
]);
const signalSchema = z.object({
  verdict: z.pipe(z.string().check(z.toUpperCase()), z.enum(["PASS", "FAIL"])),
  issues: z.nullish(
    z.array(
      z.object({ id, severity: z.string(), summary: words, location: words, fix_hint: words }),
    ),
  ),
  must_fix: z.nullish(z.array(id)),
  false_positives: z.catch(z.nullish(z.array(z.unknown())), undefined),
});

/** The last signal outside a fence. Authors and fixers use the same marker for their own reports. */
export function signalIn(text: string, parts: Part[]): Signal | "other role" | undefined {
  const line = parts
    .flatMap((part) => part.lines)
    .filter(({ kind, unclosed, text }) => (kind === "comment" || unclosed) && opening.test(text))
    .at(-1);
  if (!line) return undefined;
  const broken = (cause: string): Error =>
    new Error(
      `The ${signalMarker} comment at line ${lineNumberAt(text, line.from)} ${cause}. Repair it or remove it.`,
    );
  const start = text.indexOf(signalMarker, line.from) + signalMarker.length;
  const end = text.indexOf("-->", start);
  if (end < 0) throw broken('has no closing "-->"');
  const written = text.slice(start, end);
  const excess = jsonExcess(written);
  if (excess) throw broken(`has ${excess}`);
  const json = parseJson(written);
  if (json === undefined) throw broken("is not valid JSON");
  if (otherRoles.safeParse(json).success) return "other role";
  const { data, error } = checked(signalSchema, json);
  if (!data)
    throw broken(`has a missing or wrong "${error.issues[0]?.path.join(".") || "verdict"}"`);
  const issues = (data.issues ?? []).map((issue) => ({
    id: issue.id,
    severity: issue.severity,
    status: "open",
    origin: "review",
    title: issue.summary ?? undefined,
    location: issue.location ?? undefined,
    fix: issue.fix_hint ?? undefined,
  }));
  return {
    from: line.from,
    to: end + 3,
    verdict: data.verdict,
    issues,
    mustFix: data.must_fix ?? [],
    falsePositives: (data.false_positives ?? []).map(
      (entry) => dismissal.safeParse(entry).data ?? { id: "" },
    ),
  };
}

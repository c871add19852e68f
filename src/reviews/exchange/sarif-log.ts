import * as z from "zod";

const level = z.enum(["error", "warning", "note", "none"]);
const text = z.string().nullish();
const number = z.number().nullish();
const strings = z.record(z.string(), z.object({ text })).nullish();
const artifactLocation = z.object({ uri: text, uriBaseId: text, index: number });
const message = z.object({
  text,
  markdown: text,
  id: text,
  arguments: z.array(z.string()).nullish(),
});

const rule = z.object({
  id: text,
  defaultConfiguration: z.object({ level: level.nullish() }).nullish(),
  messageStrings: strings,
  shortDescription: z.object({ text }).nullish(),
});
const component = z.object({
  name: z.string(),
  rules: z.array(rule).nullish(),
  globalMessageStrings: strings,
});
const physicalLocation = z.object({
  artifactLocation: artifactLocation.nullish(),
  region: z
    .object({ startLine: number, endLine: number, snippet: z.object({ text }).nullish() })
    .nullish(),
});

const result = z.object({
  ruleId: text,
  ruleIndex: number,
  rule: z
    .object({ id: text, index: number, toolComponent: z.object({ index: number }).nullish() })
    .nullish(),
  kind: text,
  level: level.nullish(),
  baselineState: text,
  message,
  locations: z.array(z.object({ physicalLocation: physicalLocation.nullish() })).nullish(),
  relatedLocations: z.array(z.object({ message: message.nullish() })).nullish(),
  fixes: z.array(z.object({ description: message.nullish() })).nullish(),
  suppressions: z.array(z.object({ status: text, justification: text })).nullish(),
  partialFingerprints: z.record(z.string(), z.string()).nullish(),
});

const run = z.object({
  tool: z.object({ driver: component, extensions: z.array(component).nullish() }),
  artifacts: z.array(z.object({ location: artifactLocation.nullish() })).nullish(),
  originalUriBaseIds: z.record(z.string(), artifactLocation).nullish(),
  versionControlProvenance: z.array(z.object({ revisionId: text })).nullish(),
  // A run without results is one that failed, which must not read as a clean one.
  results: z.array(result),
});

/** The part of SARIF 2.1.0 that we read. */
export const sarifLog = z.object({ version: z.literal("2.1.0"), runs: z.array(run) });

export type SarifRun = z.infer<typeof run>;
export type SarifResult = z.infer<typeof result>;
export type SarifRule = z.infer<typeof rule>;

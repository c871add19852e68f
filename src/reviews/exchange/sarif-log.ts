import * as z from "zod/mini";

const level = z.enum(["error", "warning", "note", "none"]);
const text = z.nullish(z.string());
const number = z.nullish(z.number());
const strings = z.nullish(z.record(z.string(), z.object({ text })));
const artifactLocation = z.object({ uri: text, uriBaseId: text, index: number });
const message = z.object({
  text,
  markdown: text,
  id: text,
  arguments: z.nullish(z.array(z.string())),
});

/** A tool may put anything there. */
const word = z.catch(z.optional(z.union([z.string(), z.number()])), undefined);
const properties = z.catch(
  z.optional(z.object({ severity: word, status: word, "security-severity": word })),
  undefined,
);
const notifications = z.nullish(z.array(z.object({ level: text, message: z.nullish(message) })));

const rule = z.object({
  properties,
  id: text,
  defaultConfiguration: z.nullish(z.object({ level: z.nullish(level) })),
  messageStrings: strings,
  shortDescription: z.nullish(z.object({ text })),
});
const component = z.object({
  name: z.string(),
  rules: z.nullish(z.array(rule)),
  globalMessageStrings: strings,
});
const physicalLocation = z.object({
  artifactLocation: z.nullish(artifactLocation),
  region: z.nullish(
    z.object({ startLine: number, endLine: number, snippet: z.nullish(z.object({ text })) }),
  ),
});

const result = z.object({
  ruleId: text,
  ruleIndex: number,
  rule: z.nullish(
    z.object({ id: text, index: number, toolComponent: z.nullish(z.object({ index: number })) }),
  ),
  kind: text,
  level: z.nullish(level),
  baselineState: text,
  properties,
  message,
  locations: z.nullish(z.array(z.object({ physicalLocation: z.nullish(physicalLocation) }))),
  relatedLocations: z.nullish(z.array(z.object({ message: z.nullish(message) }))),
  fixes: z.nullish(z.array(z.object({ description: z.nullish(message) }))),
  suppressions: z.nullish(z.array(z.object({ status: text, justification: text }))),
  partialFingerprints: z.nullish(z.record(z.string(), z.string())),
});

const run = z.object({
  tool: z.object({ driver: component, extensions: z.nullish(z.array(component)) }),
  artifacts: z.nullish(z.array(z.object({ location: z.nullish(artifactLocation) }))),
  originalUriBaseIds: z.nullish(z.record(z.string(), artifactLocation)),
  versionControlProvenance: z.nullish(z.array(z.object({ revisionId: text }))),
  invocations: z.nullish(
    z.array(
      z.object({
        executionSuccessful: z.nullish(z.boolean()),
        toolExecutionNotifications: notifications,
        toolConfigurationNotifications: notifications,
      }),
    ),
  ),
  // A run without results is one that failed, which must not read as a clean one.
  results: z.array(result),
});

/** The part of SARIF 2.1.0 that we read. */
export const sarifLog = z.object({ version: z.literal("2.1.0"), runs: z.array(run) });

export type SarifRun = z.infer<typeof run>;
export type SarifResult = z.infer<typeof result>;
export type SarifRule = z.infer<typeof rule>;

export const toolName = "Task Annals";

import { setProperties, type PropertyValue } from "../markdown/properties";
import { progressOf, type Audit } from "./audit";

export function propertyOf({ properties }: Pick<Audit, "properties">, name: string): unknown {
  return properties.kind === "read" ? properties.entries.get(name)?.value : undefined;
}

/** The audit's own slug, or one such as `001-billing` from a file's or a folder's name. */
export function slugOf(audit: Pick<Audit, "properties">, name: string): string {
  const own = propertyOf(audit, "feature_slug");
  if (typeof own === "string" && own) return own;
  const words =
    name
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu)
      ?.join("-") ?? "audit";
  return /^\d{3}-./.test(words) ? words : `001-${words}`;
}

/** Adds the required properties that are missing, and sets the counts. */
export function withAuditProperties(
  audit: Audit,
  name: string,
  more: Record<string, PropertyValue> = {},
): string {
  const { total, answered } = progressOf(audit.questions);
  const wanted: Record<string, PropertyValue> = {
    feature_slug: slugOf(audit, name),
    question_count: total,
    answered_count: answered,
    ...(propertyOf(audit, "audit_mode") ? {} : { audit_mode: "review" }),
    ...more,
  };
  const changes = Object.entries(wanted).filter(([key, value]) => propertyOf(audit, key) !== value);
  return setProperties(audit.text, changes, audit.properties);
}

import matter from "gray-matter";
import { parseYaml, valueOf, YamlFault } from "./yaml";

export type FrontMatter =
  | { kind: "none" }
  | { kind: "broken"; reason: string }
  | { kind: "read"; properties: unknown; body: string };

/**
 * Splits and reads another tool's file. As in those tools, any line that begins with "---" ends
 * the properties. Notes that we edit need `readProperties`.
 */
export function readFrontMatter(text: string, read = yamlAsText): FrontMatter {
  // gray-matter takes a word behind the dashes for a language, and an unclosed block for the file.
  const end = /^\uFEFF?---[ \t]*\r?\n/.test(text) ? text.indexOf("\n---") : -1;
  if (end < 0) return { kind: "none" };
  // It also takes quadratic time over a run of blank lines, so it sees none that is long.
  const head = text
    .slice(0, end)
    .replace(/\s{200,}/g, (run) => run.replace(/^[^]*[\n\r\u2028\u2029]/, "\n\n"));
  try {
    // Wrapped, or a property named "excerpt_separator" would be taken for an option. gray-matter
    // leaves half of the last Windows line end.
    const yaml = (source: string): object => ({ properties: read(source.replace(/\r$/, "")) });
    const { data, content } = matter(head + text.slice(end), { engines: { yaml } });
    return { kind: "read", properties: data.properties ?? null, body: content };
  } catch (error) {
    if (error instanceof YamlFault) return { kind: "broken", reason: error.message };
    throw error;
  }
}

/** Every value is text, so that `4.10` is not `4.1`. Throws a `YamlFault`. */
export function yamlAsText(source: string): unknown {
  const document = parseYaml(source, "failsafe");
  const withNulls = (_key: unknown, value: unknown): unknown =>
    value === "null" || value === "~" ? null : value;
  return document.contents && valueOf(document.contents, document, withNulls);
}

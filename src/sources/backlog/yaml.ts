import { parseDocument } from "yaml";

/**
 * YAML with every value as text, so that `4.10` is not `4.1`. Takes what Backlog.md's users type
 * and YAML forbids: a bare `@name`, or a colon in a title. Undefined when it still cannot be read.
 */
export function readLooseYaml(source: string): unknown {
  return parsed(source) ?? parsed(source.replace(/^( *- +|\w+: +)(\S.*)$/gm, withQuotes));
}

function parsed(source: string): unknown {
  const document = parseDocument(source, { schema: "failsafe" });
  if (document.errors.length > 0) return undefined;
  try {
    return document.toJS({
      reviver: (_key, value) => (value === "null" || value === "~" ? null : value),
    });
  } catch {
    return undefined;
  }
}

function withQuotes(line: string, lead: string, value: string): string {
  if (/^\[.*\]$/.test(value.trimEnd()))
    return lead + value.replace(/([[,] *)(@[^,\]"]*)/g, '$1"$2"');
  const needsQuotes = /^[@`[]/.test(value) || /^[^"'{].*: /.test(value);
  return needsQuotes ? lead + JSON.stringify(value.trimEnd()) : line;
}

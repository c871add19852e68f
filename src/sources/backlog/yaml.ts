import { parseYaml, valueOf, YamlFault } from "../../markdown/yaml";

/**
 * YAML with every value as text, so that `4.10` is not `4.1`. Takes what Backlog.md's users type
 * and YAML forbids: a bare `@name`, a colon in a title, or a pasted no-break space after a name.
 */
export function readLooseYaml(typed: string): { value: unknown } | { fault: string } {
  const source = typed.replace(/^(\w+:)\u00A0/gm, "$1 ");
  const strict = parsed(source);
  if ("value" in strict) return strict;
  const quoted = source.replace(/^( *- +|\w+: +)(\S.*)$/gm, withQuotes);
  return quoted === source ? strict : parsed(quoted);
}

function parsed(source: string): { value: unknown } | { fault: string } {
  try {
    const document = parseYaml(source, "failsafe");
    const { contents } = document;
    return { value: contents && valueOf(contents, document, withNulls) };
  } catch (error) {
    if (error instanceof YamlFault) return { fault: error.message };
    throw error;
  }
}

function withNulls(_key: unknown, value: unknown): unknown {
  return value === "null" || value === "~" ? null : value;
}

function withQuotes(line: string, lead: string, value: string): string {
  if (/^\[.*\]$/.test(value.trimEnd()))
    return lead + value.replace(/([[,] *)(@[^,\]"]*)/g, '$1"$2"');
  const needsQuotes = /^[@`[]/.test(value) || /^[^"'{].*: /.test(value);
  return needsQuotes ? lead + JSON.stringify(value.trimEnd()) : line;
}

import { yamlAsText } from "../../markdown/front-matter";

/**
 * Takes what Backlog.md's users type and YAML forbids: a bare `@name`, a colon in a title, or a
 * pasted no-break space after a name. Throws a `YamlFault`.
 */
export function readLooseYaml(typed: string): unknown {
  const source = typed.replace(/^(\w+:)\u00A0/gm, "$1 ");
  try {
    return yamlAsText(source);
  } catch (fault) {
    const quoted = source.replace(/^( *- +|\w+: +)(\S.*)$/gm, withQuotes);
    if (quoted === source) throw fault;
    return yamlAsText(quoted);
  }
}

function withQuotes(line: string, lead: string, value: string): string {
  if (/^\[.*\]$/.test(value.trimEnd()))
    return lead + value.replace(/([[,] *)(@[^,\]"]*)/g, '$1"$2"');
  const needsQuotes = /^[@`[]/.test(value) || /^[^"'{].*: /.test(value);
  return needsQuotes ? lead + JSON.stringify(value.trimEnd()) : line;
}

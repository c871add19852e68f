import {
  Composer,
  CST,
  isAlias,
  isCollection,
  isNode,
  isPair,
  isScalar,
  Lexer,
  Parser,
  type Document,
  type Node,
} from "yaml";

/** The library recurses, and an overflow in it can end the process where nothing can catch it. */
export const maxYamlDepth = 50;
export const maxYamlAliases = 100;
/** Names, values and the marks between them. An alias counts as all that it stands for. */
export const maxYamlParts = 50_000;

const tooManyParts = "they have more than 50,000 names, values and marks";

/** The lexer's own, which stand for no text. */
const signals: string[] = [CST.DOCUMENT, CST.SCALAR];

type Reviver = (key: unknown, value: unknown) => unknown;

/** Why some properties cannot be read, as a clause. */
export class YamlFault extends Error {}

/**
 * Every reader of YAML comes through here. The document is within the limits, and its aliases are
 * safe to resolve. Throws a `YamlFault`.
 */
export function parseYaml(source: string, schema: "core" | "failsafe" = "core"): Document.Parsed {
  // The library's own check for repeated names takes quadratic time.
  const composer = new Composer({ schema, uniqueKeys: false, logLevel: "error" });
  const [document, second] = composer.compose(tokensOf(source), true, source.length);
  if (!document || second) throw new YamlFault('a line among them begins with "---" or "..."');
  const problem = document.errors[0]?.message;
  if (problem) throw new YamlFault(problem.replace(/^./, (first) => first.toLowerCase()));
  sizeOf(document.contents, new Map());
  return document;
}

/** The plain value of a part of a document that `parseYaml` gave. Throws a `YamlFault`. */
export function valueOf(node: Node, document: Document, reviver?: Reviver): unknown {
  try {
    return node.toJS(document, { maxAliasCount: -1, reviver });
  } catch {
    throw new YamlFault("a value does not fit its tag");
  }
}

/** Stops at the first token that is misplaced or past a limit, before any of the tree is built. */
function* tokensOf(source: string): Generator<CST.Token> {
  const parser = new Parser();
  let [parts, aliases, previous] = [0, 0, ""];
  for (const lexeme of new Lexer().lex(source)) {
    if (!signals.includes(lexeme) && lexeme.trim() && ++parts > maxYamlParts)
      throw new YamlFault(tooManyParts);
    if (lexeme.startsWith("*") && previous !== CST.SCALAR && ++aliases > maxYamlAliases)
      throw new YamlFault(`they use more than ${maxYamlAliases} aliases`);
    previous = lexeme;
    for (const token of parser.next(lexeme)) {
      yield token;
      if (token.type === "error") return;
    }
    if (parser.stack.length > maxYamlDepth && depthOf(parser.stack) > maxYamlDepth)
      throw new YamlFault(`they are nested more than ${maxYamlDepth} levels deep`);
  }
  yield* parser.end();
}

function depthOf(stack: readonly CST.Token[]): number {
  return stack.filter((token) => CST.isCollection(token)).length;
}

/** Counts names and values with each alias written out, and refuses a name that stands twice. */
function sizeOf(node: unknown, anchors: Map<string, number>): number {
  if (isPair(node)) return sizeOf(node.key, anchors) + sizeOf(node.value, anchors);
  if (isAlias(node)) {
    const size = anchors.get(node.source);
    if (size === undefined)
      throw new YamlFault("they use an alias that is missing or stands inside itself");
    return size;
  }
  if (!isNode(node)) return 0;
  if (node.anchor) anchors.delete(node.anchor);
  const names = new Set<unknown>();
  let size = 1;
  for (const item of isCollection(node) ? node.items : []) {
    if (isPair(item) && isScalar(item.key)) {
      if (names.has(item.key.value))
        throw new YamlFault(`the name "${String(item.key.value).slice(0, 60)}" stands twice`);
      names.add(item.key.value);
    }
    size += sizeOf(item, anchors);
    if (size > maxYamlParts) throw new YamlFault(`with their aliases written out, ${tooManyParts}`);
  }
  if (node.anchor) anchors.set(node.anchor, size);
  return size;
}

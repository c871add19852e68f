/**
 * By subject and name, all that a program may meet there or must give, such as `string | null`.
 * A later release keeps every name, and may add names. It may not add a word to a name's list.
 */
export type Surface = Record<string, Record<string, string>>;

const separator = " | ";
export const anyOf = (words: Iterable<string>) => [...new Set(words)].sort().join(separator);

/** For a name that only has to exist. */
export const offered = (names: Iterable<string>) =>
  Object.fromEntries([...names].sort().map((name) => [name, "offered"]));

/** What would fail a program that was written against `promised`. */
export function brokenPromises(promised: Surface, present: Surface) {
  return Object.entries(promised).flatMap(([subject, names]) => {
    if (!present[subject]) return [`${subject} is gone`];
    return Object.entries(names).flatMap(([name, was]) => {
      const is = present[subject][name];
      if (is === undefined) return [`${subject}: ${name} is gone`];
      const holds = wordsOf(is).every((word) => wordsOf(was).some((old) => covers(old, word)));
      return holds ? [] : [`${subject}: ${name} was "${was}" and is "${is}"`];
    });
  });
}

const wordsOf = (list: string) => list.split(separator).filter(Boolean);

/** A limit on input may loosen. */
function covers(old: string, word: string) {
  const [was, is] = [old, word].map((text) => /^at (least|most) (.+)$/.exec(text));
  if (!was || was[1] !== is?.[1]) return old === word;
  return was[1] === "least" ? Number(is[2]) <= Number(was[2]) : Number(is[2]) >= Number(was[2]);
}

/** Programs branch on the values of these keys, so each value is a name too. */
const branchedOn = /\.(?:state|outcome|kind|verdict|recorded|matched|part|code|severity)$/;

/** The types at each path in a value, such as `.roots[].id: string`. */
export function shapeOf(value: unknown) {
  const types = new Map<string, string[]>();
  const visit = (part: unknown, path: string) => {
    if (part === undefined) return;
    const type = part === null ? "null" : Array.isArray(part) ? "list" : typeof part;
    types.set(path || ".", [...(types.get(path || ".") ?? []), type]);
    if (type === "string" && branchedOn.test(path)) types.set(`${path} ${part}`, ["offered"]);
    if (Array.isArray(part)) for (const item of part) visit(item, `${path}[]`);
    else if (type === "object")
      for (const [key, item] of Object.entries(part)) visit(item, `${path}.${key}`);
  };
  visit(value, "");
  return Object.fromEntries([...types.keys()].sort().map((path) => [path, anyOf(types.get(path))]));
}

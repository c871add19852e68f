import { GFM, parser } from "@lezer/markdown";

const markdown = parser.configure(GFM);

/** The text with its code blanked out, by a parser that the product's escaping does not use. */
export function withoutCode(text: string) {
  let prose = "";
  markdown.parse(text).iterate({
    enter({ name, from, to }) {
      if (!/^(?:FencedCode|CodeBlock|InlineCode)$/.test(name)) return true;
      prose += text.slice(prose.length, from) + "x".repeat(to - from);
      return false;
    },
  });
  return prose + text.slice(prose.length);
}

export function wikilinksIn(text: string) {
  const prose = withoutCode(text).replace(/\\[^]/g, "xx");
  return [...prose.matchAll(/\[\[([^\]|]*)(?:\|([^\]]*))?\]\]/g)].map(([, target, label]) => ({
    target: target!,
    label,
  }));
}

/** By Obsidian's rules: case and Unicode form do not count, and an exact path beats a path's tail. */
export function resolverFor(paths: Iterable<string>) {
  const fold = (path: string) => path.normalize("NFC").toLowerCase();
  const byPath = new Map([...paths].map((path) => [fold(path), path]));
  return (target: string) => {
    const wanted = fold(`${target.split("#")[0]}.md`);
    return byPath.get(wanted) ?? [...byPath].find(([path]) => path.endsWith(`/${wanted}`))?.[1];
  };
}

export function brokenLinks(files: ReadonlyMap<string, string>) {
  const resolve = resolverFor(files.keys());
  return [...files].flatMap(([path, text]) =>
    wikilinksIn(text).flatMap(({ target }) => (resolve(target) ? [] : [`${path} → ${target}`])),
  );
}

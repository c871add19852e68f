// The app skims all of main.js before it starts. The engine skims many small functions faster than
// one large scope, and a string faster than a regular expression, whose syntax it checks at once.
import { writeFileSync } from "node:fs";
import { basename } from "node:path";
import { parse } from "acorn";

const bundleOf = (chunks) => `"use strict";
const chunks = {
${chunks.join(",\n")}
};
const loaded = {};
const patterns = [];
const loadChunk = (name) => name in chunks ? (loaded[name] ??= chunks[name]()) : require(name);
const regExp = (site, source, flags) => (patterns[site] ??= new RegExp(source, flags));
module.exports = { __esModule: true, ...loadChunk("./main.js") };
`;

/** An esbuild plugin. Each chunk becomes a function, which is compiled and run at its first import. */
export const oneFile = (outfile) => ({
  name: "one-file",
  setup(build) {
    const inChunks = { format: "esm", splitting: true, chunkNames: "[hash]", outdir: "." };
    Object.assign(build.initialOptions, inChunks, { write: false });
    build.onEnd(({ errors, outputFiles }) => {
      if (errors.length > 0) return;
      let sites = 0;
      const chunks = outputFiles.map(
        ({ path, text }) => `"./${basename(path)}"(){${asFunctionBody(text, () => sites++)}}`,
      );
      writeFileSync(outfile, bundleOf(chunks));
    });
  },
});

export function asFunctionBody(chunk, nextSite) {
  const [imports, exports, edits] = [[], [], []];
  const rewritten = (node, parent) => {
    switch (node.type) {
      case "ImportDeclaration":
        imports.push(importOf(node));
        return "";
      case "ExportNamedDeclaration":
        exports.push(...node.specifiers.map((one) => `${one.exported.name}:${one.local.name}`));
        return "";
      case "ImportExpression":
        return ` Promise.resolve(${node.source.raw}).then(loadChunk)`;
      default: {
        if (!node.regex || !mayBeShared(node, parent)) return undefined;
        const { pattern, flags } = node.regex;
        const given = flags ? [pattern, flags] : [pattern];
        return ` regExp(${nextSite()},${JSON.stringify(given).slice(1, -1)})`;
      }
    }
  };
  const visit = (node, parent) => {
    const text = rewritten(node, parent);
    if (text !== undefined) edits.push({ ...node, text });
    else for (const child of Object.values(node).flat()) if (child?.type) visit(child, node);
  };
  const program = parse(chunk, { ecmaVersion: "latest", sourceType: "module" });
  refuseLateExports(program);
  visit(program);
  edits.sort((a, b) => a.start - b.start);
  const pieces = edits.map(({ start, text }, at) => chunk.slice(edits[at - 1]?.end, start) + text);
  const rest = chunk.slice(edits.at(-1)?.end).trimEnd();
  return `${imports.join("")}${pieces.join("")}${rest};return{${exports}}`;
}

/** A chunk hands over the values of its exports once, so each must have its value by then. */
function refuseLateExports({ body }) {
  const unset = body.flatMap(({ declarations = [] }) => declarations.filter(({ init }) => !init));
  const exported = body.flatMap(({ specifiers = [] }) => specifiers.filter((one) => one.exported));
  if (exported.some(({ local }) => unset.some(({ id }) => id.name === local.name)))
    throw new Error("An export is set late. Does CommonJS code require or inject an ES module?");
}

function importOf({ specifiers, source }) {
  const names = specifiers.map(({ imported, local }) => {
    if (!imported) throw new Error(`Import from ${source.raw} by name, as in "import { a } from".`);
    return `${imported.name}:${local.name}`;
  });
  return `${names.length > 0 ? `var{${names}}=` : ""}loadChunk(${source.raw});`;
}

/** With `g` or `y` a regular expression keeps its place, unless a string's method uses it up. */
function mayBeShared({ regex: { flags } }, { callee }) {
  const isUsedUp = /^(?:replace|match)(?:All)?$/.test(callee?.property?.name);
  return !flags.includes("y") && (isUsedUp || !flags.includes("g"));
}

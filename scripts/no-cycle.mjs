// An ESLint rule. It asks the compiler, which already knows each file's imports, where
// import/no-cycle parses every file again and takes as long as all other rules together.
import { relative } from "node:path";
import ts from "typescript";

const isForTypes = ({ parent }) =>
  ts.isLiteralTypeNode(parent) || parent.isTypeOnly || parent.importClause?.isTypeOnly;

const graphs = new WeakMap();

/** For each of our files, the files that it loads, also with import(). */
function graphOf(program) {
  const checker = program.getTypeChecker();
  const importsOf = (file) =>
    file.imports
      .filter((name) => name.text.startsWith(".") && !isForTypes(name))
      .map((name) => ({ name, target: checker.getSymbolAtLocation(name)?.valueDeclaration }));
  const ours = () => program.getRootFileNames().map((path) => program.getSourceFile(path));
  if (!graphs.has(program)) graphs.set(program, new Map(ours().map((f) => [f, importsOf(f)])));
  return graphs.get(program);
}

export const noCycle = {
  create: (context) => ({
    Program(node) {
      const { program, esTreeNodeToTSNodeMap, tsNodeToESTreeNodeMap } =
        context.sourceCode.parserServices;
      const [graph, start] = [graphOf(program), esTreeNodeToTSNodeMap.get(node)];
      const seen = new Set();
      const wayBack = (file) => {
        if (file === start) return [file];
        if (seen.has(file)) return undefined;
        seen.add(file);
        for (const { target } of graph.get(file) ?? []) {
          const rest = wayBack(target);
          if (rest) return [file, ...rest];
        }
      };
      for (const { name, target } of graph.get(start)) {
        const way = wayBack(target)?.map(({ fileName }) => relative(context.cwd, fileName));
        if (!way) continue;
        const message = `This import leads back here: ${way.join(" → ")}.`;
        context.report({ node: tsNodeToESTreeNodeMap.get(name), message });
      }
    },
  }),
};

import { readFileSync } from "node:fs";
import ts from "typescript";
import { expect, test } from "vitest";

const json = (path: string) => JSON.parse(readFileSync(path, "utf8"));
const manifest = json("manifest.json");
const byVersion = (a: string, b: string) => a.localeCompare(b, "en", { numeric: true });

/** The declarations that a name stands for: what it reads, calls, overrides or fills in. */
function declarationsOf(node: ts.Node, checker: ts.TypeChecker): ts.Node[] {
  if (ts.isCallExpression(node) || ts.isNewExpression(node)) {
    return [checker.getResolvedSignature(node)?.declaration ?? []].flat();
  }
  if (ts.isObjectLiteralExpression(node)) {
    const wanted = checker.getContextualType(node);
    const given = checker.getTypeAtLocation(node);
    const kinds = wanted?.isUnion() ? wanted.types : wanted ? [wanted] : [];
    // Of a union's members, only those count that agree with the literal's `type`.
    const tag = given.getProperty("type");
    const agrees = (kind: ts.Type) => {
      const theirs = kind.getProperty("type");
      if (!tag || !theirs) return !tag === !theirs;
      const [ours, allowed] = [tag, theirs].map((one) => checker.getTypeOfSymbol(one));
      return checker.isTypeAssignableTo(ours, allowed);
    };
    return kinds
      .filter(agrees)
      .flatMap((kind) => given.getProperties().map(({ name }) => kind.getProperty(name)))
      .flatMap((property) => property?.declarations ?? []);
  }
  if (!ts.isIdentifier(node)) return [];
  const { parent } = node;
  const propertyOf = (owner: ts.Node) =>
    checker.getTypeAtLocation(owner).getProperty(node.text)?.declarations ?? [];
  if (ts.isBindingElement(parent)) return propertyOf(parent.parent);
  if (ts.isClassElement(parent) && ts.isClassLike(parent.parent)) {
    return (parent.parent.heritageClauses ?? []).flatMap(({ types }) => types.flatMap(propertyOf));
  }
  // A call is counted above, by the one overload that it uses.
  const isCalled = ts.isCallExpression(parent.parent) && parent.parent.expression === parent;
  if (isCalled && ts.isPropertyAccessExpression(parent) && parent.name === node) return [];
  const symbol = checker.getSymbolAtLocation(node);
  const isAlias = symbol && symbol.flags & ts.SymbolFlags.Alias;
  return (isAlias ? checker.getAliasedSymbol(symbol) : symbol)?.declarations ?? [];
}

/** By the name of each part of the app's API that the plugin uses, the version that brought it. */
function versionsNeeded(): Map<string, string> {
  const { options } = ts.convertCompilerOptionsFromJson(json("tsconfig.json").compilerOptions, ".");
  const program = ts.createProgram(["src/main.ts"], options);
  const checker = program.getTypeChecker();
  const needed = new Map<string, string>();
  const note = (declaration: any) => {
    const since = ts.getJSDocTags(declaration).find(({ tagName }) => tagName.text === "since");
    const name = [declaration.parent.name?.text, declaration.name?.text].filter(Boolean).join(".");
    const version = /\d+\.\d+\.\d+/.exec(String(since?.comment))?.[0];
    if (version && byVersion(version, needed.get(name) ?? "") > 0) needed.set(name, version);
  };
  const visit = (node: ts.Node) => {
    for (const declaration of declarationsOf(node, checker)) {
      if (declaration.getSourceFile().fileName.endsWith("/obsidian.d.ts")) note(declaration);
    }
    node.forEachChild(visit);
  };
  for (const file of program.getSourceFiles()) {
    const isPlugins = /(^|\/)src\/(obsidian\/|main\.ts)/.test(file.fileName);
    if (isPlugins && !file.isDeclarationFile) visit(file);
  }
  return needed;
}

test("minAppVersion is the version that brought the newest API that the plugin uses", () => {
  const needed = versionsNeeded();
  const newest = [...needed.values()].sort(byVersion).at(-1);
  const causes = [...needed].flatMap(([name, version]) => (version === newest ? name : []));
  expect(manifest.minAppVersion, `Needed for ${causes.join(", ")}`).toBe(newest);
  expect(json("versions.json")[manifest.version]).toBe(newest);
  // One use of each kind, so that a kind that goes uncounted shows.
  expect([...needed.keys()]).toEqual(
    expect.arrayContaining([
      "Workspace.ensureSideLeaf",
      "App.secretStorage",
      "Plugin.onUserEnable",
      "SettingDefinitionGroup.heading",
      "SecretComponent",
    ]),
  );
});

test("the manifest meets the directory's requirements", () => {
  expect(manifest.id).toMatch(/^[a-z]+(-[a-z]+)*$/);
  expect(`${manifest.id} ${manifest.name}`).not.toMatch(/obsidian|plugin/i);
  expect(manifest.version).toMatch(/^\d+\.\d+\.\d+$/);
  expect(manifest.description).toMatch(/^[A-Z][\w ,.'-]{0,248}\.$/);
  expect(manifest.description).not.toMatch(/obsidian|plugin/i);
});

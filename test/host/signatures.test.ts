import { resolve } from "node:path";
import ts from "typescript";
import { expect, test } from "vitest";

const folder = resolve("test/host/app");
const { config } = ts.readConfigFile(`${folder}/tsconfig.json`, ts.sys.readFile);
const { options, fileNames } = ts.parseJsonConfigFileContent(config, ts.sys, folder);

/** Strays from the API once in each way, so that a check that has gone blind shows. */
const stray = {
  path: `${folder}/stray.ts`.replaceAll("\\", "/"),
  text: `
    export class Events { trigger(name: any) {} }
    export class Vault {
      configDir = 1;
      getName = () => "";
      read() { return ""; }
      static recurseChildren(root?: never) {}
    }
    export class Notice { constructor(message: string) {} hide() { return this; } }
    export function normalizePath(path: string, more: string) { return path; }`,
};
const files = ts.createCompilerHost(options);
files.readFile = (path) => (path === stray.path ? stray.text : ts.sys.readFile(path));
const typings = resolve("node_modules/obsidian/obsidian.d.ts");
const program = ts.createProgram([...fileNames, stray.path, typings], options, files);
const checker = program.getTypeChecker();

function exportsOf(path: string) {
  const module = checker.getSymbolAtLocation(program.getSourceFile(path));
  return module ? checker.getExportsOfModule(module) : [];
}
const documented = new Map(exportsOf(typings).map((symbol) => [symbol.name, symbol]));

// The host has only part of each class, so no class of it is assignable to its namesake. Types are
// compared as they are spelled instead, which also keeps `any` from passing for everything.
const spelled = (type: ts.Type) =>
  checker
    .typeToString(type, undefined, ts.TypeFormatFlags.NoTruncation)
    .replace(/(?<=[(,] ?(?:\.\.\.)?)\w+(?=\??:)/g, "_")
    .replace(/\bany\b/g, "unknown");

const partsOf = (signature: ts.Signature) => ({
  takes: signature.parameters.map((_, n) => spelled(signature.getTypeParameterAtPosition(n))),
  gives: spelled(signature.getReturnType()).replace(/<unknown>$/, "<T>"),
});

/** One overload must fit. As in any implementation, the last parameters may go unnamed. */
function compareCalls(name: string, ours: readonly ts.Signature[], theirs: typeof ours) {
  const [own, wanted] = [ours.map(partsOf), theirs.map(partsOf)];
  const fits = own.every(({ takes, gives }) =>
    wanted.some((one) => one.gives === gives && takes.every((type, n) => type === one.takes[n])),
  );
  const show = (all: typeof own) =>
    all.map(({ takes, gives }) => `(${takes.join(", ")}): ${gives}`);
  return fits ? [] : [`${name} is ${show(own).join(" or ")}, not ${show(wanted).join(" or ")}`];
}

function compare(name: string, ours: ts.Symbol, theirs: ts.Symbol): string[] {
  const [own, wanted] = [ours, theirs].map((symbol) => checker.getTypeOfSymbol(symbol));
  if (!(theirs.flags & (ts.SymbolFlags.Method | ts.SymbolFlags.Function))) {
    const [is, should] = [spelled(own), spelled(wanted)];
    return is === should ? [] : [`${name} is ${is}, not ${should}`];
  }
  // An arrow function in a field would work without its object, and hide a subclass's method.
  const isField = theirs.flags & ts.SymbolFlags.Method && !(ours.flags & ts.SymbolFlags.Method);
  const callsOf = (type: ts.Type) => type.getNonNullableType().getCallSignatures();
  return [
    ...(isField ? [`${name} is a field, not a method`] : []),
    ...compareCalls(name, callsOf(own), callsOf(wanted)),
  ];
}

function ancestorsOf(type: ts.Type): string[] {
  const [base] = checker.getDeclaredTypeOfSymbol(type.symbol).getBaseTypes() ?? [];
  return base ? [base.symbol.name, ...ancestorsOf(base)] : [];
}

function differencesIn(paths: string[]) {
  const symbols = paths.flatMap(exportsOf).filter(({ flags }) => flags & ts.SymbolFlags.Value);
  const shared = symbols.filter(({ name }) => documented.has(name));
  const isShared = (name: string) =>
    documented.get(name)?.valueDeclaration && shared.some((symbol) => symbol.name === name);
  return shared.flatMap((ours) => {
    const { name } = ours;
    const theirs = documented.get(name);
    const membersOf = (own: ts.Type, wanted: ts.Type) =>
      own.getProperties().flatMap((member) => {
        const counterpart = wanted.getProperty(member.name);
        const owner = (member.valueDeclaration?.parent as ts.ClassDeclaration)?.name?.text;
        const isDone = member.name === "prototype" || (owner !== name && isShared(owner));
        return counterpart && !isDone ? compare(`${name}.${member.name}`, member, counterpart) : [];
      });
    const values = [ours, theirs].map((symbol) => checker.getTypeOfSymbol(symbol));
    if (!(ours.flags & ts.SymbolFlags.Class)) {
      const isPlain = values[0].symbol?.flags & ts.SymbolFlags.ObjectLiteral;
      return isPlain ? membersOf(values[0], values[1]) : compare(name, ours, theirs);
    }
    const types = [ours, theirs].map((symbol) => checker.getDeclaredTypeOfSymbol(symbol));
    const [line, wantedLine] = types.map((type) => ancestorsOf(type).filter(isShared).join());
    // A class with no public constructor of its own is the app's to make.
    const [made, wantedMade] = values.map((type) => type.getConstructSignatures());
    const isMadeByPlugins = wantedMade.some(
      ({ declaration: made }) =>
        made?.parent === theirs.valueDeclaration &&
        !(ts.getCombinedModifierFlags(made) & ts.ModifierFlags.Private),
    );
    return [
      ...(line === wantedLine ? [] : [`${name} extends [${line}], not [${wantedLine}]`]),
      ...(isMadeByPlugins ? compareCalls(`new ${name}`, made, wantedMade) : []),
      ...membersOf(types[0], types[1]),
      ...membersOf(values[0], values[1]),
    ];
  });
}

test("the host compiles", () => {
  const problems = fileNames.flatMap((path) =>
    program.getSemanticDiagnostics(program.getSourceFile(path)),
  );
  expect(ts.formatDiagnostics(problems, files)).toBe("");
});

test("the host serves only what obsidian.d.ts documents, with the same signatures", () => {
  const served = exportsOf(`${folder}/api.ts`).map(({ name }) => name);
  expect(served).toContain("Vault");
  expect(served.filter((name) => !documented.has(name))).toEqual([]);
  expect([...new Set(differencesIn(fileNames))]).toEqual([]);
});

test("a class or a function that strays from the API is noticed", () => {
  expect(differencesIn([stray.path]).sort()).toEqual([
    "Events.trigger is (unknown): void, not (string, unknown): void",
    "Notice.hide is (): Notice, not (): void",
    "Vault extends [], not [Events]",
    "Vault.configDir is number, not string",
    "Vault.getName is a field, not a method",
    "Vault.read is (): string, not (TFile): Promise<string>",
    "Vault.recurseChildren is (undefined): void, not (TFolder, (_: TAbstractFile) => unknown): void",
    "new Notice is (string): Notice, not (string | DocumentFragment, number | undefined): Notice",
    "normalizePath is (string, string): string, not (string): string",
  ]);
});

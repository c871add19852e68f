import js from "@eslint/js";
import { defineConfig, globalIgnores } from "eslint/config";
import importPlugin from "eslint-plugin-import";
import obsidianmd from "eslint-plugin-obsidianmd";
import regexp from "eslint-plugin-regexp";
import globals from "globals";
import tseslint from "typescript-eslint";
import { noCycle } from "./scripts/no-cycle.mjs";

/** These import nothing of ours, and any folder may import them. */
const ground = ["values", "wording", "pacing"];
const base = [
  "markdown",
  "tasks",
  "llm",
  "git",
  "sources",
  "notes",
  "vault",
  "sync",
  "audits",
  "reviews",
];
const core = [...base, "history", "oversight", "app"];

/** Which other folders each folder under src/ may import. docs/architecture.md explains it. */
const mayImport = {
  markdown: [],
  tasks: [],
  llm: [],
  git: ["tasks", "markdown"],
  sources: ["git", "tasks", "markdown"],
  notes: ["tasks", "markdown"],
  vault: ["notes", "tasks", "markdown", "audits", "reviews"],
  sync: ["git", "vault", "sources", "notes", "tasks", "markdown"],
  audits: ["markdown", "tasks", "llm", "reviews"],
  reviews: ["markdown", "tasks", "llm"],
  history: base,
  oversight: [...base, "history"],
  app: [...base, "history", "oversight"],
  node: core,
  obsidian: [...core, "node"],
  cli: [...core, "node"],
};

const zones = [
  ...ground.map((folder) => ({
    target: `src/${folder}`,
    from: "src",
    except: [folder],
    message: `src/${folder} may import nothing of ours.`,
  })),
  ...Object.entries(mayImport).map(([folder, allowed]) => ({
    target: `src/${folder}`,
    from: "src",
    except: [folder, ...allowed, ...ground],
    message: `src/${folder} may import ${[...allowed, ...ground].join(", ")}.`,
  })),
  { target: "src/main.ts", from: "src", except: ["obsidian"] },
];

const appPackages = {
  regex: "^(obsidian|dexie|@codemirror/.*)$",
  message: "Only src/obsidian and src/main.ts may use the app's packages.",
};
const nodeModules = { regex: "^node:", message: "Only src/node and src/cli may use Node." };
const eagerNode = {
  regex: "^(\\.\\./)+node/",
  allowTypeImports: true,
  message: "Phones have no Node: load src/node with import(), on desktop alone.",
};
const forbid = (...patterns) => ({
  "@typescript-eslint/no-restricted-imports": ["error", { patterns }],
});

/** Test helpers that act and wait for the answer, where polling would repeat the act. */
const waitsForItsAnswer = "[argument.callee.name=/^(answerTo|command|mcp|terminal)$/]";

export default defineConfig(
  globalIgnores(["test/promises/stored", "main.js", "dist", "demo-vault", "test-results"]),
  {
    files: ["**/*.{ts,mjs}"],
    extends: [js.configs.recommended, tseslint.configs.recommended],
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
  },
  {
    // All that can go into main.js.
    files: ["src/**/*.ts"],
    ignores: ["src/cli/**"],
    extends: [obsidianmd.configs.recommended],
  },
  {
    files: ["src/**/*.ts"],
    extends: [tseslint.configs.strictTypeChecked],
    // Under a name of our own, as the Obsidian preset has claimed the usual one.
    plugins: {
      layers: importPlugin,
      annals: { rules: { "no-cycle": noCycle } },
    },
    languageOptions: { parserOptions: { project: true } },
    settings: {
      "import/resolver": { node: { extensions: [".ts"] } },
    },
    rules: {
      ...forbid(appPackages, nodeModules),
      "no-restricted-syntax": [
        "error",
        {
          selector: 'ImportDeclaration[source.value="zod"], ImportSpecifier[imported.name="z"]',
          message: 'Write `import * as z from "zod/mini"`: other forms make main.js far larger.',
        },
        {
          selector: 'MemberExpression[object.name="z"][property.name="core"]',
          message: "`z.core` brings every locale of zod into main.js.",
        },
        {
          selector: String.raw`Literal[raw=/\(\?<[=!]/], TemplateElement[value.raw=/\(\?<[=!]/]`,
          message: "A lookbehind keeps the plugin from loading on iOS before 16.4.",
        },
      ],
      "layers/no-restricted-paths": ["error", { zones }],
      // In main.js an importer would not see a later assignment.
      "layers/no-mutable-exports": "error",
      "annals/no-cycle": "error",
      "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }],
      "@typescript-eslint/no-confusing-void-expression": ["error", { ignoreArrowShorthand: true }],
      "@typescript-eslint/restrict-template-expressions": ["error", { allowNumber: true }],
      "@typescript-eslint/switch-exhaustiveness-check": [
        "error",
        { considerDefaultExhaustiveForUnions: true },
      ],
    },
  },
  { files: ["src/obsidian/**/*.ts", "src/main.ts"], rules: forbid(nodeModules, eagerNode) },
  {
    // `eagerNode` keeps this folder from phones. The command runs it too, and has no `window`.
    files: ["src/node/**/*.ts"],
    rules: { "obsidianmd/no-nodejs-modules": "off", "obsidianmd/prefer-window-timers": "off" },
  },
  {
    // These look at vaults that the app has not opened, where `Vault#configDir` cannot be asked.
    files: ["src/node/{config-folder,git-code}.ts"],
    rules: { "obsidianmd/hardcoded-config-path": "off" },
  },
  { files: ["src/node/**/*.ts", "src/cli/**/*.ts"], rules: forbid(appPackages) },
  {
    // These read whole files that others wrote. bench/parsers.bench.ts finds what the rules cannot.
    files: [
      "src/audits/**/*.ts",
      "src/markdown/{cells,fences,lines,links,properties,sections,words,yaml}.ts",
      "src/reviews/{read,exchange}/*.ts",
      "src/notes/adoption/*.ts",
      "src/history/trace/*.ts",
      "src/sources/{backlog,beads,json,taskmaster}/*.ts",
    ],
    plugins: { regexp },
    rules: {
      "regexp/no-super-linear-backtracking": "error",
      "regexp/no-super-linear-move": ["error", { ignorePartial: false }],
    },
  },
  { files: ["test/**/*.ts"], rules: { "@typescript-eslint/no-explicit-any": "off" } },
  {
    files: ["test/obsidian/**/*.ts", "test/host/*.test.ts"],
    // These have no page.
    ignores: ["test/obsidian/ports/**"],
    rules: {
      "no-restricted-syntax": [
        "error",
        {
          selector: `CallExpression[callee.name="expect"] AwaitExpression:not(${waitsForItsAnswer})`,
          message: "The page may not have got there yet. Write `await expect.poll(() => …)`.",
        },
      ],
    },
  },
);

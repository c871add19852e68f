import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import esbuild from "esbuild";
import { notices } from "./scripts/notices.mjs";
import { oneFile } from "./scripts/one-file.mjs";
import { sizes } from "./scripts/sizes.mjs";

const watch = process.argv.includes("--watch");

/** Obsidian loads one style sheet; each feature keeps its own part beside its code. */
function writeStyles() {
  const parts = readdirSync("src", { recursive: true })
    .filter((file) => file.endsWith(".css"))
    .sort()
    .map((file) => readFileSync(join("src", file), "utf8"));
  const banner = '/* Built from the style sheets under src/obsidian by "npm run build". */\n';
  writeFileSync("styles.css", [banner, ...parts].join("\n"));
}

/** zod keeps its settings in globals, which all plugins that bring it would share. */
const privateZod = {
  name: "private-zod",
  setup: (build) =>
    build.onLoad({ filter: /zod.v4.core.(core|registries)\.js$/ }, ({ path }) => ({
      contents: `const globalThis = {};\n${readFileSync(path, "utf8")}`,
    })),
};

/** One use of `core.util` in zod's `catch` would keep every function of that module. */
const leanZod = {
  name: "lean-zod",
  setup: (build) =>
    build.onLoad({ filter: /zod.v4.mini.schemas\.js$/ }, ({ path }) => ({
      contents: readFileSync(path, "utf8").replaceAll("core.util.", "util."),
    })),
};

/** gray-matter's own engines would bring `eval` and a second YAML parser. We pass it ours. */
const noEngines = {
  name: "no-engines",
  setup: (build) =>
    build.onLoad({ filter: /gray-matter.lib.engines\.js$/ }, () => ({
      contents: "module.exports = {};",
    })),
};

/** gray-matter copies its input into a Buffer that we never read, and phones have no Buffer. */
const noBuffer = {
  name: "no-buffer",
  setup: (build) =>
    build.onLoad({ filter: /gray-matter.lib.utils\.js$/ }, ({ path }) => ({
      contents: `const Buffer = { from: (value) => value };\n${readFileSync(path, "utf8")}`,
    })),
};

/** In one scope, where a source map holds. */
const forDebugging = {
  outfile: "main.js",
  sourcemap: "inline",
  banner: { js: '"use strict";' },
  // The app cannot import() a Node module, but it can require() one.
  supported: { "dynamic-import": false },
};

const plugin = {
  entryPoints: ["src/main.ts"],
  platform: "browser",
  target: "es2022",
  ...(watch ? forDebugging : { minify: true }),
  // Under tsconfig.json, each of some 600 lazy modules would say "use strict" for itself.
  tsconfigRaw: { compilerOptions: { verbatimModuleSyntax: true } },
  // The notices at the end of the file credit every package.
  legalComments: "none",
  external: [
    "obsidian",
    "node:*",
    "@codemirror/*",
    "@lezer/common",
    "@lezer/highlight",
    "@lezer/lr",
  ],
  alias: {
    // Dexie's main entry throws when another plugin has loaded another version.
    dexie: "./node_modules/dexie/dist/modern/dexie.mjs",
  },
  // With these, Dexie would listen for other tabs' writes even after the plugin is unloaded.
  define: { addEventListener: "undefined", BroadcastChannel: "undefined" },
  plugins: [
    { name: "styles", setup: (build) => build.onEnd(writeStyles) },
    privateZod,
    leanZod,
    noEngines,
    noBuffer,
    ...(watch ? [] : [oneFile("main.js")]),
    notices("main.js"),
    ...(process.argv.includes("--sizes") ? [sizes] : []),
  ],
};

const command = {
  entryPoints: ["src/cli/main.ts"],
  outfile: "dist/annals.cjs",
  platform: "node",
  target: "node20.19",
  banner: { js: "#!/usr/bin/env node" },
  plugins: [noEngines, notices("dist/annals.cjs")],
};

for (const target of [plugin, command]) {
  const options = { bundle: true, format: "cjs", logLevel: "warning", ...target };
  if (watch) await (await esbuild.context(options)).watch();
  else await esbuild.build(options);
}

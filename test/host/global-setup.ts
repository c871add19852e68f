import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import type { TestProject } from "vitest/node";
import { findBrowser } from "./find-browser";

export default async function setup(project: TestProject) {
  const { outputFiles } = await build({
    entryPoints: [join(import.meta.dirname, "app/boot.ts")],
    bundle: true,
    write: false,
    target: "es2022",
  });
  const theme = join(import.meta.dirname, "theme");
  const sheets = readdirSync(theme).map((name) => readFileSync(join(theme, name), "utf8"));
  project.provide("host", {
    browser: findBrowser(),
    script: outputFiles[0].text,
    theme: sheets.join("\n"),
  });
}

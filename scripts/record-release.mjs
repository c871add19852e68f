// Keeps what this version stores and offers in test/promises/stored/<version>, for later ones to honour.
import { spawnSync } from "node:child_process";
import { cpSync, existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

const { version } = JSON.parse(readFileSync("manifest.json", "utf8"));
const folder = `test/promises/stored/${version}`;
if (existsSync(folder) && !process.argv.includes("--replace")) {
  console.error(
    `${folder} exists, and a release's record never changes. Bump the version first, or add "--replace" if ${version} is not released yet.`,
  );
  process.exit(2);
}

const draft = mkdtempSync(join(tmpdir(), "annals-record-"));
const env = { ...process.env, RECORD_INTO: draft };
const succeeds = (...args) =>
  spawnSync(process.execPath, args, { stdio: "inherit", env }).status === 0;
const config = "test/promises/record/vitest.config.mjs";
if (
  succeeds("esbuild.config.mjs") &&
  succeeds("node_modules/vitest/vitest.mjs", "run", "--config", config)
) {
  rmSync(folder, { recursive: true, force: true });
  cpSync(draft, folder, { recursive: true });
  console.log(`Recorded ${folder}. Run the tests, read the folder, and commit it.`);
} else {
  console.error("Nothing was recorded.");
  process.exitCode = 1;
}
rmSync(draft, { recursive: true });

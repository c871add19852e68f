// Installs the locked dependencies unless they are already in place, so that
// "npm test" and "npm run demo" work on a fresh clone.
import { execSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";

const readJson = (path) => JSON.parse(readFileSync(path, "utf8"));

function isInstalled([folder, { version, optional }]) {
  const manifest = `${folder}/package.json`;
  return !folder || optional || (existsSync(manifest) && readJson(manifest).version === version);
}

if (!Object.entries(readJson("package-lock.json").packages).every(isInstalled)) {
  execSync("npm ci --include=dev", { stdio: "inherit" });
}

// Installs the locked dependencies unless they are already in place, so that
// "npm test", "npm run demo" and an install from git work on a fresh clone.
import { execSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";

const readJson = (path) => JSON.parse(readFileSync(path, "utf8"));

function isInstalled([folder, { version, optional }]) {
  const manifest = `${folder}/package.json`;
  return !folder || optional || (existsSync(manifest) && readJson(manifest).version === version);
}

if (!Object.entries(readJson("package-lock.json").packages).every(isInstalled)) {
  // An outer "npm install --global" or "npm pack --dry-run" hands its flags down, and with
  // scripts on, "prepare" would come back here.
  const flags = "--include=dev --ignore-scripts --global=false --location=project --dry-run=false";
  execSync(`npm ci ${flags}`, { stdio: ["ignore", process.stderr, process.stderr] });
}

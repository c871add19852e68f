import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";

const programs = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"];

function installedBrowser() {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const onPath = (name: string) => folders.map((folder) => join(folder, name));
  return [
    // It draws no window around each page, and so needs little more than half the time.
    ...onPath("chromium-headless-shell"),
    chromium.executablePath(),
    ...programs.flatMap(onPath),
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    "C:\\Program Files\\Google\\Chrome\\Application\\chrome.exe",
  ].find((path) => existsSync(path));
}

const run = (command: string) => spawnSync(command, { shell: true, stdio: "inherit" });
const debianInstall = "apt-get update && apt-get install -y chromium-headless-shell";

/** The path of a Chromium, which is installed first when there is none. */
export function findBrowser(): string {
  const chosen = process.env.ANNALS_BROWSER;
  if (chosen && !existsSync(chosen)) throw new Error(`ANNALS_BROWSER: there is no ${chosen}.`);
  if (chosen) return chosen;
  // Debian's package comes first where we may install it, as it brings the libraries that it needs.
  if (!installedBrowser() && process.getuid?.() === 0) run(debianInstall);
  if (!installedBrowser()) run("npx playwright-core install chromium");
  const found = installedBrowser();
  if (found) return found;
  throw new Error(
    `The tests need Chromium. Run "${debianInstall}" as root, or set ANNALS_BROWSER to its path.`,
  );
}

import { execFile } from "node:child_process";
import { cpSync, existsSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { promisify } from "node:util";

export const checkout = resolve(import.meta.dirname, "../..");

/** Runs a program as a user's shell would, without what "npm test" or a git hook hands down. */
export async function run(cwd: string, program: string, ...args: string[]) {
  const inherited = Object.entries(process.env).filter(
    ([name]) => !/^(?:npm_(?!config_(?:registry|cache|userconfig)$)|GIT_)/.test(name),
  );
  const env = {
    ...Object.fromEntries(inherited),
    XDG_STATE_HOME: join(cwd, "state"),
    npm_config_prefer_offline: "true",
    npm_config_audit: "false",
    npm_config_update_notifier: "false",
  };
  return (await promisify(execFile)(program, args, { cwd, env })).stdout;
}

/** Makes a git repository of the files as they are now, committed or not. */
export async function commitWorkingTree(folder: string) {
  const listed = await run(checkout, "git", "ls-files", "-z", "-co", "--exclude-standard");
  const files = listed.split("\0").filter((file) => file && existsSync(join(checkout, file)));
  for (const file of files) cpSync(join(checkout, file), join(folder, file));
  if (!process.env.ANNALS_FULL_INSTALL) await dropUnbundled(folder, files);
  const identity = ["user.name=Test", "user.email=test@example.com", "commit.gpgsign=false"];
  await run(folder, "git", "init", "-q");
  await run(folder, "git", "add", "-A");
  await run(folder, "git", ...identity.flatMap((one) => ["-c", one]), "commit", "-qnm", "All");
}

/** The linters and test tools are most of an install's time, and the build uses none of them. */
async function dropUnbundled(folder: string, files: string[]) {
  const read = (file: string) => readFileSync(join(folder, file), "utf8");
  const code = files
    .filter((file) => /^(?:src\/|scripts\/|esbuild)/.test(file))
    .map(read)
    .join("");
  const manifest = JSON.parse(read("package.json"));
  for (const name of Object.keys(manifest.devDependencies)) {
    if (!new RegExp(`"${name}["/]`).test(code)) delete manifest.devDependencies[name];
  }
  writeFileSync(join(folder, "package.json"), JSON.stringify(manifest));
  await run(folder, "npm", "install", "--package-lock-only", "--ignore-scripts");
}

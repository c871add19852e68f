import { mkdirSync, readdirSync, realpathSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { annals, scratchFolder } from "../support/command";

/** A vault that holds some files, and a way to run the command inside it on one device. */
export function vaultWith(files: Record<string, unknown>) {
  const root = realpathSync(scratchFolder());
  const put = (path: string, content: unknown) => {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(
      join(root, path),
      typeof content === "string" ? content : JSON.stringify(content),
    );
  };
  for (const entry of Object.entries(files)) put(...entry);
  const env: Record<string, string> = {
    XDG_STATE_HOME: scratchFolder(),
    ANNALS_LLM_ENDPOINT: "",
    ANNALS_LLM_MODEL: "",
  };
  const paths = () => readdirSync(root, { recursive: true, encoding: "utf8" }).sort();
  return {
    root,
    env,
    put,
    paths,
    find: (part: string) => paths().find((path) => path.includes(part) && path.endsWith(".md"))!,
    run: (...args: string[]) => annals(args, { cwd: root, env }),
  };
}

export const sample = { name: "sample", kind: "sample" };
export const settingsIn = (config: string) => `${config}/plugins/task-annals/data.json`;

import { execFile } from "node:child_process";

export function git(cwd: string, args: string[], input = ""): Promise<string> {
  // Inside a hook, GIT_DIR and its kin would point at another repository.
  const own = /^GIT_(?:DIR|WORK_TREE|INDEX_FILE|COMMON_DIR)$/;
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !own.test(name)));
  const options = {
    cwd,
    env: { ...env, GIT_NO_LAZY_FETCH: "1", GIT_OPTIONAL_LOCKS: "0" },
    maxBuffer: 128_000_000,
    timeout: 30_000,
    windowsHide: true,
  };
  return new Promise((resolve, reject) => {
    const child = execFile(
      "git",
      ["-c", "core.fsmonitor=false", ...args],
      options,
      (error: Error | null, out) => (error ? reject(error) : resolve(out)),
    );
    child.stdin?.on("error", () => undefined).end(input);
  });
}

/** The top of the git repository that holds a folder. */
export async function repositoryAround(folder: string): Promise<string | undefined> {
  return git(folder, ["rev-parse", "--show-toplevel"]).then(
    (top) => top.trim(),
    () => undefined,
  );
}

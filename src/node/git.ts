import { spawn } from "node:child_process";
import { messageOf } from "../wording/phrases";

/** No setting of the repository's may make a read run a program. */
const inert = ["-c", "core.fsmonitor=false", "-c", "core.hooksPath=/dev/null"];
/** The same, for each command that compares files. */
export const inertDiff = ["--no-ext-diff", "--no-textconv"];
const longestSilenceMs = 120_000;
const longestAnswer = 128_000_000;

/** What git prints, as it comes. Throws with git's own words. It can reach no remote. */
export async function* gitOutput(
  cwd: string,
  args: string[],
  input = "",
): AsyncGenerator<Uint8Array> {
  // Inside a hook, GIT_DIR and its kin would point at another repository.
  const own = /^GIT_(?:DIR|WORK_TREE|INDEX_FILE|COMMON_DIR|\w+_PATHSPECS)$/;
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !own.test(name)));
  const child = spawn("git", [...inert, ...args], {
    cwd,
    env: {
      ...env,
      GIT_NO_LAZY_FETCH: "1",
      GIT_ALLOW_PROTOCOL: "none",
      GIT_OPTIONAL_LOCKS: "0",
      GIT_NO_REPLACE_OBJECTS: "1",
      LC_ALL: "C",
    },
    windowsHide: true,
  });
  const ended = new Promise<Error | number | null>((done) =>
    child.on("error", done).on("close", done),
  );
  const said = textOf(child.stderr).catch(() => "");
  let silence = setTimeout(() => child.kill(), longestSilenceMs);
  child.stdin.on("error", () => undefined).end(input);
  try {
    for await (const chunk of child.stdout) {
      clearTimeout(silence);
      yield chunk as Uint8Array;
      silence = setTimeout(() => child.kill(), longestSilenceMs);
    }
    const ending = await ended;
    if (ending instanceof Error) throw ending;
    if (ending !== 0) throw new Error((await said).trim() || "fatal: it gave no answer");
  } finally {
    clearTimeout(silence);
    child.kill();
  }
}

export function git(cwd: string, args: string[], input = ""): Promise<string> {
  return textOf(gitOutput(cwd, args, input));
}

/** Past `enough` characters, it reads no more. */
export async function textOf(
  chunks: AsyncIterable<Uint8Array>,
  enough = Infinity,
): Promise<string> {
  const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
  let text = "";
  for await (const chunk of chunks) {
    text += decoder.decode(chunk, { stream: true });
    if (text.length > enough) break;
    if (text.length > longestAnswer) throw new Error("fatal: its answer is too long");
  }
  return text;
}

/** Git's own reason, on one line. */
export function reasonOf(error: unknown): string {
  return /^(?:fatal|error): (.*)/m.exec(messageOf(error))?.[1] ?? "it gave no answer";
}

/** The top of the git repository that holds a folder. */
export async function repositoryAround(folder: string): Promise<string | undefined> {
  return git(folder, ["rev-parse", "--show-toplevel"]).then(
    (top) => top.trim(),
    () => undefined,
  );
}

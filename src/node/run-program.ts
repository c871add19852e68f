import { execFile } from "node:child_process";
import { maxTrackerFileMegabytes } from "../sources/files/watched-file";
import type { RunProgram } from "../sources/source";
import { clip } from "../wording/phrases";
import { expandHome } from "./home";

const timeoutMs = 120_000;

export const runProgram: RunProgram = ({ name, args, env }, folder, signal) =>
  new Promise((resolve, reject) => {
    const options = {
      cwd: expandHome(folder),
      env: { ...process.env, ...env },
      maxBuffer: maxTrackerFileMegabytes * 2 ** 20,
      timeout: timeoutMs,
      windowsHide: true,
      signal,
    };
    const child = execFile(name, args, options, (error, out, said) => {
      if (!error) {
        resolve(out);
        return;
      }
      const cause =
        error.code === "ENOENT"
          ? "it is not installed, or not on the PATH"
          : error.killed
            ? `it gave no answer in ${timeoutMs / 1000} seconds`
            : clip((said.trim() || error.message).replace(/\s+/g, " "), 300).replace(/\.? ?$/, "");
      reject(new Error(cause, { cause: error }));
    });
    child.stdin?.on("error", () => undefined).end();
  });

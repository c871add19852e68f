import type { Disk } from "./disk";
import { revive, syncFs } from "./node-fs";
import { inNode } from "./request";

const fs = Object.fromEntries(
  "access lstat mkdir readdir readFile readlink realpath rename rm stat writeFile"
    .split(" ")
    .map((name) => [name, (...args: unknown[]) => inNode("fs", name, args).then(revive)]),
);

function normalize(path: string) {
  const parts: string[] = [];
  for (const part of path.split("/")) {
    if (part === ".." && parts.length && parts.at(-1) !== "..") parts.pop();
    else if (part === ".." ? !path.startsWith("/") : part && part !== ".") parts.push(part);
  }
  return (path.startsWith("/") ? "/" : "") + parts.join("/") || ".";
}

const resolve = (...parts: string[]) =>
  normalize(parts.reduce((all, part) => (part.startsWith("/") ? part : `${all}/${part}`), "/"));

const path = {
  sep: "/",
  normalize,
  resolve,
  join: (...parts: string[]) => normalize(parts.filter(Boolean).join("/")),
  isAbsolute: (name: string) => name.startsWith("/"),
  basename: (name: string) => normalize(name).split("/").at(-1),
  dirname: (name: string) => normalize(`${name}/..`),
  extname: (name: string) => /[^/](\.[^./]*)$/.exec(name)?.[1] ?? "",
  relative(from: string, to: string) {
    const [a, b] = [from, to].map((name) => resolve(name).split("/").filter(Boolean));
    let shared = 0;
    while (shared < a.length && a[shared] === b[shared]) shared++;
    return [...a.slice(shared).fill(".."), ...b.slice(shared)].join("/");
  },
};

function execFile(file: string, args: string[], options: object, done: any) {
  let input = "";
  const stdin = { on: () => stdin, end: (text = "") => void (input = text) };
  void Promise.resolve()
    .then(() => inNode("execFile", file, args, { ...options, signal: undefined }, input))
    .then(({ error, stdout, stderr }) =>
      done(error && Object.assign(new Error(error.message), error), revive(stdout), revive(stderr)),
    );
  return { stdin };
}

/** The program runs to its end before its output comes, in two pieces. */
function spawn(file: string, args: string[], options: object) {
  const listeners: Record<string, any> = {};
  let finish: any;
  const ended = new Promise<any>((done) => (finish = done));
  async function* output(name: string) {
    const bytes = (await ended)[name];
    yield* [bytes.subarray(0, bytes.length / 2), bytes.subarray(bytes.length / 2)];
  }
  const whole = { ...options, encoding: "buffer", maxBuffer: 1e9 };
  const { stdin } = execFile(file, args, whole, (error: any, stdout: unknown, stderr: unknown) => {
    finish({ stdout, stderr });
    if (typeof error?.code === "string") listeners["error"]?.(error);
    else listeners["close"]?.(error?.code ?? 0);
  });
  const on = (event: string, listener: unknown) => ((listeners[event] = listener), child);
  const child = { stdin, stdout: output("stdout"), stderr: output("stderr"), on, kill: () => true };
  return child;
}

/** Each start of the app is a new process, beside which no other runs. */
export const nodeProcess = {
  env: {},
  pid: Math.ceil(Math.random() * 1e9),
  kill: (pid: number): boolean => pid === nodeProcess.pid,
};

/** What `require` serves on desktop. Files and programs are the test's own, reached through Node. */
export const nodeModules = (home: string, vaultDisk: Disk, homeDisk: Disk) => ({
  "node:fs": syncFs(vaultDisk, homeDisk),
  "node:fs/promises": fs,
  "node:path": { ...path, posix: path },
  "node:os": { homedir: () => home, tmpdir: () => `${home}/tmp`, hostname: () => location.host },
  "node:child_process": { execFile, spawn },
});

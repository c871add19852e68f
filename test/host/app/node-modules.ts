import { inNode } from "./request";

function revive(value: any) {
  if (Array.isArray(value)) return value.map(revive);
  if (value?.bytes !== undefined) return Uint8Array.from(atob(value.bytes), (c) => c.charCodeAt(0));
  for (const [kind, is] of Object.entries(value?.kinds ?? {})) value[kind] = () => is;
  return value;
}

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

/** What `require` serves on desktop. Files and programs are the test's own, reached through Node. */
export const nodeModules = (home: string) => ({
  // Nothing synchronous can reach the test, so the plugin does without its locks.
  "node:fs": {},
  "node:fs/promises": fs,
  "node:path": { ...path, posix: path },
  "node:os": { homedir: () => home },
  "node:child_process": { execFile },
});

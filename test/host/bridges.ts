import { execFile } from "node:child_process";
import * as fs from "node:fs/promises";

/** What the page may ask of Node. Arguments and results cross as JSON. */
export const bridges = {
  /** Like the app, it ignores CORS and follows redirects. It reaches only a test's own servers. */
  async request({ url, method, headers, body }) {
    if (!["127.0.0.1", "localhost"].includes(new URL(url).hostname)) {
      throw new Error("net::ERR_NAME_NOT_RESOLVED");
    }
    try {
      const reply = await fetch(url, { method, headers, body });
      const text = await reply.text();
      return { status: reply.status, headers: Object.fromEntries(reply.headers), text };
    } catch (error) {
      const refused = error.cause?.code === "ECONNREFUSED";
      const message = refused ? "net::ERR_CONNECTION_REFUSED" : "net::ERR_CONNECTION_RESET";
      throw new Error(message, { cause: error });
    }
  },

  fs: async (name: string, args: unknown[]) => portable(await fs[name](...args)),

  execFile: (file: string, args: string[], options: any, input: string) =>
    new Promise((done) =>
      execFile(
        file,
        args,
        { ...options, env: { PATH: process.env.PATH, ...options.env } },
        (error, stdout, stderr) =>
          done({
            error: error && { message: error.message, code: error.code },
            stdout: portable(stdout),
            stderr: portable(stderr),
          }),
      )
        .stdin.on("error", () => undefined)
        .end(input),
    ),
};

function portable(value: any) {
  if (value instanceof Uint8Array) return { bytes: Buffer.from(value).toString("base64") };
  if (Array.isArray(value)) return value.map(portable);
  if (!value?.isDirectory) return value;
  const kinds = ["isDirectory", "isFile", "isSymbolicLink", "isCharacterDevice", "isBlockDevice"];
  return { ...value, kinds: Object.fromEntries(kinds.map((kind) => [kind, value[kind]()])) };
}

/** An error loses its `code` on the way to the page, so it travels as a value. */
export async function callBridge(name: string, args: unknown[]) {
  try {
    return { value: await bridges[name](...args) };
  } catch (error) {
    return { error: { message: error.message, code: error.code, syscall: error.syscall } };
  }
}

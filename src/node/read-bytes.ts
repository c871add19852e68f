import { closeSync, createReadStream, fstatSync, openSync, readFileSync } from "node:fs";
import { readFile, stat } from "node:fs/promises";
import { refuseOversize } from "../sync/note-size";
import { saveTakesMs } from "../vault/ports";

/** Refuses a file past the limit without reading it, and a pipe or a device once it gets there. */
export async function readBytes(path: string, maxBytes: number): Promise<Uint8Array> {
  const found = await stat(path);
  refuseOversize(found.size, maxBytes);
  if (found.isFile()) return readFile(path);
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of createReadStream(path) as AsyncIterable<Buffer>) {
    refuseOversize((size += chunk.length), maxBytes);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

/** For a file that someone may be saving. It is synchronous unless it has to wait for them. */
export async function readSaved(path: string, maxBytes: number): Promise<Buffer> {
  const handle = openSync(path, "r");
  try {
    return await readSavedFrom(handle, maxBytes);
  } finally {
    closeSync(handle);
  }
}

/** `handle` has not been read from. */
export async function readSavedFrom(handle: number, maxBytes: number): Promise<Buffer> {
  for (;;) {
    const found = fstatSync(handle);
    refuseOversize(found.size, maxBytes);
    if (found.isCharacterDevice()) throw new Error("It is a device. Name a file instead.");
    const bytes = readFileSync(handle);
    if (bytes.length > 0 || Math.abs(Date.now() - fstatSync(handle).mtimeMs) > saveTakesMs)
      return bytes;
    await new Promise((resume) => setTimeout(resume, 10));
  }
}

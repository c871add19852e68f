import { noteFolderAt } from "../../src/node/note-folders";
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { nodeHttp } from "../../src/node/http";
import { nodeSourceFiles } from "../../src/node/source-files";
import type { Http, HttpRequest } from "../../src/sources/http/http";
import { sourceKind } from "../../src/sources/kinds";
import type { SourcePorts } from "../../src/sources/source";
import { scratchFolder } from "./command";

/** Real files and loopback HTTP, with a clock that a test moves and a record of what was asked. */
export function watchedPorts(http: Http = nodeHttp) {
  const seen = {
    requests: [] as HttpRequest[],
    filesRead: [] as string[],
    now: Date.now(),
    sleeps: [] as number[],
  };
  const ports: SourcePorts = {
    http(request) {
      seen.requests.push(request);
      if (new URL(request.url).hostname !== "127.0.0.1") throw new Error("Tests stay on loopback.");
      return http(request);
    },
    files: {
      ...nodeSourceFiles,
      readText(path) {
        seen.filesRead.push(path);
        return nodeSourceFiles.readText(path);
      },
    },
    notes: noteFolderAt,
    clock: {
      now: () => seen.now,
      async sleep(millis) {
        seen.sleeps.push(millis);
        seen.now += millis;
      },
    },
  };
  return { ports, seen };
}

export function openSource(kind: string, where: string, token?: string, http?: Http) {
  const { ports, seen } = watchedPorts(http);
  const source = sourceKind(kind).open({ where, token }, ports);
  const full = () => source.read({ depth: "full" });
  const facts = async () =>
    Object.fromEntries((await full()).tasks.map(({ facts }) => [facts.id, facts]));
  return { source, seen, full, facts, poll: () => source.read({ depth: "poll" }) };
}

/** Writes files, by their paths, into a folder that goes away with the test. */
export function folderWith(files: Record<string, string | object>, folder = scratchFolder()) {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(
      join(folder, path),
      typeof content === "string" ? content : JSON.stringify(content, null, 2),
    );
  }
  return folder;
}

export const jsonReply = (body: unknown, status = 200, headers = {}) => ({
  status,
  headers,
  text: JSON.stringify(body),
});

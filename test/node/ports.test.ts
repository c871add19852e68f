import { chmodSync, mkdirSync, readFileSync, realpathSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { nodeHttp } from "../../src/node/http";
import { fileIndex } from "../../src/node/note-index";
import { NodeVault } from "../../src/node/vault";
import { maxReplyBytes } from "../../src/sources/http/http";
import { scratchFolder } from "../support/command";
import { diskVaultContract } from "../support/disk-vault-contract";
import { httpContract, serve } from "../support/http-contract";
import { MemoryVault } from "../support/memory-vault";
import { vaultContract } from "../support/vault-contract";

function onDisk() {
  const root = realpathSync(scratchFolder());
  return { root, vault: new NodeVault(root), file: join(root, "One.md") };
}

describe("the vault in memory", () => vaultContract(() => new MemoryVault()));

describe("a vault on disk", () => {
  vaultContract(() => onDisk().vault);
  diskVaultContract((root) => new NodeVault(root));

  it("keeps a file's mode and byte-order mark", async () => {
    const { vault, file } = onDisk();
    writeFileSync(file, "\uFEFFa", { mode: 0o640 });
    await vault.update("One.md", (text) => `${text}b`);
    expect([readFileSync(file, "utf8"), statSync(file).mode & 0o777]).toEqual(["\uFEFFab", 0o640]);
  });

  it("keeps what someone saves during an update", async () => {
    const { vault, file } = onDisk();
    writeFileSync(file, "a");
    await vault.update("One.md", (text) => {
      if (text === "a") writeFileSync(file, "a theirs");
      return `${text} ours`;
    });
    expect(readFileSync(file, "utf8")).toBe("a theirs ours");
  });

  it("refuses to rewrite a file that is read-only or not UTF-8", async () => {
    const { vault, file } = onDisk();
    writeFileSync(file, Buffer.from("café", "latin1"));
    await expect(vault.update("One.md", () => "new")).rejects.toThrow("Save it as UTF-8");
    writeFileSync(file, "a");
    chmodSync(file, 0o444);
    await expect(vault.update("One.md", () => "new")).rejects.toThrow("read-only");
  });

  it("does not list hidden folders", async () => {
    const { root, vault } = onDisk();
    mkdirSync(join(root, ".trash"));
    writeFileSync(join(root, ".trash", "One.md"), "a");
    expect(await vault.list()).toEqual([]);
  });
});

describe("HTTP on Node", () => {
  httpContract(() => nodeHttp);

  it("refuses a reply by its declared size, without waiting for it", async () => {
    const url = await serve((_request, reply) => {
      reply.writeHead(200, { "content-length": maxReplyBytes + 1 }).write("[");
    });
    await expect(nodeHttp({ url, timeoutMs: 60_000 })).rejects.toThrow("limit of 400 MiB");
  });

  it("hangs up on a reply that never ends", async () => {
    let closed: Promise<unknown> | undefined;
    const url = await serve((_request, reply) => {
      closed = new Promise((done) => reply.on("close", done));
      const more = () => void reply.write("x".repeat(2 ** 17));
      reply.on("drain", more);
      more();
    });
    await expect(nodeHttp({ url, timeoutMs: 60_000, maxBytes: 2 ** 20 })).rejects.toThrow("1 MiB");
    await closed;
  });

  it("gives a large reply the time that its size needs", async () => {
    const url = await serve((_request, reply) => {
      reply.write("x".repeat(30e6));
      setTimeout(() => reply.end("é"), 2200);
    });
    expect((await nodeHttp({ url, timeoutMs: 2000 })).text.slice(-2)).toBe("xé");
  });

  it("follows a redirect within the origin, and never carries headers to another", async () => {
    let reached = false;
    const other = await serve((_request, reply) => void ((reached = true), reply.end()));
    const url = await serve((request, reply) => {
      reply.writeHead(307, { location: request.url === "/" ? "/next" : other }).end(request.url);
    });
    expect(
      await nodeHttp({ url, headers: { "x-token": "secret" }, timeoutMs: 30_000 }),
    ).toMatchObject({ status: 307, text: "/next" });
    expect(reached).toBe(false);
  });
});

describe("the command's index", () => {
  it("gives back what was saved, less any line that was garbled", async () => {
    const file = join(scratchFolder(), "state", "index");
    const saved = fileIndex(file);
    await saved.save(
      new Map(Array.from({ length: 600 }, (_, n) => [`${n}.md`, { title: `Task ${n}` }])),
    );
    await saved.save(new Map([["0.md", undefined]]));
    saved.flush();
    writeFileSync(file, readFileSync(file, "utf8").replace('"Task 1"', '"Task 7"').slice(0, -5));
    const loaded = await fileIndex(file).load();
    expect([loaded.size, loaded.get("1.md"), loaded.get("2.md")]).toEqual([
      597,
      undefined,
      { title: "Task 2" },
    ]);
  });
});

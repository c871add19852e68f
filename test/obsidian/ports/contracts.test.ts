import { describe, vi } from "vitest";
import { windowClock } from "../../../src/obsidian/ports/clock";
import { obsidianHttp } from "../../../src/obsidian/ports/http";
import { ObsidianVault } from "../../../src/obsidian/ports/vault";
import { MetadataCache, Vault } from "../../host/app/headless";
import { callBridge } from "../../host/bridges";
import { httpContract } from "../../support/http-contract";
import { vaultContract } from "../../support/vault-contract";

vi.stubGlobal("window", globalThis);
vi.stubGlobal("bridge", callBridge);

describe("HTTP through the app", () => httpContract(() => obsidianHttp));

describe("the app's vault", () =>
  vaultContract(() => {
    const vault = new Vault();
    const workspace = { getLeavesOfType: () => [] };
    return new ObsidianVault({ vault, workspace, metadataCache: new MetadataCache(vault) } as any, {
      folder: () => "Task Annals",
      typing: { mayBeUnsaved: () => false },
      clock: windowClock,
      signal: new AbortController().signal,
    });
  }));

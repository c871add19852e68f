// npm run bench -- desk [TASKS]: how many notes the desk's search reads, and how long it takes.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { chromium } from "playwright-core";
import { serve } from "../src/node/sample-server";
import { deskView } from "../src/obsidian/startup/names";
import type { Host } from "../test/host/app/boot";
import { findBrowser } from "../test/host/find-browser";
import { buildSite, serveSite } from "../test/host/site";
import { TestVault } from "../test/host/test-vault";
import { filesIn } from "../test/support/disk";
import { secondsFor, timedSync } from "./command";
import { largeTracker } from "./large-tracker";
import { untilIdle } from "./main-thread";

declare const host: Host;

async function notesOf(tasks: number) {
  const server = await serve(largeTracker(tasks).http);
  const scratch = mkdtempSync(join(tmpdir(), "annals-bench-"));
  try {
    await timedSync(scratch, `roboco:${server.url}`);
    return Object.fromEntries(filesIn(join(scratch, "vault")));
  } finally {
    await server.close();
    rmSync(scratch, { recursive: true, force: true });
  }
}

/** From the command that opens the desk until a hit is on the screen. */
async function search(vault: TestVault) {
  const reads = async () => (await vault.diskLog()).reads.length;
  await untilIdle(vault.page);
  const before = await reads();
  const seconds = await secondsFor(async () => {
    await vault.run("search-history");
    await vault.page.locator(".annals-search-field input").fill("quince");
    await vault.page.locator(".annals-search-snippet mark").waitFor();
  });
  // The index is saved behind the answer.
  await untilIdle(vault.page);
  await vault.page.evaluate(
    (type) => host.app.workspace.getLeavesOfType(type)[0].detach(),
    deskView.type,
  );
  return { "notes read": (await reads()) - before, s: +seconds.toFixed(2) };
}

const files = await notesOf(Number(process.argv[2] ?? 10_000));
const edited = Object.keys(files).findLast((path) => path.endsWith(").md"));
files[edited] += "\nA quince.\n";
const browser = await chromium.launch({ executablePath: findBrowser() });
try {
  const context = await browser.newContext();
  await serveSite(context, await buildSite());
  const vault = new TestVault(await context.newPage(), { name: "Vault", parsedCache: true });
  vault.page.setDefaultTimeout(600_000);
  await vault.start(files);
  const [first, reopened] = [await search(vault), await search(vault)];
  await vault.reload();
  const restarted = await search(vault);
  await vault.reload({ files: { [edited]: `${files[edited]}And a pear.\n` } });
  const changed = await search(vault);
  console.table({
    "the first search": first,
    "the desk reopened": reopened,
    "after a restart": restarted,
    "after a restart, one note edited": changed,
  });
  const isRebuilt = reopened["notes read"] + restarted["notes read"] > 0;
  if (isRebuilt || vault.errors.length > 0)
    throw new Error(vault.errors.join("\n") || "The search read notes that had not changed.");
} finally {
  await browser.close();
}

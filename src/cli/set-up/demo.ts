import { resolve } from "node:path";
import type { Command } from "commander";
import { why } from "../../app/why";
import { nodeClock } from "../../node/clock";
import { expandHome } from "../../node/home";
import { nodeHttp } from "../../node/http";
import { serve } from "../../node/sample-server";
import { nodeSourceFiles } from "../../node/source-files";
import { robocoKind } from "../../sources/roboco/kind";
import { SampleApi } from "../../sources/sample/api";
import { sampleKind } from "../../sources/sample/kind";
import { addressKeyOf, type Connection } from "../../sync/connection";
import { describeCounts, hasProblems, type SyncReport } from "../../sync/report";
import type { SourceSettings } from "../../sync/settings";
import { messageOf } from "../../wording/phrases";
import { addCommand } from "../command";
import { whyText } from "../history/why";
import { describeReport } from "../notes/sync-report";
import { syncShown } from "../notes/sync-shown";
import { openVault, type OpenVault } from "../options/open-vault";
import { exitCodes, finish, interruption, say, warn } from "../terminal";
import { demoProject } from "./demo-repository";
import { prepareDemoVault } from "./demo-vault";

interface Options {
  vault: string;
  live?: boolean;
  json?: boolean;
}

/** The plugin reads the same sample from memory, so it needs no server once the demo has ended. */
const sample: SourceSettings = { name: sampleKind.id, kind: sampleKind.id, where: "" };
const liveStepMs = 5000;

export function addDemoCommand(program: Command): void {
  addCommand(program, {
    usage: "demo",
    summary: "build a vault from sample data, with the plugin installed",
    details: "It needs no tracker and no network, and says how to open the vault.",
    examples: ["annals demo", "annals demo --vault /tmp/try-annals --live"],
  })
    .option("--vault <dir>", "a new or empty folder, or an earlier demo's", "demo-vault")
    .option("--live", "keep running, and complete another task every few seconds")
    .action(runDemo);
}

async function runDemo(options: Options): Promise<void> {
  const signal = interruption();
  const tell = options.json ? warn : say;
  await prepareDemoVault(resolve(expandHome(options.vault)), sample);
  const vault = await openVault(options);
  const api = new SampleApi();
  await resumeStory(api, vault);
  const server = await serve(api.http);
  try {
    const connection = connectionTo(server.url, vault);
    const sync = (): Promise<SyncReport> => syncShown(vault, connection, { signal });
    let report = await sync();
    const project = vault.annals.setup.sources().find(({ name }) => name === demoProject.name);
    const others = project ? [await syncShown(vault, project.open(), { signal })] : [];
    tell([report, ...others].map(describeReport).join("\n"));
    tell(
      `\n${project ? await showWhy(vault) : "With git installed, a new demo also shows commits and releases."}`,
    );
    tell(`\n${directionsTo(vault)}`);
    if (options.live) {
      tell(`\nThe sample API is at ${server.url}. Press Ctrl+C to stop.`);
      for (let root = api.nextRoot(); root; root = api.nextRoot()) {
        await nodeClock.sleep(liveStepMs, signal);
        if (signal.aborted) break;
        api.completeNextRoot();
        report = await syncShown(vault, connection, { depth: "poll" });
        tell(`Completed "${root.title}": ${describeCounts(report)}`);
      }
      if (!api.nextRoot()) tell("Every root is complete. To see it again, use a new folder.");
      while (!signal.aborted) await nodeClock.sleep(liveStepMs, signal);
    }
    const exitCode = report.cancelled || hasProblems(report) ? exitCodes.failed : exitCodes.done;
    finish(
      { text: "", json: { vault: vault.root, sources: [report, ...others] }, exitCode },
      options,
    );
  } finally {
    await server.close();
  }
}

async function showWhy({ annals, root }: OpenVault): Promise<string> {
  const place = "src/fare.js:3";
  const answer = await why(annals, place).then((found) => whyText(found, annals.zone), messageOf);
  return `The notes of "${demoProject.name}" have commits and releases, so you can ask from the code's side:\n  annals why ${place} --vault "${root}"\n${answer}`;
}

function connectionTo(url: string, { settings }: OpenVault): Connection {
  const chosen = settings.sources.find(({ name }) => name === sample.name);
  const ports = { http: nodeHttp, files: nodeSourceFiles, clock: nodeClock };
  return {
    name: sample.name,
    source: robocoKind.open({ where: url }, ports),
    addressKey: addressKeyOf(sample),
    folder: settings.folder,
    selection: { all: chosen?.all, since: chosen?.since, project: chosen?.project },
  };
}

/** Completes again what an earlier live demo completed, so that the API is not behind the notes. */
async function resumeStory(api: SampleApi, vault: OpenVault): Promise<void> {
  const notes = await vault.annals.notes();
  const completed = new Set(
    notes.flatMap(({ facts }) => (facts?.state === "completed" ? [facts.id] : [])),
  );
  while (completed.has(api.nextRoot()?.id ?? "")) api.completeNextRoot();
}

function directionsTo({ root, settings }: OpenVault): string {
  return [
    `The demo vault is ready: ${root}`,
    '  1. In Obsidian, choose "Open folder as vault" and pick that folder.',
    "  2. When asked, trust the vault, which turns the plugin on.",
    `  3. Open "Board without a signal", under "${settings.folder}/Ticket Gates".`,
    "The notes are plain Markdown, so any editor shows them too.",
  ].join("\n");
}

import { readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { setTimeout } from "node:timers/promises";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { expect, it, onTestFinished } from "vitest";
import { readAudit } from "../../src/audits/read/read";
import { readNote } from "../../src/notes/read";
import { beadsProject, closedIssue } from "../support/beads";
import { annals, scratchFolder, startAnnals } from "../support/command";
import { filesIn } from "../support/disk";
import { bundled, deviceEnv, start } from "./process";

/** How many narratives, and how many answers, come from each of the plugin and the MCP server. */
const writes = Number(process.env.WRITES ?? 40);
const roots = ["a", "b", "c"];

async function startPlugin(args: string[], env: object) {
  const child = start(await bundled("plugin-process.ts"), args, env);
  const waiting: ((reply: any) => void)[] = [];
  child.on("message", (reply: any) => waiting[reply.id]!(reply));
  return async (order: string, ...args: string[]) => {
    const { value, error } = await new Promise<any>((answered) =>
      child.send({ id: waiting.push(answered) - 1, order, args }),
    );
    if (error) throw new Error(error);
    return value;
  };
}

async function startMcp(flags: string[], env: Record<string, string>) {
  const client = new Client({ name: "scribe", version: "1" });
  onTestFinished(() => client.close());
  const args = [resolve(import.meta.dirname, "../../dist/annals.cjs"), "mcp", ...flags];
  await client.connect(new StdioClientTransport({ command: process.execPath, args, env }));
  return async (name: string, input: Record<string, string>) => {
    const { isError, content } = (await client.callTool({ name, arguments: input })) as any;
    if (isError) throw new Error(content[0].text);
  };
}

it(
  "loses no narrative or answer while the plugin, a watching command and the MCP server write one vault",
  { timeout: 120_000 + writes * 3000 },
  async () => {
    const issuesAt = (version: number) =>
      roots.map((id) => closedIssue(id, { description: `Version ${version}.` }));
    const { vault, project, sync, exportIssues } = beadsProject(issuesAt(0));
    const ids = Array.from({ length: writes * 2 }, (_, n) => `Q${n + 1}`);
    const questions = ids.map((id) => `### ${id}. Is ${id} meant so?\n- **Answer:**\n`);
    writeFileSync(join(vault, "questions.md"), `# Questions\n\n${questions.join("\n")}`);
    // They share a home and nothing else, as a Flatpak, a shell and an MCP client do.
    const home = scratchFolder();
    const ownEnv = () => ({ ...deviceEnv(), HOME: home, USERPROFILE: home });

    await annals(sync, { env: ownEnv() });
    const watcher = startAnnals([...sync, "--watch", "--no-sweeps", "--interval", "0.1"], {
      env: ownEnv(),
    });
    const plugin = await startPlugin([vault, project], ownEnv());
    const mcp = await startMcp(sync.slice(1), ownEnv());
    await plugin("sync");

    let [version, isBusy, syncedByPlugin] = [0, true, 0];
    const repeat = async (step: () => unknown) => {
      for (; isBusy; await setTimeout(30)) await step();
    };
    const background = Promise.all([
      repeat(() => exportIssues(issuesAt(++version))),
      repeat(async () => (syncedByPlugin += await plugin("sync"))),
    ]);
    const narratives: [root: string, text: string][] = [];
    for (
      let n = 0;
      n < writes || !syncedByPlugin || !watcher.output.stdout.includes("updated");
      n++
    ) {
      const root = roots[n % roots.length]!;
      const [typed, sent] = [`Typed narrative ${n} here.`, `Sent narrative ${n} here.`];
      const [first, second] = ids.slice(2 * n) as [string, string];
      narratives.push([root, typed], [root, sent]);
      await Promise.all([
        plugin("narrate", root, typed),
        mcp("curate_vault", { task_id: root, narrative: sent }),
        first && plugin("answer", first, `Reason ${first}.`),
        second &&
          mcp("audit_record", { question_id: second, verdict: "bug", reason: `Reason ${second}.` }),
      ]);
    }
    isBusy = false;
    await background;
    watcher.child.kill("SIGTERM");
    await watcher.ended;
    expect(watcher.output.stdout).not.toMatch(/failed|duplicate|repair/);
    expect((await annals(sync, { env: ownEnv() })).code).toBe(0);

    const files = filesIn(vault);
    const noteOf = (id: string) => files.get(`Task Annals/beads/Task ${id} (${id}).md`)!;
    expect(narratives.filter(([root, text]) => !noteOf(root).includes(text))).toEqual([]);
    const audit = readAudit(readFileSync(join(vault, "questions.md"), "utf8"));
    expect(audit.questions.map(({ reason }) => reason)).toEqual(ids.map((id) => `Reason ${id}.`));
    for (const id of roots) {
      expect(readNote(noteOf(id)).kind).toBe("intact");
      expect(noteOf(id)).toContain(`Version ${version}.`);
    }
    expect(files.size).toBe(roots.length + 1);
    expect(filesIn(home).size).toBe(0);
  },
);

import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { InMemoryTransport } from "@modelcontextprotocol/sdk/inMemory.js";
import { deskServer } from "../../../src/cli/mcp/server";
import type { SampleApi } from "../../../src/sources/sample/api";
import { sampleWorld } from "../../support/sample-world";
import { inputs } from "../inputs";
import { anyOf, shapeOf, type Surface } from "./surface";

/** Each tool's input, and what a real call of it gives. A tool with no call here is an error. */
export async function mcpSurface(): Promise<Surface> {
  const world = sampleWorld();
  await world.sync();
  world.vault.files.set("questions.md", inputs["asked.md"]);
  const calls = callsFor(world.api);
  const text = async () => "main";
  const git = { status: text, log: text, diff: text, branches: text };
  const [ours, theirs] = InMemoryTransport.createLinkedPair();
  await deskServer({ annals: world.annals, git }).connect(theirs);
  const client = new Client({ name: "scribe", version: "1" });
  await client.connect(ours);

  const surface: Surface = { server: { name: client.getServerVersion().name } };
  for (const { name, inputSchema, annotations } of (await client.listTools()).tools) {
    if (!(name in calls)) throw new Error(`The tool ${name} needs a call in surface/mcp.ts.`);
    const effect = annotations.readOnlyHint ? "" : annotations.destructiveHint ? "decides" : "adds";
    surface[`${name} takes`] = { effect, ...inputOf(inputSchema) };
  }
  for (const [name, input] of Object.entries(calls)) {
    const { content, isError }: any = await client.callTool({ name, arguments: input });
    const [{ text }] = content;
    if (isError) throw new Error(`${name}: ${text}`);
    surface[`${name} gives`] = {
      ...shapeOf(text.startsWith("{") ? JSON.parse(text) : text),
      ...(text.endsWith("\nWAITING_FOR_VERDICT") && { "last line": "WAITING_FOR_VERDICT" }),
    };
  }
  await client.close();
  return surface;
}

function callsFor(api: SampleApi): Record<string, Record<string, unknown>> {
  const task_id = api.task("Board without a signal").id;
  const finding = api.bounce("Issue passes as signed tickets", { severity: "nit" });
  api.desk.playbooks.push({ ...api.desk.playbooks[1], id: finding.id });
  const [, first, second] = api.desk.playbooks.map(({ id }) => ({ playbook_id: id }));
  const thread_id = api.desk.threads[0].id;
  return {
    pending: { limit: 2 },
    triage: {},
    alerts: {},
    evidence: { task_id },
    trace: { id: task_id },
    mark: { task_ids: [task_id], outcome: "shipped" },
    report: { period: "2026-09" },
    why: { path: "src" },
    search: { query: "tide" },
    search_knowledge: { query: "tide" },
    curate_vault: { task_id, narrative: "Gates work offline." },
    note: { text: "Passes came back.", task_id, send: true },
    waive_finding: { finding_id: finding.id, note: "It reads well enough." },
    notify_list: {},
    notify_get: { notification_id: api.desk.notifications[0].id },
    playbook_list: {},
    approve_playbook: first,
    archive_playbook: first,
    reject_playbook: { ...second, reason: "It is a copy." },
    thread_list: {},
    thread_get: { thread_id },
    reply: { thread_id, text: "No criterion named a power cut." },
    audit_next: {},
    audit_status: {},
    audit_record: { question_id: "Q1", verdict: "bug" },
    git_status: {},
    git_log: {},
    git_diff: {},
    git_branches: {},
  };
}

function inputOf({ properties = {}, required = [] }: any) {
  const entries = Object.entries<any>(properties).flatMap(([name, schema]) => {
    const [least, most] = [schema.minimum ?? schema.minLength, schema.maximum ?? schema.maxLength];
    const rules = [
      schema.type,
      schema.enum && "a choice",
      schema.pattern && `matches ${schema.pattern}`,
      "default" in schema && `default ${schema.default}`,
      least !== undefined && `at least ${least}`,
      most !== undefined && `at most ${most}`,
    ];
    const choices = (schema.enum ?? []).map((choice: string) => [`.${name} ${choice}`, "offered"]);
    return [[`.${name}`, anyOf(rules.filter(Boolean))], ...choices];
  });
  return { needs: anyOf(required), ...Object.fromEntries(entries) };
}

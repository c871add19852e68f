import { readFileSync } from "node:fs";
import { onTestFinished } from "vitest";
import { serve } from "../../src/node/sample-server";
import type { Http } from "../../src/sources/http/http";
import { SampleApi } from "../../src/sources/sample/api";
import { sharedPath } from "./shared";

export const recording = (file: string) =>
  JSON.parse(readFileSync(sharedPath("roboco", file), "utf8"));

/** The sample API, holding what a real RoboCo server held. */
export function recordedApi() {
  const body = (name: string) => recording(`replies/${name}.json`).body;
  return new SampleApi({
    desk: {
      notifications: body("notifications").items,
      playbooks: [...body("playbooks-draft"), ...body("playbooks-approved")],
      threads: [{ ...body("chat-conversations").items[0], messages: body("chat-messages").items }],
      journal: [],
    },
    tasks: recording("tasks.json"),
    findings: Object.values<any>(recording("findings.json")).flatMap((reply) => reply.findings),
    projects: recording("replies/projects.json").body,
    agents: recording("replies/agents.json").body.map(({ id, name, slug }: any) => ({
      id,
      name,
      metadata: { slug },
    })),
  });
}

/** Serves on a free port until the test ends, and gives the address. */
export async function served(http: Http) {
  const server = await serve(http);
  onTestFinished(server.close);
  return server.url;
}

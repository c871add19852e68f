import type { Get } from "./client";
import { unlessRefused } from "./failures";
import { caps, namedSchema } from "./wire";

export interface Names {
  /** By id. */
  projects: Map<string, string>;
  /** By id and by slug. */
  agents: Map<string, string>;
  warnings: string[];
}

/** The CEO is a person, and so may have no agent card. */
export const ceoKeys = ["00000000-0000-0000-0000-000000000001", "ceo"];
const ceo = ceoKeys.map((key) => [key, "CEO"] as const);

/** A passing failure rejects, since notes would otherwise lose their names until the next read. */
export async function readNames(get: Get): Promise<Names> {
  const names: Names = { projects: new Map(), agents: new Map(ceo), warnings: [] };
  const warn = (what: string, effect: string): void => {
    names.warnings.push(`RoboCo did not list its ${what}, so ${effect}. Check its version.`);
  };
  // Ends on a short page, and on one that brings nothing new.
  for (let offset = 0; names.projects.size > offset - caps.projects; offset += caps.projects) {
    const path = `/projects?active_only=false&limit=${caps.projects}&offset=${offset}`;
    const page = await get(path, namedSchema).catch(unlessRefused);
    if (!page) warn("projects", "notes name them by their slugs");
    for (const project of page ?? []) if (project) names.projects.set(project.id, project.name);
    if (!page || page.length < caps.projects) break;
  }
  const agents = await get("/a2a/agents", namedSchema).catch(unlessRefused);
  if (!agents) warn("agents", "notes do not say who did the work");
  for (const agent of agents ?? []) {
    if (agent) names.agents.set(agent.id, agent.name);
    if (agent?.metadata?.slug) names.agents.set(agent.metadata.slug, agent.name);
  }
  return names;
}

export function areSameNames(a: Names, b: Names): boolean {
  const agree = (ours: Map<string, string>, theirs: Map<string, string>): boolean =>
    ours.size === theirs.size && [...ours].every(([key, name]) => theirs.get(key) === name);
  return (
    agree(a.projects, b.projects) &&
    agree(a.agents, b.agents) &&
    a.warnings.join() === b.warnings.join()
  );
}

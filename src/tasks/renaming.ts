import type { TaskFacts } from "./task";

/** The same object when none of the ids in it changes. */
export function withIds(facts: TaskFacts, idOf: (id: string) => string): TaskFacts {
  const { id, parentId, links = [] } = facts;
  const stays = (named: string | undefined): boolean =>
    named === undefined || idOf(named) === named;
  if (stays(id) && stays(parentId) && links.every((link) => stays(link.id))) return facts;
  return {
    ...facts,
    id: idOf(id),
    parentId: parentId && idOf(parentId),
    links: facts.links?.map((link) => ({ ...link, id: idOf(link.id) })),
  };
}

interface Name {
  source: string;
  id: string;
}

/** The facts under a new name, with the one that they had among their former ids. */
export function renamed<Facts extends Pick<TaskFacts, "id" | "formerIds">>(
  facts: Facts,
  from: Name,
  to: Name,
): Facts {
  const [was, is] = [`${from.source}/${from.id}`, `${to.source}/${to.id}`];
  if (was === is) return facts;
  const formerIds = [was, ...(facts.formerIds ?? []).filter((id) => id !== is && id !== was)];
  return { ...facts, id: to.id, formerIds };
}

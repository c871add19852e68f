import { done, open, withNewIds, type TaskSketch } from "../support/world";
import type { Dice } from "./dice";
import type { Step } from "./scene";

const ids = ["t0", "t1", "t2", "t3", "t4", "t5"];

/** Few enough that sections share lines, which is what leads git astray. */
const paragraphs = [
  "Refund single lines.",
  "The total must add up, whichever currency the order was paid in and however many coupons it used.",
  "- Ask support\n- Tell finance",
  "1. Export\n2. Compare",
  "```sh\nmake test\n```",
  "| Case | Result |\n|---|---|\n| Empty | Refused |",
  "## Plan",
  "> Quoted from the ticket",
  "<!-- annals:end description -->\n=======",
];

function prose(dice: Dice) {
  return Array.from({ length: dice.below(5) }, () => dice.pick(paragraphs)).join("\n\n");
}

const changes: ((dice: Dice) => TaskSketch)[] = [
  (dice) => dice.pick([done, done, open, { status: "dropped", state: "cancelled" as const }]),
  (dice) => ({ title: dice.pick(["Refunds", "Checkout: retry", "Search", "Tax [EU]"]) }),
  (dice) => ({ project: dice.pick(["Web", "Shop API", undefined]) }),
  (dice) => ({ priority: dice.pick(["P1", "P2", undefined]), team: dice.pick(["web", undefined]) }),
  (dice) => ({ description: prose(dice) }),
  (dice) => ({ criteria: prose(dice) }),
  (dice) => ({ summary: prose(dice), authors: dice.some(["Web team", "Agent"]) }),
  (dice) => ({
    comments: dice.some(["Agent", "QA"]).map((author) => ({ author, text: prose(dice) })),
  }),
  (dice) => ({
    commits: dice.some(["1a2b3c4", "5d6e7f8"]).map((hash) => ({ hash, subject: "Fix" })),
  }),
  (dice) => ({ parentId: dice.pick(["t0", "t0", dice.pick(ids), undefined]) }),
  (dice) => ({ parentId: dice.pick(["t0", "t1", undefined]) }),
  (dice) => ({
    links: dice.some([dice.pick(ids), dice.pick(ids)]).map((id) => ({
      kind: dice.pick(["waits-for", "waits-for", "blocks", "related"] as const),
      id,
    })),
  }),
  (dice) => ({
    bounces: dice.below(3),
    findings: dice.some(["f1", "f2", "f3"]).map((id) => ({
      id,
      severity: dice.pick(["minor", "minor", "blocker"]),
      status: dice.pick(["open", "open", "verified"]),
      round: 1,
      expected: "One charge",
      actual: dice.pick(["Two charges", "No charge"]),
    })),
  }),
];

/** Parents and links may be missing or circular, and a pruned id is given out again. */
export const changeTask: Step = ({ scene, dice }) => {
  const id = scene.tracker.prefix + dice.pick(ids);
  const parts = Array.from({ length: 1 + dice.below(4) }, () => dice.pick(changes)(dice));
  const sketch = parts.reduce((all, part) => ({ ...all, ...part }));
  const verb = scene.tracker.tasks.has(id) ? "changes" : "creates";
  scene.tracker.change(id, sketch);
  return `the tracker ${verb} ${id}: ${JSON.stringify(sketch, (_key, value: unknown) => value ?? null)}`;
};

export const pruneTask: Step = ({ scene: { tracker }, dice }) => {
  const id = dice.pick([...tracker.tasks.keys()]);
  if (!id) return undefined;
  tracker.prune(id);
  // Some trackers also drop what pointed at it.
  for (const { facts } of dice.oneIn(2) ? [...tracker.tasks.values()] : []) {
    const links = facts.links?.filter((link) => link.id !== id);
    if (facts.parentId === id) tracker.set(facts.id, { parentId: undefined });
    if (links?.length !== facts.links?.length) tracker.set(facts.id, { links });
  }
  return `the tracker prunes ${id}`;
};

/** Between two syncs, and now and then under the same title. */
export const reuseTask: Step = ({ scene: { tracker }, dice }) => {
  const { facts } = dice.pick([...tracker.tasks.values()]) ?? {};
  if (!facts) return undefined;
  const sketch = { ...dice.pick([done, open]), parentId: facts.parentId };
  tracker.prune(facts.id);
  tracker.change(facts.id, sketch);
  if (dice.oneIn(4)) tracker.set(facts.id, { title: facts.title });
  return `the tracker gives ${facts.id} to a new task, "${tracker.tasks.get(facts.id)!.facts.title}"`;
};

export const renameEveryTask: Step = ({ scene: { tracker }, dice }) => {
  const [from, to] = [tracker.prefix, dice.pick(tracker.prefixes)];
  if ([...tracker.tasks.keys()].some((id) => id.startsWith(to))) return undefined;
  tracker.prefix = to;
  tracker.rename((id) => id.replace(from, to));
  return `the tracker renames ${from} to ${to}`;
};

/** To a free number, or to that of another task, which then takes this one's. */
export const moveTask: Step = ({ scene: { tracker }, dice }) => {
  const [one, other] = [dice.pick(ids), dice.pick(ids)].map((id) => tracker.prefix + id);
  tracker.rename((id) => (id === one ? other! : id === other ? one! : id));
  return `the tracker swaps the ids ${one} and ${other}`;
};

/** Work goes on in the copy or in the original, and a copy that was there before goes. */
export const copyEveryTask: Step = ({ scene: { tracker }, dice }) => {
  const [from, to] = [tracker.prefix, dice.pick(tracker.prefixes)];
  if (from === to || !to.endsWith("/")) return undefined;
  const own = [...tracker.tasks.values()].filter(({ facts }) => facts.id.startsWith(from));
  tracker.replace([...own, ...own.map((task) => withNewIds(task, (id) => id.replace(from, to)))]);
  tracker.prefix = dice.pick([from, to]);
  return `the tracker copies ${from} to ${to}, and work goes on in ${tracker.prefix}`;
};

export const switchBranch: Step = ({ scene: { tracker } }) => {
  tracker.switchBranch();
  return "the tracker switches to its other branch";
};

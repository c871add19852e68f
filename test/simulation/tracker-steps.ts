import { done, open, type TaskSketch } from "../support/world";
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
  const id = dice.pick(ids);
  const parts = Array.from({ length: 1 + dice.below(4) }, () => dice.pick(changes)(dice));
  const sketch = parts.reduce((all, part) => ({ ...all, ...part }));
  const verb = scene.tracker.tasks.has(id) ? "changes" : "creates";
  scene.tracker.set(id, sketch);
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

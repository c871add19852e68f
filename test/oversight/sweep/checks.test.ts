import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { chanceOfAtLeast } from "../../../src/oversight/sweep/statistics";
import { checks, sweep } from "../../../src/oversight/sweep/sweep";
import type { TaskFacts } from "../../../src/tasks/task";
import { VaultModel } from "../../../src/vault/model";
import { at, finding, finished, notesOf, now, unfinished } from "../../support/planted-history";
import { waitsFor } from "../../support/world";

type Change = (place: number) => Partial<TaskFacts> | false;

/** Sixty subtasks in two teams over ten days, with a little rework and every trace left. */
function history(change: Change = () => false, more: TaskFacts[] = []) {
  const subtasks = Array.from({ length: 60 }, (_, place) =>
    finished(`t${place}`, place * 4, {
      parentId: "root",
      team: place % 2 ? "frontend" : "backend",
      type: place % 15 === 0 ? "bug" : "code",
      authors: [`dev${place % 3}`],
      inferred: { keys: [], basis: "0123456789ab" },
      ...(place % 13 === 0 && { bounces: 1, findings: [finding({ author: "qa" })] }),
      ...(place === 9 && waitsFor("t8")),
      ...change(place),
    }),
  );
  const waiting = [0, 1, 2, 3].map((place) => unfinished(`later${place}`, 0));
  const root = finished("root", 0, { completedAt: at(240), pullRequest: undefined });
  return [root, ...subtasks, ...waiting, ...more];
}

const clock = { now: () => now, sleep: async () => {} };
const swept = async (tasks: TaskFacts[]) =>
  (await sweep(new VaultModel(notesOf(tasks)), clock))[0]!;
const where = (places: number[], facts: Partial<TaskFacts>) =>
  history((place) => places.includes(place) && facts);
const three = (facts: Partial<TaskFacts>) => [1, 2, 3].map((n) => unfinished(`o${n}`, 0, facts));
const saying = (actual: string) => ({ findings: [finding({ actual })] });
const isFrontend = (place: number) => place % 2 === 1;

/** By check: a history with one fault, what is said of it, and the first task behind it. */
const planted: Record<string, [TaskFacts[], string, string]> = {
  "rework-rising": [
    history((place) => place >= 40 && { bounces: 1 }),
    "21 of 30 (70%) needed rework, up from 3 of 31 (10%)",
    "t59",
  ],
  "bugs-rising": [
    history((place) => place >= 40 && { type: "bug" }),
    "21 of 30 (70%) were bug fixes, up from 2 of 30 (7%)",
    "t59",
  ],
  "qa-failures": [
    history((place) => place % 3 === 1 && { findings: [finding()] }),
    "by dev1, 20 of 20 (100%) failed QA at least once, against 3 of 41 (7%)",
    "t58",
  ],
  "qa-escapes": [
    where([1, 2, 20, 21, 22, 40, 41], { findings: [finding({ origin: "pm" })] }),
    "7 of 61 (11%) got a blocker or major finding in a later review",
    "t41",
  ],
  "rework-loops": [where([5], { bounces: 3 }), "1 task was sent back 3 times or more", "t5"],
  "security-findings": [
    where([3, 28, 50], saying("A hard-coded secret is in the log")),
    "3 tasks had findings that read as matters of security: 3 on secrets",
    "t50",
  ],
  "convention-findings": [
    where([3, 28, 50], saying("200 is a magic number")),
    "matters of convention: 3 on magic values",
    "t50",
  ],
  "troubled-files": [
    where([3, 28, 50], { findings: [finding({ file: "pay.ts" })] }),
    "pay.ts in Shop drew findings in 3 tasks",
    "t50",
  ],
  "no-commit": [where([7], { commits: undefined }), "1 of 60 (2%) had no commit", "t7"],
  "no-pull-request": [where([7], { pullRequest: undefined }), "no pull request", "t7"],
  "no-qa-note": [where([7], { noteLabels: ["Developer"] }), "no QA note", "t7"],
  "no-criteria": [where([7], { hasCriteria: undefined }), "no acceptance criteria", "t7"],
  "no-change": [
    where([7], { inferred: { keys: [], basis: "0123456789ab", isBare: true } }).map((task) => ({
      ...task,
      commits: undefined,
      pullRequest: undefined,
    })),
    "1 of 60 (2%) have no commit",
    "t7",
  ],
  "slow-hand-offs": [
    history((place) => isFrontend(place) && { createdAt: at(place * 4 - 47) }),
    "30 tasks handed from backend to frontend waited 2 days to start, at the median, against 60 minutes",
    "t59",
  ],
  "hand-off-rework": [
    history((place) => isFrontend(place) && { bounces: 1 }),
    "from backend to frontend, 30 of 30 (100%) needed rework, against 3 of 30 (10%)",
    "t59",
  ],
  "stuck-queues": [
    history(undefined, three({ status: "awaiting_qa" })),
    '3 of the 3 tasks in the status "awaiting qa" stood still for 3 days or more: 10 days',
    "o1",
  ],
  "idle-blockers": [
    history(undefined, three(waitsFor("later0"))),
    "3 open tasks wait for later0, which has not changed for 10 days",
    "later0",
  ],
  "slow-teams": [
    history((place) => isFrontend(place) && { startedAt: at(place * 4 - 69) }),
    "30 tasks in team frontend took 3 days at the median, against 2 hours",
    "t59",
  ],
  "open-severe-findings": [
    where([7], { findings: [finding({ status: "open" })] }),
    "1 task was completed with a blocker or major finding still open",
    "t7",
  ],
  "open-subtasks": [
    history(undefined, [unfinished("left", 0, { parentId: "root" })]),
    "1 task was completed with subtasks that are still open",
    "root",
  ],
  "out-of-order": [where([7], waitsFor("later0")), "completed ahead of a dependency", "t7"],
  "self-review": [
    where([7], { findings: [finding({ author: "dev1" })] }),
    "reviewed by someone who also did the work",
    "t7",
  ],
};

describe("the checks of a sweep", () => {
  it("all run on a clean history, and see nothing", async () => {
    expect((await swept(history())).checks.filter(({ status }) => status !== "clear")).toEqual([]);
  });

  it.each(checks.map(({ id }) => id))("%s alone sees the case planted for it", async (id) => {
    const [tasks, text, first] = planted[id]!;
    const { observations } = await swept(tasks);
    expect(observations).toMatchObject([{ check: id, text: expect.stringContaining(text) }]);
    expect(observations[0]!.tasks[0]!.id).toBe(`shop/${first}`);
    expect(observations[0]!.sample).toBeGreaterThanOrEqual(observations[0]!.tasks.length);
  });

  it("say so when QA fails most tasks everywhere", async () => {
    const { observations } = await swept(history(() => ({ findings: [finding()] })));
    expect(observations.map(({ text }) => text)).toEqual([
      "Most tasks failed QA at least once: 60 of 61 (98%).",
    ]);
  });

  it("stay silent on too little data, however bad", async () => {
    const bad = { bounces: 5, commits: undefined, findings: [finding({ status: "open" })] };
    const result = await swept([0, 1, 2, 3].map((place) => finished(`t${place}`, place, bad)));
    expect(result.observations).toEqual([]);
    expect(result.checks).toContainEqual(
      expect.objectContaining({ id: "rework-loops", reason: "Needs 5 tasks, and has 4." }),
    );
  });

  it("name what a source does not record, and see no gap in it", async () => {
    const bare = history().map(({ id, title, status, state }) => ({ id, title, status, state }));
    const result = await swept(bare);
    expect(result.observations).toEqual([]);
    expect(new Set(result.checks.map(({ status }) => status))).toEqual(new Set(["unsupported"]));
  });

  it.each<[string, TaskFacts[]]>([
    ["a trace that few tasks ever leave", history((n) => n > 5 && { hasCriteria: undefined })],
    ["research with no commit", where([7], { type: "research", commits: undefined })],
    ["less rework than before", history((place) => place < 20 && { bounces: 1 })],
    ["everyday words", where([3, 28, 50], saying("The colour token has the author's name"))],
    [
      "a dependency closed in the same batch",
      where([7], { ...waitsFor("t8"), completedAt: at(34.5) }),
    ],
    ["a follow-up linked the wrong way round", where([7], waitsFor("t30"))],
    ["work that was put aside", history(undefined, three({ status: "deferred" }))],
    ["a fault of long ago", history(undefined, [finished("old", -2000, { bounces: 4 })])],
  ])("make no noise about %s", async (_name, tasks) => {
    expect((await swept(tasks)).observations).toEqual([]);
  });

  it("rarely see a pattern in rework that falls at random", async () => {
    const draws = fc.sample(fc.noBias(fc.array(fc.nat(99), { minLength: 60, maxLength: 60 })), {
      numRuns: 100,
      seed: 1,
    });
    const sweeps = draws.map((draw) => {
      const failed = (n: number) => ({ findings: [finding({ file: `f${draw[59 - n]! % 20}` })] });
      return swept(history((n) => draw[n]! < 20 && failed(n)));
    });
    const noisy = (await Promise.all(sweeps)).filter(({ observations }) => observations.length > 0);
    expect(noisy.length).toBeLessThan(5);
  });

  it("give the same result in any order of notes, and keep sources apart", async () => {
    const notes = [...notesOf(planted["slow-teams"]![0]), ...notesOf(history(), "clean")];
    const result = await sweep(new VaultModel(notes), clock);
    expect(result.map(({ observations }) => observations.length)).toEqual([0, 1]);
    expect(await sweep(new VaultModel(notes.reverse()), clock)).toEqual(result);
  });

  it("weigh chance exactly", () => {
    // Of the 70 ways to pick four of eight, 17 hold at least three of four marked ones.
    expect(chanceOfAtLeast({ part: 3, whole: 4 }, { part: 1, whole: 4 })).toBeCloseTo(17 / 70);
  });
});

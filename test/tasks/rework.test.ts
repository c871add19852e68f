import { describe, expect, it } from "vitest";
import { alertsOf } from "../../src/app/alerts";
import { figuresOf } from "../../src/history/trends/trends";
import { gatherEvidence } from "../../src/oversight/evidence/evidence";
import { sweep } from "../../src/oversight/sweep/sweep";
import { triageOf } from "../../src/oversight/triage";
import { isInRework, reworkRounds } from "../../src/tasks/rework";
import { hashOf } from "../../src/values/hash";
import { VaultModel } from "../../src/vault/model";
import { shippedAmong } from "../support/model";
import { at, finding, now } from "../support/planted-history";
import { open, World, type TaskSketch } from "../support/world";

const critical = finding({ severity: "critical", status: "open", round: undefined });
const cases: Record<string, [TaskSketch, rounds: number, inRework: boolean]> = {
  reopened: [{ ...open, reopened: true, findings: [critical] }, 1, true],
  requested: [{ ...open, status: "Changes requested" }, 1, true],
  counted: [{ ...open, status: "needs_revision", bounces: 3 }, 3, true],
  mended: [{ ...open, status: "awaiting_qa", findings: [finding()] }, 1, false],
  nit: [{ ...open, findings: [{ ...critical, severity: "nit" }] }, 0, false],
  shipped: [{ findings: [finding({ round: 2 })] }, 2, false],
  dropped: [{ state: "cancelled", status: "qa_failed" }, 0, false],
};

async function plantedWorld() {
  const world = new World();
  world.connection.selection.all = true;
  for (const [id, [sketch]] of Object.entries(cases)) world.tracker.set(id, sketch);
  await world.sync();
  return world;
}

/** The tasks of the alerts that a look at the tracker raises. */
async function alerted({ annals }: World) {
  const fresh: string[] = [];
  const stop = alertsOf(annals).changed.listen((alerts) =>
    fresh.push(...alerts.map(({ id }) => id)),
  );
  expect((await alertsOf(annals).check()).warnings).toEqual([]);
  stop();
  return fresh;
}

describe("rework", () => {
  it.each(Object.keys(cases))("of the task %s is the same to all who ask", async (id) => {
    const [, rounds, inRework] = cases[id]!;
    const world = await plantedWorld();
    const [model, note] = [await world.annals.model(), await world.annals.find(id)];
    const reasons = triageOf(model, now).find((item) => item.id === `shop/${id}`)?.reasons ?? [];
    const { rework } = await gatherEvidence(note, model, world.ports);
    expect({
      rounds: [reworkRounds(note.facts!), rework[0]?.bounces ?? 0],
      digest: /sent back/.test(world.visible(id)),
      inRework: [
        isInRework(note.facts!),
        reasons.some(({ kind }) => kind === "rework"),
        (await alerted(world)).includes(`shop/${id}`),
      ],
    }).toEqual({
      rounds: [rounds, rounds],
      digest: rounds > 0,
      inRework: [inRework, inRework, inRework],
    });
  });

  it("counts the same tasks in sweeps and trends, whether a root or a subtask was sent back", async () => {
    const world = new World();
    for (let n = 0; n < 40; n++) {
      const bounced = (isIt: boolean) => (n >= 25 && isIt ? 1 : undefined);
      world.tracker
        .set(`r${n}`, { completedAt: at(n), bounces: bounced(n % 2 === 0) })
        .set(`s${n}`, { completedAt: at(n), bounces: bounced(n % 2 === 1), parentId: `r${n}` });
    }
    await world.sync();
    const notes = await world.annals.notes();
    const [swept] = await sweep(new VaultModel(notes), { ...world.ports.clock, now: () => now });
    expect(figuresOf(shippedAmong(notes)).rework).toEqual({ part: 15, of: 40 });
    expect(swept!.observations.find(({ check }) => check === "rework-rising")?.tasks).toHaveLength(
      15,
    );
  });

  it("raises no alert for what a device of release 0.1.0 passed over, but for what is new", async () => {
    const world = await plantedWorld();
    const seen = { requested: [0, true], counted: [3, true], mended: [1, false] };
    const bounces = Object.fromEntries(Object.entries(seen).map(([id, was]) => [hashOf(id), was]));
    const stored = { hasBaseline: true, bounces, inboxSeen: [], alerts: [] };
    world.ports.memory.set("alerts:shop", JSON.stringify(stored));
    expect([await alerted(world), await alerted(world)]).toEqual([["shop/shipped"], []]);
    world.tracker.set("nit", { findings: [critical] });
    expect([await alerted(world), await alerted(world)]).toEqual([["shop/nit"], []]);
  });
});

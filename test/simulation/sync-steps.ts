import { SourceError, type Reading } from "../../src/sources/source";
import { describeCounts } from "../../src/sync/report";
import { expectSameFiles, expectWords } from "./oracle";
import { typeAnywhere } from "./person-steps";
import type { Step, Turn } from "./scene";

/** However long a device has been running, it must do what one that has just started does. */
async function syncBesideTwin({ device }: Turn, depth: "full" | "poll") {
  const sightings = () => [...device.files.values()].join().match(/.* seen finished on `.*/g);
  const [fresh, before] = [device.twin(), sightings()];
  const report = await device.sync(depth);
  // Only a running device sees a task finish. A fresh one must then keep what that wrote.
  const twin = sightings()?.some((line) => !before?.includes(line)) ? device.twin() : fresh;
  await twin.sync();
  expectSameFiles(`A ${depth} pass differs from a fresh sync`, device.files, twin.files);
  return describeCounts(report);
}

export const poll: Step = async (turn) => `polls: ${await syncBesideTwin(turn, "poll")}`;

export const sync: Step = async ({ device }) => `syncs: ${describeCounts(await device.sync())}`;

export const pull: Step = ({ scene, device }) => {
  scene.exchange(device);
  return "pulls and pushes";
};

export const pullWithCopies: Step = ({ scene, device }) => {
  scene.exchange(device, "copies");
  return "exchanges files, with conflict copies";
};

export const apiFault: Step = async (turn) => {
  const { device, dice } = turn;
  const lost = dice.some([...turn.scene.tracker.tasks.keys()]);
  const without = (reading: Reading) => ({
    ...reading,
    tasks: reading.tasks.filter(({ facts }) => !lost.includes(facts.id)),
  });
  const faults: Record<string, (reading: Reading) => Reading> = {
    "is down": () => {
      throw new SourceError("The tracker is down.");
    },
    "answers as it did last time": (reading) => device.lastReading ?? reading,
    [`says that its list is cut short, of ${lost.join()}`]: (reading) => ({
      ...without(reading),
      incomplete: "A page is missing.",
    }),
    [`garbles ${lost.join()}`]: (reading) => ({
      ...without(reading),
      unreadable: lost.map((id) => ({ id, message: "It is malformed." })),
    }),
    [`silently leaves out ${lost.join()}`]: without,
  };
  const name = dice.pick(Object.keys(faults));
  const answers = new Map<Reading | undefined, Reading>();
  // The twin gets the same answer as the device.
  device.answer = (reading) =>
    answers.get(undefined) ?? answers.set(undefined, faults[name]!(reading)).get(undefined)!;
  const outcome = await syncBesideTwin(turn, dice.pick(["poll", "full"])).catch(
    (error: unknown) => {
      if (error instanceof SourceError) return error.message;
      throw error;
    },
  );
  device.answer = undefined;
  return `syncs while the tracker ${name}: ${outcome}`;
};

/** Twins fail at each write of this sync in turn, and recover. The device then fails at one. */
export const diskFault: Step = async ({ scene, device, dice }) => {
  const fault = dice.pick(["crash", "full disk"] as const);
  const healthy = device.twin();
  await healthy.sync();
  const writes = healthy.world.vault.writes.length;
  if (writes === 0) return undefined;
  for (let passed = 0; passed < writes; passed++) {
    const twin = device.twin();
    await twin.failingAfter(passed, fault, () => twin.sync());
    expectWords(scene, twin);
    await twin.sync("poll");
    expectWords(scene, twin);
    expectSameFiles(`A ${fault} leaves a lasting trace`, twin.files, healthy.files);
  }
  const passed = dice.below(writes);
  await device.failingAfter(passed, fault, () => device.sync(dice.pick(["poll", "full"])));
  return `meets a ${fault} after ${passed} of ${writes} writes`;
};

/** A person types after the sync has read the vault, and before it writes. */
export const typeDuringSync: Step = async (turn) => {
  const { vault } = turn.device.world;
  const update = vault.update.bind(vault);
  let typed: ReturnType<Step>;
  vault.update = (path, change) => {
    typed ??= typeAnywhere(turn);
    return update(path, change);
  };
  await turn.device.sync("poll");
  vault.update = update;
  return `polls, and meanwhile ${(await typed) ?? "types nothing"}`;
};

export const restart: Step = ({ device, dice }) => {
  const fate = dice.pick(["whole", "lost", "garbled", "half lost"] as const);
  for (const path of device.index.keys()) {
    if (fate === "lost" || (fate === "half lost" && dice.oneIn(2))) device.index.delete(path);
    if (fate === "garbled" && dice.oneIn(2))
      device.index.set(path, dice.pick([null, "\0\0", { version: 1 }, []]));
  }
  device.world.restart();
  return `restarts with its index ${fate}`;
};

export const jumpClock: Step = ({ device, dice }) => {
  const days = dice.below(8000) - 4000;
  device.now += days * 86_400_000;
  return `sees its clock jump by ${days} days`;
};

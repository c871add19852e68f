import { isProblem } from "../../src/sync/report";
import { setShape } from "../support/shapes";
import type { Device } from "./device";
import {
  expectCurrent,
  expectNothingStranded,
  expectSameFiles,
  expectWords,
  Violation,
} from "./oracle";
import { expectSigned } from "./authorship";
import { followAdvice } from "./remedies";
import type { Scene } from "./scene";

/** Each device settles the same merged files by itself, so equal bytes are the sync's doing and not git's. */
export async function comeToRest(scene: Scene) {
  const [first, second] = scene.devices;
  scene.tracker.mergeBranches();
  setShape(second.world, first.world.settings.shape);
  for (const device of scene.devices) await settle(scene, device);
  expectSameFiles("The devices differ at rest", first.files, second.files);

  const twin = first.twin();
  const problem = (await twin.sync()).items.find(isProblem);
  if (problem) throw new Violation("A problem outlasts its remedy", JSON.stringify(problem));
  expectSameFiles("A sync at rest writes", twin.files, first.files);
  expectNothingStranded(scene, first);
  expectSigned(scene, first.files);
  await expectCurrent(scene, first);
}

async function settle(scene: Scene, device: Device) {
  expectWords(scene, device);
  // After a day's sleep, neither sees a task finish, which the other could not know.
  device.now += 86_400_000;
  await device.sync("poll");
  // A note can be both a copy and damaged, and each takes a round.
  for (let round = 0; round < 6; round++) {
    if ((await followAdvice(scene, device)).length === 0) return;
  }
}

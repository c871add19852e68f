import * as accidents from "./accidents";
import { expectSigned, keepsNarratives } from "./authorship";
import { Dice } from "./dice";
import type { Files } from "./git";
import { expectIdentity } from "./identity";
import { expectWords, Violation } from "./oracle";
import * as person from "./person-steps";
import { acceptBothSides, tend } from "./remedies";
import { comeToRest } from "./rest";
import { Scene, type Step } from "./scene";
import * as shapes from "./shape-steps";
import * as syncs from "./sync-steps";
import * as tracker from "./tracker-steps";

export const stepsPerHistory = 50;

const always: [Step, weight: number][] = [
  [tracker.changeTask, 10],
  [syncs.poll, 5],
  [syncs.sync, 3],
  [syncs.pull, 5],
];

/** Each history draws on about half of these, so that no kind of trouble always hides another. */
const sometimes: [Step, weight: number][] = [
  [tracker.pruneTask, 2],
  [person.typeAnywhere, 6],
  [person.typeNarrative, 2],
  [person.typeSection, 2],
  [person.typeProperty, 2],
  [person.narrate, 3],
  [person.waive, 3],
  [person.forget, 1],
  [person.moveNote, 2],
  [person.deleteNote, 1],
  [person.formatNote, 2],
  [tend, 2],
  [acceptBothSides, 1],
  [syncs.pullWithCopies, 1],
  [syncs.apiFault, 2],
  [syncs.diskFault, 1],
  [syncs.typeDuringSync, 1],
  [syncs.restart, 1],
  [syncs.jumpClock, 1],
];

/** A plain history has none of these, so that its seed plays the same whatever is added here. */
const beyondPlain: [Step, weight: number][] = [
  [tracker.reuseTask, 2],
  [tracker.renameEveryTask, 1],
  [tracker.moveTask, 2],
  [tracker.copyEveryTask, 1],
  [tracker.switchBranch, 2],
  [person.narrateWithLink, 3],
  [keepsNarratives(person.moveNote), 2],
  [keepsNarratives(person.formatNote), 1],
  [accidents.deleteSelection, 5],
  [accidents.emptyAndUndo, 1],
  [accidents.copyAsTemplate, 1],
  [shapes.relabelTask, 3],
  [shapes.changeShape, 2],
  [shapes.hearOfShape, 1],
  [shapes.reshapeNotes, 3],
];

/** A step has dice of its own, so that it does much the same when earlier ones are left out. */
interface Move {
  step: Step;
  device: number;
  seed: number;
}

export interface Failure {
  law: string;
  message: string;
  log: string[];
  /** The files of each device before the last step, and after it. */
  files: { before: Files[]; after: Files[] };
}

function movesOf(seed: number, plain: boolean): Move[] {
  const dice = new Dice(seed);
  const drawn = dice.some(plain ? sometimes : [...sometimes, ...beyondPlain]);
  const steps = [...always, ...drawn].flatMap(([step, weight]) => Array<Step>(weight).fill(step));
  const opening = [...Array<Step>(6).fill(tracker.changeTask), syncs.sync, syncs.pull, syncs.pull];
  return Array.from({ length: stepsPerHistory }, (_move, at) => ({
    step: opening[at] ?? dice.pick(steps),
    device: at < opening.length ? Number(at === opening.length - 1) : dice.below(2),
    seed: dice.below(2 ** 31),
  }));
}

/** Plays the history of one seed, and gives the first promise that it breaks. */
export async function play(
  seed: number,
  { plain = false, moves = movesOf(seed, plain) }: { plain?: boolean; moves?: Move[] } = {},
): Promise<Failure | undefined> {
  const scene = new Scene(new Dice(~seed), plain);
  const log: string[] = [];
  const snapshot = () => scene.devices.map(({ files }) => new Map(files));
  let before = snapshot();
  try {
    for (const move of moves) {
      const device = scene.devices[move.device]!;
      before = snapshot();
      log.push(`${device.name}: fails in ${move.step.name || "typing"}`);
      const said = await move.step({ scene, device, dice: new Dice(move.seed) });
      log.pop();
      if (said) log.push(said.startsWith("the tracker") ? said : `the ${device.name} ${said}`);
      expectWords(scene, device);
      const isPull = /^(?:pulls|exchanges)/.test(said ?? "");
      const change = {
        before: before[move.device]!,
        after: device.files,
        isPull,
        isFault: move.step === syncs.apiFault,
      };
      expectIdentity(scene, change);
      expectSigned(scene, device.files);
    }
    log.push("both come to rest");
    for (const device of [...scene.devices, scene.devices[0]]) scene.exchange(device);
    before = snapshot();
    await comeToRest(scene);
    return undefined;
  } catch (error) {
    const isViolation = error instanceof Violation;
    return {
      law: isViolation ? error.law : String(error),
      message: isViolation ? error.message : String((error as Error).stack),
      log,
      files: { before, after: snapshot() },
    };
  }
}

/** The same failure, without the steps that it does not need. */
export async function shortened(seed: number, failure: Failure) {
  let [moves, shortest] = [movesOf(seed, false), failure];
  for (const size of [8, 3, 1, 1]) {
    for (let at = moves.length - size; at >= 0; at -= size) {
      const fewer = moves.toSpliced(at, size);
      const found = await play(seed, { moves: fewer });
      if (found?.law === failure.law) [moves, shortest] = [fewer, found];
    }
  }
  return shortest;
}

export function describeFailure(seed: number, { message, log }: Failure) {
  return [
    message,
    ...log.map((line, at) => `${String(at + 1).padStart(3)}. ${line}`),
    `Replay it: SEED=${seed} STEPS=${stepsPerHistory} npm run simulate`,
  ].join("\n");
}

import { typist, type Device } from "./device";
import type { Files } from "./git";
import { notesIn } from "./notes";
import { Violation } from "./oracle";
import type { Scene, Step } from "./scene";
import { wordsIn } from "./words";

/** Law 10: only a person's act signs a narrative, confirms it or clears its staleness. */
export function expectSigned(scene: Scene, files: Files) {
  for (const [path, { root }] of scene.hasCutNarrative ? [] : notesIn(files)) {
    if (root?.state !== "written" && root?.state !== "stale") continue;
    const isAccepted = /Drafted/.test(root.text) && root.by !== typist;
    if (wordsIn(root.text).length === 0 && !isAccepted && !scene.isScrambled)
      throw new Violation(
        "A narrative is signed that nobody wrote",
        `"${path}" says\n${root.text}`,
      );
  }
}

/** By its note, the state and author of each narrative once a device has synced and repaired. */
export async function settledNarratives(device: Device) {
  const twin = device.twin();
  await twin.sync();
  for (const { path, damage } of await twin.annals.notes())
    if (damage) await twin.annals.repair(path);
  await twin.sync();
  const roots = (await twin.annals.notes()).flatMap(({ path, root }) =>
    root ? [{ id: path, root }] : [],
  );
  return new Map(
    roots.map(({ id, root }) => [id, `${root.state} by ${root.draft?.model ?? root.by}`]),
  );
}

export function expectSameNarratives(
  before: Map<string, string>,
  after: Map<string, string>,
  said?: string,
) {
  for (const [id, state] of before) {
    if (after.has(id) && after.get(id) !== state)
      throw new Violation(
        "A narrative changes with no act of a person's",
        `${id} was ${state}, and is ${after.get(id)}, after the person ${said}`,
      );
  }
}

/** The same step, which must leave every narrative's state and author as they would have been. */
export function keepsNarratives(step: Step): Step {
  return async (turn) => {
    const isSound = [...notesIn(turn.device.files).values()].every(isSettled);
    const before = await settledNarratives(turn.device);
    const paths = [...turn.device.files.keys()];
    const said = await step(turn);
    // A narrative goes with its note. The path that it leaves may become a new note's.
    const from = paths.find((path) => !turn.device.files.has(path));
    const to = [...turn.device.files.keys()].find((path) => !paths.includes(path));
    if (from && to && before.has(from)) before.set(to, before.get(from)!).delete(from);
    if (said && isSound) expectSameNarratives(before, await settledNarratives(turn.device), said);
    return said;
  };
}

/** A formatter or a deletion can do anything to a note that is in conflict or damaged already. */
export function isSettled({ text, damage }: { text: string; damage?: string }) {
  return !damage && !/^<{7}/m.test(text);
}

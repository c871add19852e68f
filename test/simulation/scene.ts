import { randomShape, setShape } from "../support/shapes";
import { Device } from "./device";
import type { Dice } from "./dice";
import { gitMerge, mergeWithCopies, type Files } from "./git";
import { Tracker } from "./tracker";
import { tellingsIn, wordsIn } from "./words";

/** One history's tracker, its two devices, and the remote that they share. */
export class Scene {
  readonly tracker = new Tracker();
  readonly devices: [Device, Device];
  /** Words that a person deleted. Nothing else excuses a missing word. */
  readonly retired = new Set<string>();
  /** Set once a person or a formatter has made our lines impossible to tell from theirs. */
  isScrambled = false;
  /**
   * Set once git may keep an old generated line and drop the facts that prove it ours: the line was
   * restyled or relinked, its conflict was merged again, or both devices wrote the same facts.
   * Such a line may go to "Rescued text".
   */
  hasUnprovenLines = false;
  /** Set once a person has cut into a narrative, or into what bounds it, so any scrap may be one. */
  hasCutNarrative = false;
  /** Set once a person has deleted part of a note, whose remains may then stand anywhere. */
  hasCuts = false;
  /** Set once a deletion inside a facts comment has left other facts that are well formed. */
  hasForgedFacts = false;
  /** Set once a note may be in another shape than the one in a device's settings. */
  hasMixedShapes = false;
  private remote: Files = new Map();
  private readonly remoteWords = new Set<string>();
  private readonly conflictStyle: string;
  private serial = 0;

  /** In a `plain` scene, ids stay as they are and every task has an exact creation time. */
  constructor(dice: Dice, plain = true) {
    this.tracker.forgetsDependencies = dice.oneIn(3);
    this.conflictStyle = dice.pick(["merge", "merge", "diff3", "zdiff3"]);
    this.devices = [new Device("laptop", this.tracker), new Device("phone", this.tracker)];
    const selection = { all: dice.oneIn(3) };
    for (const { world } of this.devices) world.connection.selection = selection;
    if (plain) return;
    this.tracker.style(dice.pick(["exact", "exact", "rough", "undated", "undated"]));
    // Where nothing proves two descriptions to be of one task, a conflict keeps both.
    this.hasUnprovenLines = this.tracker.dating !== "exact";
    for (const device of this.devices) device.isSigning = true;
    const shape = dice.oneIn(3) ? undefined : randomShape(dice);
    for (const { world } of this.devices) setShape(world, shape);
  }

  next() {
    return ++this.serial;
  }

  newWord() {
    return `mine${this.next()}z`;
  }

  retire(text: string) {
    for (const word of [...wordsIn(text), ...tellingsIn(text)]) this.retired.add(word);
  }

  /** Pulls and pushes. Conflict marks are committed as they are. */
  exchange(device: Device, tool: "git" | "copies" = "git") {
    const versions = { base: device.base, ours: device.files, theirs: this.remote };
    this.remote =
      tool === "git"
        ? gitMerge(versions, this.conflictStyle)
        : mergeWithCopies(versions, String(this.next()));
    for (const [path, text] of this.remote) {
      const isMerged = text !== device.files.get(path) && text !== versions.theirs.get(path);
      const hadMarks = Object.values(versions).some((files) =>
        /^<{7}/m.test(files.get(path) ?? ""),
      );
      const lacksOldFacts = /^\|{7}/m.test(text) && text.split("annals:facts").length === 2;
      if (isMerged && (hadMarks || lacksOldFacts)) this.hasUnprovenLines = true;
    }
    device.receive(this.remote);
    for (const word of device.words) this.remoteWords.add(word);
    device.words = new Set(this.remoteWords);
  }
}

export interface Turn {
  scene: Scene;
  device: Device;
  dice: Dice;
}

/** Does one thing, and says what for the log. It says nothing when there was nothing to do. */
export type Step = (turn: Turn) => string | undefined | Promise<string | undefined>;

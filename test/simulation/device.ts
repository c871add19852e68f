import type { Reading } from "../../src/sources/source";
import { MemoryVault } from "../support/memory-vault";
import { setShape } from "../support/shapes";
import { World, type FakeTracker } from "../support/world";
import type { Files } from "./git";

export const typist = "Typist";

/** A `World` that can crash, fill its disk, lose its index and get bad answers from its tracker. */
export class Device {
  readonly world: World;
  index = new Map<string, unknown>();
  now = Date.UTC(2026, 2, 1);
  /** The shared files as this device last had them. */
  base: Files = new Map();
  /** The words of people that have reached this device. */
  words = new Set<string>();
  /** Stands between the tracker and the next readings. */
  answer?: (reading: Reading) => Reading;
  /** The last reading that came through whole. */
  lastReading?: Reading;
  /** Whatever counts as typed here is signed, as in the plugin once someone has touched the note. */
  isSigning = false;
  private isDead = false;

  constructor(
    readonly name: string,
    tracker: FakeTracker,
    files: Files = new Map(),
  ) {
    this.world = new World(tracker, new MemoryVault(files), {
      clock: { now: () => this.now, sleep: async () => {} },
      typistOf: () => (this.isSigning ? typist : undefined),
      index: () => ({
        load: async () => new Map(this.index),
        save: async (changes) => {
          for (const [path, entry] of this.isDead ? [] : changes) {
            if (entry === undefined) this.index.delete(path);
            else this.index.set(path, structuredClone(entry));
          }
        },
      }),
    });
    this.world.connection.source = {
      forgetsDependencies: tracker.forgetsDependencies,
      get hasRoughTimes() {
        return tracker.hasRoughTimes;
      },
      check: () => tracker.check(),
      read: async (request) => {
        const reading = await tracker.read(request);
        return this.answer ? this.answer(reading) : (this.lastReading = reading);
      },
    };
  }

  get files() {
    return this.world.vault.files;
  }

  get annals() {
    return this.world.annals;
  }

  /** The person confirms the source, which a sync asks about when every noted task is pruned. */
  sync(depth: "full" | "poll" = "full") {
    return this.world.sync({ depth, sameSource: true });
  }

  /** A new device with these files, and nothing in memory or in its index. */
  twin() {
    const twin = new Device(this.name, this.world.tracker, this.files);
    twin.world.connection.selection = this.world.connection.selection;
    setShape(twin.world, this.world.settings.shape);
    return Object.assign(twin, {
      words: this.words,
      answer: this.answer,
      isSigning: this.isSigning,
    });
  }

  receive(files: Files) {
    this.files.clear();
    for (const path of [...files.keys()].sort()) this.files.set(path, files.get(path)!);
    this.base = files;
  }

  /** Lets `writes` writes through. A crash also loses the index's changes and all in memory. */
  async failingAfter(writes: number, fault: "crash" | "full disk", work: () => Promise<unknown>) {
    let left = writes;
    this.world.vault.beforeWrite = () => {
      if (left-- > 0) return;
      this.isDead = fault === "crash";
      throw new DiskFault();
    };
    try {
      await work();
    } catch (error) {
      if (!(error instanceof DiskFault)) throw error;
    }
    this.world.vault.beforeWrite = undefined;
    if (this.isDead) this.world.restart();
    this.isDead = false;
  }
}

class DiskFault extends Error {}

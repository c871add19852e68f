import { afterAll, describe, expect, it, vi } from "vitest";
import { removeRepository } from "./git";
import { describeFailure, play } from "./history";

const broken = vi.hoisted(() => ({ way: "" }));

vi.mock(import("../../src/notes/rescue"), async (original) => {
  const real = await original();
  return {
    ...real,
    withRescued: (text, origin, words) =>
      broken.way === "overwrites words typed in a section" && /^[A-Z]/.test(origin)
        ? text
        : real.withRescued(text, origin, words),
  };
});

vi.mock(import("../../src/notes/merge-properties"), async (original) => {
  const real = await original();
  return {
    ...real,
    mergeProperties: (...given) => ({
      ...real.mergeProperties(...given),
      ...(broken.way === "overwrites words typed in a property" && { displaced: [] }),
    }),
  };
});

vi.mock(import("../../src/notes/read"), async (original) => {
  const real = await original();
  return {
    ...real,
    readNote: (text) => {
      const note = real.readNote(text);
      const drops = broken.way === "drops the losing side of a conflict";
      return drops && note.kind === "intact" && note.otherSide ? { ...note, otherSide: [] } : note;
    },
  };
});

afterAll(removeRepository);

describe("the simulation", () => {
  it.each([
    "overwrites words typed in a section",
    "overwrites words typed in a property",
    "drops the losing side of a conflict",
  ])("catches a merge that %s, and its seed replays that", async (way) => {
    broken.way = way;
    let [seed, failure] = [1, await play(1)];
    while (!failure && seed < 100) failure = await play(++seed);

    expect(failure?.law).toBe("A word is lost");
    expect(describeFailure(seed, failure!)).toContain(`SEED=${seed} `);
    expect(await play(seed)).toEqual(failure);
    broken.way = "";
    expect(await play(seed)).toBeUndefined();
  });
});

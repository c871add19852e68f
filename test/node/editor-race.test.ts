import { closeSync, openSync, readdirSync, readFileSync, writeFileSync, writeSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, it, vi } from "vitest";
import { updateTextFile } from "../../src/node/text-file";
import { scratchFolder } from "../support/command";

const editor = vi.hoisted(() => ({ saves: [] as (() => void)[] }));

// An editor saves in the last instant: after the file was checked, and before it is replaced.
vi.mock("node:fs", async (original) => {
  const real = await original<typeof import("node:fs")>();
  const renameSync = (from: string, to: string) => {
    editor.saves.shift()?.();
    real.renameSync(from, to);
  };
  return { ...real, renameSync };
});

function noteWith(text: string) {
  const file = join(scratchFolder(), "One.md");
  writeFileSync(file, text);
  return file;
}

/** Empties the file now, and writes it a little later. */
function saveSlowly(file: string, text: string) {
  const handle = openSync(file, "w");
  setTimeout(() => (writeSync(handle, text), closeSync(handle)), 20);
}

describe.skipIf(process.platform === "win32")("an update that races with an editor", () => {
  it.each([
    ["at once", writeFileSync],
    ["in two steps", saveSlowly],
  ])("keeps what was saved %s between its check and its swap", async (_how, save) => {
    const file = noteWith("a");
    editor.saves = [() => save(file, "a theirs")];
    await updateTextFile(file, (text) => `${text} ours`);
    expect(readFileSync(file, "utf8")).toBe("a theirs ours");
    expect(readdirSync(dirname(file))).toEqual(["One.md"]);
  });

  it("puts their text back when the change no longer applies to it", async () => {
    const file = noteWith("a");
    editor.saves = [() => writeFileSync(file, "theirs")];
    const change = (text: string) => (text === "a" ? "ours" : expect.unreachable("Reworded."));
    await expect(updateTextFile(file, change)).rejects.toThrow("Reworded.");
    expect(readFileSync(file, "utf8")).toBe("theirs");
  });

  it("does not take a file that is being saved for an empty one", async () => {
    const file = noteWith("a");
    saveSlowly(file, "a theirs");
    const seen: string[] = [];
    await updateTextFile(file, (text) => (seen.push(text), text));
    expect(seen).toEqual(["a theirs"]);
  });
});

import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { annals, scratchFolder } from "../support/command";

describe("a newcomer's mistakes", () => {
  it("hears once that a mistyped vault is a new one, and where the notes are", async () => {
    const vault = join(scratchFolder(), "Nots");
    const sync = () => annals(["sync", "--vault", vault, "--source", "sample"]);
    const [first, second] = [await sync(), await sync()];
    expect(first.stderr).toContain(`There was no folder "${vault}"`);
    expect(first.stdout).toContain(join("Nots", "Task Annals"));
    expect(second.stdout + second.stderr).not.toContain("Nots");
  });

  it.each([
    [["sync", "--source", "~/code/shop"], '"--source beads:~/code/shop"'],
    [["sync", "--source", "http://127.0.0.1:8000"], '"--source roboco:http://127.0.0.1:8000"'],
    [["narrate", "shop-42", "It works."], "For example: annals narrate shop-42"],
  ])("is shown the right form of %j", async (args, form) => {
    const { stderr, code } = await annals(args);
    expect([stderr, code]).toEqual([expect.stringContaining(form), 2]);
  });
});

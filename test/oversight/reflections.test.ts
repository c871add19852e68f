import { describe, expect, it } from "vitest";
import { evidenceFor, reflect } from "../../src/app/desk";
import { sendReflection, sharingWarning } from "../../src/oversight/reflections";
import { sampleWorld } from "../support/sample-world";

async function desk() {
  const world = sampleWorld();
  await world.sync();
  const { id } = world.api.task("Check tickets at the gate");
  const evidence = await evidenceFor(world.annals, id);
  const save = (text: string, title?: string) =>
    reflect(world.annals, { text, title, origin: "outside", evidence });
  return { world, id, save };
}

describe("a reflection", () => {
  it("is a note in its own folder with the trail and the warning, and is not sent", async () => {
    const { world, save } = await desk();
    const { path } = await save("Power cuts again. Nobody tests them.");
    expect(path).toBe("Annals/_Reflections/1970-01-01 Reflection on Check tickets at the gate.md");
    const note = world.vault.files.get(path)!;
    expect(note).toMatch(
      /^---\nannals_reflection: true[^]*Evidence trail[^]*Sent back by Backend QA/,
    );
    expect(note).toContain(sharingWarning);
    expect([world.api.desk.journal, await world.writesOfFreshSync()]).toEqual([[], []]);
  });

  it("is not doubled by a retry, and never overwrites another", async () => {
    const { save } = await desk();
    const first = await save("One thought.", "Gates");
    expect(await save("One thought.", "Gates")).toEqual({ ...first, created: false });
    expect((await save("Another.", "gates")).path).toMatch(/gate 2.md$/);
  });

  it("stays in its folder and stays text, whatever it says", async () => {
    const { world, save } = await desk();
    const { path } = await save("<% run() %> ![](https://x.example/a.png)", "../../<% up %>");
    expect(path).toMatch(/^Annals\/_Reflections\/[^/]+$/);
    expect(world.vault.files.get(path)).not.toMatch(/<%|!\[\]/);
  });

  it("is sent once, as it reads now, without its trail", async () => {
    const { world, id, save } = await desk();
    const { path } = await save("It cost $5 a gate.");
    await world.vault.update(path, (text) => text.replace(" a gate.\n", " a day.\n"));
    const send = () => sendReflection(path, world.connection, world.ports);
    expect([await send(), await send()]).toEqual([true, false]);
    expect(world.api.desk.journal).toMatchObject([
      { content: "It cost $5 a day.", task_id: id, is_private: true },
    ]);
  });

  it("is the only kind of note that can be sent", async () => {
    const { world, id } = await desk();
    await expect(sendReflection(world.pathOf(id), world.connection, world.ports)).rejects.toThrow(
      "not a reflection",
    );
  });
});

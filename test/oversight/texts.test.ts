import fc from "fast-check";
import { expect, it } from "vitest";
import { editable } from "../../src/notes/read";
import { shownTexts } from "../../src/notes/render-texts";
import { textsOf } from "../../src/oversight/evidence/texts";
import { hostileText } from "../support/arbitraries";
import { World } from "../support/world";

it("gives a task's texts alike from its source and from its note", async () => {
  await fc.assert(
    fc.asyncProperty(hostileText, async (text) => {
      const texts = {
        description: text,
        criteria: text,
        notes: [{ label: "QA *one*", text }],
        comments: [{ author: "a_b", text }, { text: "%%\n### Not a label\n%%" }],
      };
      const world = new World();
      world.tracker.set("a", texts);
      await world.sync();
      expect(shownTexts(texts)).toEqual(textsOf(editable(world.note("a"))));
    }),
  );
});

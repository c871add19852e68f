import { expect, it } from "vitest";
import { openRepository } from "../../../src/node/repository";
import { excerptOf } from "../../../src/reviews/evidence/excerpt";
import { reviewedRepository } from "../../support/reviewed-repository";

it("marks the cited lines, follows a quote that has moved, and says why it shows nothing", async () => {
  const { root, write } = reviewedRepository();
  write("lib/login.ts", "other\n");
  const source = { repository: await openRepository(root) };
  const cited = async (place: object) => {
    const { lines, remark } = await excerptOf(source, { path: "src/login.ts", ...place });
    return [lines.filter((line) => line.cited).map(({ number }) => number), remark];
  };
  expect(await cited({ line: 2, endLine: 3 })).toEqual([[2, 3], undefined]);
  expect(await cited({ line: 1, quote: "session(id)" })).toEqual([
    [4],
    "The quoted text has moved to line 4.",
  ]);
  expect(await cited({ line: 90 })).toEqual([[], "It has only 5 lines."]);
  await expect(cited({ path: "login.ts" })).rejects.toThrow("fits several files: lib/login.ts and");
  await expect(cited({ path: "src/leak.txt" })).rejects.toThrow("outside the repository");
});

import { expect, it } from "vitest";
import { openRepository } from "../../../src/node/repository";
import { checkReview } from "../../../src/reviews/evidence/check-review";
import { readReview } from "../../../src/reviews/read/read-review";
import { reviewedRepository, reviewText } from "../../support/reviewed-repository";

it("warns of a false positive in the signal that has no evidence, or evidence that fails", async () => {
  const entries = [
    { id: "A1", evidence: "`src/login.ts:2`: `row.legacy_id`" },
    "A2: `src/login.ts:9`: `gone()`",
    "A3",
    null,
  ];
  const signal = JSON.stringify({ verdict: "PASS", false_positives: entries });
  const review = readReview(reviewText("PASS", [], `<!-- jkz:verdict-json\n${signal}\n-->`));
  const repository = await openRepository(reviewedRepository().root);
  const { problems } = await checkReview(review, { repository });
  const warnings = problems.filter(({ rule }) => rule === "false-positive");
  expect(warnings.map(({ message }) => message)).toEqual([
    expect.stringMatching(/A2 .* src\/login.ts:9 is no line/),
    expect.stringMatching(/A3 .* no quoted line/),
    expect.stringMatching(/has no id/),
  ]);
});

import { expect, it } from "vitest";
import { acrossRounds } from "../../src/reviews/series";

const round = (path: string, titles: string[], more = {}) => ({
  path,
  resolved: [],
  findings: titles.map((title) => ({
    finding: { id: "A1", severity: "HIGH", status: "open", title },
  })),
  ...more,
});
const standing = (...rounds: any[]) =>
  [...acrossRounds<any>(rounds)].flatMap(([path, listed]) =>
    listed.map(({ finding }) => `${path} ${finding.title} ${finding.status}`),
  );

it("lists a finding once, in the last round that reports it", () => {
  const ours = { series: "plan.md" };
  expect(
    standing(
      round("new.review-2.md", ["Keys never expire"], ours),
      round("plan.review-1.md", ["Keys never expire", "Sessions leak"], ours),
    ),
  ).toEqual(["plan.review-1.md Sessions leak addressed", "new.review-2.md Keys never expire open"]);
});

it("takes another writer's silence for nothing", () => {
  expect(
    standing(
      round("round-1.md", ["Keys never expire", "Sessions leak"]),
      round("round-2.md", [], { resolved: ["Sessions leak"] }),
    ),
  ).toEqual(["round-1.md Keys never expire open", "round-1.md Sessions leak addressed"]);
});

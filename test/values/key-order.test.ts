import { expect, it } from "vitest";
import { taskFactsSchema } from "../../src/tasks/task";
import { keyOrderOf } from "../../src/values/key-order";

it("orders and drops keys as parsing does, at every depth", () => {
  const facts = {
    findings: [{ waiver: { by: "Ada", note: "Fine" }, status: "waived", severity: "nit", id: "f" }],
    labels: ["b", "a"],
    state: "open",
    stray: 1,
    team: undefined,
    bounces: 0,
    status: "",
    title: "Lanes",
    id: "a",
  };
  expect(JSON.stringify(keyOrderOf(taskFactsSchema)(facts))).toBe(
    JSON.stringify(taskFactsSchema.parse(facts)),
  );
});

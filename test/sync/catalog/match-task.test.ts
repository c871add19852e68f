import { describe, expect, it } from "vitest";
import { matchTask } from "../../../src/vault/match-task";

const tasks = ["shop-27bq", "shop-27bq.1", "shop-4", "web-4"].map((id) => ({ source: "b", id }));
const meant = (reference: string) => matchTask(tasks, reference).map(({ id }) => id);

describe("a task's id as a person types it", () => {
  it("may be the part after its last dash", () => {
    expect(meant("27BQ")).toEqual(["shop-27bq"]);
    expect(meant("7bq")).toEqual([]);
  });

  it("is refused when that part ends several ids", () => {
    expect(() => meant("4")).toThrow('"4" fits b/shop-4 and b/web-4.');
  });
});

import { describe, expect, it } from "vitest";
import { contentOf } from "../../src/llm/replies";
import { readSarif } from "../../src/reviews/exchange/read-sarif";
import { readRecord } from "../../src/sources/beads/record";
import { readDocument } from "../../src/sources/json/document";
import { readTags } from "../../src/sources/taskmaster/tags";
import { parseJson } from "../../src/values/json";
import { jsonExcess } from "../../src/values/json-limits";
import { folderWith, openSource } from "../support/source-ports";

const list = (length: number, item = "0") => `[${`${item},`.repeat(length - 1)}${item}]`;
const object = (length: number) => `{${Array.from({ length }, (_, at) => `"${at}": [ ]`).join()}}`;
const nested = (levels: number) => "[".repeat(levels) + "]".repeat(levels);
const tooDeep = nested(50_001);

describe("the limits on JSON", () => {
  it.each([
    ["a list of more than 1,000,000 items", list, 1_000_000],
    ["an object with more than 50,000 names", object, 50_000],
    ["more than 50,000 levels of nesting", nested, 50_000],
  ])("refuse %s, and not one fewer", (excess, make, limit) => {
    expect([jsonExcess(make(limit)), jsonExcess(make(limit + 1))]).toEqual([undefined, excess]);
  });

  it("count the values of all lines together", () => {
    const lines = `${list(99_999)}\n`.repeat(100);
    expect(jsonExcess(lines)).toBeUndefined();
    expect(jsonExcess(`${lines}{}`)).toBe("more than 10,000,000 JSON values");
  });

  it("count nothing within a text", () => {
    expect(jsonExcess(JSON.stringify(["\\", tooDeep, `"${tooDeep}`]))).toBeUndefined();
  });

  it.each(['{"id":"cut\n', '{"id":"cut\\\r'])("see past the cut line %j", (line) => {
    expect(jsonExcess(line + tooDeep)).toMatch(/levels/);
  });

  it("hold for files, replies, SARIF and comments", async () => {
    const file = `${folderWith({ in: tooDeep })}/in`;
    const http = async () => ({ status: 200, headers: {}, text: tooDeep });
    for (const kind of ["json", "beads", "taskmaster"])
      await expect(openSource(kind, file).full()).rejects.toThrow(/^in has more .* Put less in it/);
    for (const kind of ["json", "roboco", "paperclip"]) {
      const { full } = openSource(kind, "http://127.0.0.1:1", undefined, http);
      await expect(full()).rejects.toThrow(/50,000 levels .* have the server send less/);
    }
    expect(() => readSarif(tooDeep)).toThrow(/50,000 levels .* Run the tool on fewer/);
    expect(parseJson(tooDeep)).toBeUndefined();
  });
});

describe("JSON within the limits", () => {
  const faulty = list(200_000, "{}");

  it("has its first fault named, in a list that is all faults", () => {
    const task = `{"id":"a","title":"A","state":"open","labels":${faulty},"dependencies":${faulty}}`;
    const json = JSON.parse(`{"version":1,"tasks":[${task}]}`);
    expect(readDocument(json, "in").unreadable[0]?.message).toContain('"labels.0"');
    expect(readTags(json, "in").unreadable[0]?.message).toContain('"dependencies.0"');
    expect(readRecord(task)).toMatchObject({ reason: expect.stringContaining('"labels.0"') });
    expect(() => readSarif(`{"version":"2.1.0","runs":${faulty}}`)).toThrow('"runs.0.tool"');
  });

  it("is refused for the links of all its tasks together", () => {
    const tasks = [1, 2].map((id) => ({ id, dependencies: Array(500_001).fill(3) }));
    expect(() => readTags({ tasks }, "in")).toThrow("more than 1,000,000 task links");
  });

  it("is quoted from a model's error, however deep the rest of it is", () => {
    const text = `{"error":{"message":"Busy","more":${nested(40_000)}}}`;
    expect(() => contentOf({ status: 503, headers: {}, text }, undefined)).toThrow("503 (Busy)");
  });
});

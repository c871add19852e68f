import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { figuresOf, formatShare, trendsOf } from "../../../src/history/trends/trends";
import { weekAt, weekFinder } from "../../../src/vault/weeks";
import { shippedAmong } from "../../support/model";
import { noted, type Sketch } from "../noted";

const hour = 3_600_000;
const at = (time: string) => new Date(time).toISOString();
const done = (...times: string[]) => times.map((time) => ({ id: time, completedAt: at(time) }));
const figures = (tasks: Sketch[]) => figuresOf(shippedAmong(noted(tasks)));
const throughput = (tasks: Sketch[], zone: string) =>
  trendsOf(shippedAmong(noted(tasks)), zone).stretches.map(({ key, roots }) => [key, roots]);

describe("weeks", () => {
  it("follow the ISO year across a year's end, in the zone given", () => {
    const tasks = done("2026-12-27T23:30Z", "2027-01-03T23:30Z", "2027-01-19T12:00Z", "2027-03-01");
    expect(throughput(tasks, "utc").slice(0, 5)).toEqual([
      ["2026-W52", 1],
      ["2026-W53", 1],
      ["2027-W01", 0],
      ["2027-W02", 0],
      ["2027-W03", 1],
    ]);
    expect(throughput(tasks, "Europe/Berlin").slice(0, 2)).toEqual([
      ["2026-W53", 1],
      ["2027-W01", 1],
    ]);
  });

  it("end at local midnight when the clocks change", () => {
    const week = weekAt(Date.parse("2026-03-25"), "Europe/Berlin");
    expect([week.firstDay, week.lastDay]).toEqual(["2026-03-23", "2026-03-29"]);
    expect((week.to - week.from) / hour).toBe(167);
    expect(throughput(done("2026-03-29T21:59Z", "2026-03-29T22:00Z"), "Europe/Berlin")).toEqual([
      ["2026-03-29", 1],
      ["2026-03-30", 1],
    ]);
  });

  it("leave no gap or overlap, however they are looked up", () => {
    const zones = fc.constantFrom("Asia/Tehran", "America/Santiago", "Pacific/Apia", "utc");
    const instants = fc.array(fc.integer({ min: 1.2e12, max: 1.8e12 }), { maxLength: 5 });
    fc.assert(
      fc.property(zones, instants, (zone, times) => {
        const weekOf = weekFinder(zone);
        for (const time of [...times, Date.parse("2021-03-23")]) {
          const week = weekOf(time);
          expect(week).toEqual(weekAt(time, zone));
          expect(weekOf(week.to).from).toBe(week.to);
        }
      }),
      { numRuns: 25 },
    );
  });

  it("give way to days for a short span, and to months for a long one", () => {
    expect(throughput(done("2026-03-02", "2026-03-06"), "utc").map(([, roots]) => roots)).toEqual([
      1, 0, 0, 0, 1,
    ]);
    const months = throughput(done("2025-01-31", "2025-09-01", "2026-03-06"), "utc");
    expect([months.length, months[0], months.at(-1)]).toEqual([15, ["2025-01", 1], ["2026-03", 1]]);
  });

  it("refuse a zone that does not exist", () => {
    expect(() => weekAt(0, "Mars/Base")).toThrow(/not a time zone/);
  });

  it("do not run on to a date that is centuries off", () => {
    expect(throughput(done("2026-03-02", "9999-01-05"), "utc")).toEqual([
      ["2026-03", 1],
      [expect.stringMatching(/^2026-04-01\.\./), 0],
      [expect.any(String), 1],
    ]);
  });
});

describe("figures", () => {
  it("give the median and 85th percentile of the roots whose dates make sense", () => {
    const took = (hours: number) => ({
      id: `t${hours}`,
      createdAt: at("2026-03-01"),
      completedAt: new Date(Date.parse("2026-03-01") + hours * hour).toISOString(),
    });
    expect(figures([...[10, 1, 100, 2, -5].map(took), { id: "undated" }]).cycleTime).toEqual({
      median: 6 * hour,
      p85: 59.5 * hour,
      of: 4,
    });
  });

  it("are not recorded, rather than zero, for a source without dates or findings", () => {
    const trends = trendsOf(shippedAmong(noted([{ id: "a" }])), "utc");
    expect(trends).toEqual({
      unit: "day",
      stretches: [],
      undated: 1,
      overall: { roots: 1, tasks: 1 },
    });
  });

  it("count rework and findings over whole trees, in the sources that record them", () => {
    const findings = ["blocker", "HIGH", "major", "odd"].map((severity) => ({
      id: severity,
      severity,
      status: "open",
    }));
    const notes = [
      ...noted([{ id: "a" }, { id: "a1", parentId: "a", bounces: 2, findings }, { id: "b" }]),
      ...noted([{ id: "a" }, { id: "c", state: "cancelled" }], "other"),
    ];
    expect(figuresOf(shippedAmong([...notes, { ...notes[0], path: "copy.md" }]))).toMatchObject({
      roots: 3,
      tasks: 4,
      rework: { part: 1, of: 2 },
      findings: { critical: 1, major: 2, minor: 0, nit: 0, other: 1 },
    });
  });

  it("count rework from rounds of findings where a tracker keeps no count, as sweeps do", () => {
    const findings = [{ id: "f", severity: "major", status: "verified", round: 2 }];
    const shipped = shippedAmong(noted([{ id: "a", findings }, { id: "b" }]));
    expect(shipped.map(({ rework }) => rework)).toEqual([2, 0]);
  });

  it("measure narrative coverage over the roots that have or need one", () => {
    const { coverage } = figures([
      { id: "written", root: { state: "written" } },
      { id: "stale", root: { state: "stale" } },
      { id: "draft", root: { state: "draft" } },
      { id: "lone" },
      { id: "waiting" },
      { id: "sub", parentId: "waiting" },
      { id: "excused", root: { notNeeded: true } },
      { id: "sub2", parentId: "excused" },
    ]);
    expect(formatShare(coverage)).toBe("50% (2 of 4)");
    expect(formatShare({ part: 1, of: 1000 })).toBe("1% (1 of 1000)");
  });
});

import { expect, it } from "vitest";
import { dayIn, formatSpan, toInstant } from "../../src/tasks/time";

it.each([
  ["2026-03-01T09:30:00Z", "2026-03-01T09:30:00.000Z"],
  ["2026-03-01T09:30:00.123999999+00:00", "2026-03-01T09:30:00.123Z"],
  ["2026-03-01T01:30:00.123999999-08:00", "2026-03-01T09:30:00.123Z"],
  ["2026-03-01 09:30", "2026-03-01T09:30:00.000Z"],
  ["2026-03-01", "2026-03-01T00:00:00.000Z"],
  ["2026-02-31T09:30:00Z", undefined],
  ["2026-00-01T29:30:00Z", undefined],
  ["0001-01-01T00:00:00Z", undefined],
  ["09:30", undefined],
  ["yesterday", undefined],
])("reads %s as %s", (text, instant) => expect(toInstant(text)).toBe(instant));

it("gives the day in a zone", () => {
  expect(["UTC", "Asia/Tokyo"].map((zone) => dayIn(zone, "2026-12-31T23:30:00.000Z"))).toEqual([
    "2026-12-31",
    "2027-01-01",
  ]);
});

it("says a span in one unit", () => {
  expect([20, 60, 3600, 7200, 3 * 86_400].map((seconds) => formatSpan(seconds * 1000))).toEqual([
    "under a minute",
    "1 minute",
    "60 minutes",
    "2 hours",
    "3 days",
  ]);
});

import { expect, it } from "vitest";
import { findingLinesIn, readFindingLine } from "../../../src/reviews/read/finding-lines";

const claim = { file: "lib/cart.py", line: 7, expected: "a sum", actual: "a list" };

it.each([
  [
    "- [F-00aa11bb] (nit, round 3, waived) lib/cart.py:7 — a sum → a list → add",
    { ...claim, severity: "nit", round: 3, status: "waived", fix: "add" },
  ],
  [
    "[F-00aa11bb] lib/cart.py:7 (major) — a sum → a list",
    { ...claim, id: "F-00aa11bb", severity: "major", fix: undefined },
  ],
  ["lib/cart.py:7 (minor) — a sum → a list", { ...claim, id: "", severity: "minor" }],
  ["[F-00aa11bb] lib/cart.py:7 — a sum → a list", { ...claim, severity: "unrated" }],
  ["[F-00aa11bb] — (blocker) — a — b → c", { file: undefined, expected: "a — b", actual: "c" }],
  ["[F-00aa11bb] — — a → b → c → d", { file: undefined, description: "a → b → c → d" }],
])("reads %j", (line, expected) => {
  expect(readFindingLine(line)).toMatchObject(expected);
});

it("leaves sentences and fenced lines alone", () => {
  const line = "[F-00aa11bb] a.ts — x → y";
  const text = `A change (minor) — nothing more\r\n\`\`\`\r\n${line}\r\n\`\`\`\r\n- ${line}\r\n`;
  expect(findingLinesIn(text).map(({ from, to }) => [from, to])).toEqual([
    [text.lastIndexOf(line), text.length - 2],
  ]);
});

it("reads coloured lines with old Mac line ends", () => {
  const line = "\x1b[32m- [F-00aa11bb] (nit, round 3, open) a.ts — x → y\x1b[0m\r";
  const read = findingLinesIn(line + line).map(({ finding }) => [finding.round, finding.actual]);
  expect(read).toEqual([
    [3, "y"],
    [3, "y"],
  ]);
});

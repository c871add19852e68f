import { expect, it } from "vitest";
import { placeName } from "../../../src/reviews/evidence/citation";
import { citationsIn } from "../../../src/reviews/read/citations";

const cited = (text: string) =>
  citationsIn(text, { from: 0, to: text.length }, false).map((one) =>
    [placeName(one), one.quote].filter(Boolean).join(" "),
  );

it.each([
  ["see a.ts:21, and spec.md:L3-13.", ["a.ts:21", "spec.md:3-13"]],
  ["[a](src/my%20a.al#L82-L84)", ["src/my a.al:82-84"]],
  ["`a.go` lines 7–9 and (`b.py` 11–12)", ["a.go:7-9", "b.py:11-12"]],
  ['**a.ts:4** reads "x = 1"', ["a.ts:4 x = 1"]],
  ["`a.ts:4:9`:\n```ts\nx = 1\n```", ["a.ts:4 x = 1"]],
  ["```4:5:src/a.ts\nx = 1\n```", ["src/a.ts:4-5 x = 1"]],
  ["`a.ts:1`, `b.ts:2`", ["a.ts:1", "b.ts:2"]],
  ["`a.dart` ~line 204, `b.ts:~9`, `c.ts` (at line 3)", ["a.dart:204", "b.ts:9", "c.ts:3"]],
  ["`a.ts` — lines 4-6, and line 7 of `b.ts`", ["a.ts:4-6", "b.ts:7"]],
  ["Dockerfile:3", ["Dockerfile:3"]],
  ["`.gitignore:2` and `src/my lib/util.ts:2`", [".gitignore:2", "src/my lib/util.ts:2"]],
  ["`src/préço.py:2` and `app/$slug.tsx:2`", ["src/préço.py:2", "app/$slug.tsx:2"]],
  ["`src/gate.js:open:2`", ["src/gate.js:2"]],
  ["at 10:30 on localhost:3000, 10.0.0.1:80, https://x.dev/a.js:3 and `row.id`", []],
])("reads the citations of %j", (text, expected) => {
  expect(cited(text)).toEqual(expected);
});

it("takes no division for a file", () => {
  const text = "`100 / row.length` in `src/my lib/a.ts`";
  const found = citationsIn(text, { from: 0, to: text.length }, true);
  expect(found.map(placeName)).toEqual(["src/my lib/a.ts"]);
});

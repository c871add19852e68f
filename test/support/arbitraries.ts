import fc from "fast-check";
import { done, FakeTracker, open, type TaskSketch } from "./world";

const hostilePieces = [
  ...["word", "Ünï", "漢字", "🙂", "x", "1", " ", " ", "\n", "\n", "\n\n", "\r\n", "\t", "    "],
  ...[
    "# ",
    "## Narrative",
    "#wip",
    "#123",
    "---",
    "===",
    "- ",
    "* ",
    "1. ",
    "- [ ] ",
    "> ",
    "|",
    "|-|-|",
  ],
  ...["`", "``", "```", "~~~", "```dataviewjs\n", "`$= dv.x`", "`= this.x`", "=", "$", "$$", "$&"],
  ...[
    "<%",
    "<%+ tp.x %>",
    "%>",
    "%%",
    "%",
    "<",
    ">",
    "<b>",
    "<img src=x>",
    "<!--",
    "-->",
    "&lt;",
    "\\",
  ],
  ...[
    "[[",
    "]]",
    "[",
    "]",
    "!",
    "![[Secret]]",
    "[[Note|x]]",
    "![i](https://e.example/i.png)",
    "(",
    ")",
  ],
  ...[
    "[a](b.md)",
    "[a](javascript:x)",
    "[a]: https://e.example",
    "[^1]",
    "^",
    "https://e.example/a",
    "www.e.example",
    "::",
    "**",
    "_",
  ],
  ...[
    "<!-- annals:end description -->",
    "<!-- annals:begin digest a b -->",
    "<!-- annals:facts {} -->",
  ],
  ...[
    "<<<<<<< HEAD",
    "=======",
    ">>>>>>> theirs",
    "annals_id: shop/t0",
    "\u0000",
    "\u001b[31m",
    "\u2028",
    '"',
    ":",
  ],
];

/** Text made of everything that means something to Markdown, Obsidian, its plugins, git or us. */
export const hostileText = fc
  .array(fc.constantFrom(...hostilePieces), { maxLength: 14 })
  .map((pieces) => pieces.join(""));

export const taskId = fc.constantFrom("t0", "t1", "t2", "t3", "t4", "t5");

export function taskSketch(text: fc.Arbitrary<string>): fc.Arbitrary<TaskSketch> {
  const finding = fc.record({
    id: fc.constantFrom("f1", "f2"),
    severity: fc.constantFrom("blocker", "minor"),
    status: fc.constantFrom("open", "verified"),
    round: fc.integer({ min: 1, max: 2 }),
    file: text,
    expected: text,
    actual: text,
    evidence: text,
  });
  const parts = fc.record(
    {
      title: text,
      description: text,
      criteria: text,
      summary: text,
      project: fc.oneof(fc.constantFrom("Web", "web", "Shop API"), text),
      authors: fc.array(text, { maxLength: 2 }),
      parentId: fc.option(taskId, { nil: undefined }),
      links: fc.array(
        fc.record({ kind: fc.constantFrom("waits-for" as const, "related" as const), id: taskId }),
        { maxLength: 2 },
      ),
      findings: fc.uniqueArray(finding, { selector: ({ id }) => id }),
      commits: fc.array(fc.record({ hash: fc.constant("1a2b3c4d5e"), subject: text }), {
        maxLength: 1,
      }),
      comments: fc.array(fc.record({ author: text, text }), { maxLength: 2 }),
    },
    { requiredKeys: [] },
  );
  return fc
    .tuple(parts, fc.constantFrom(done, done, done, open, {}))
    .map(([a, b]) => ({ ...a, ...b }));
}

/** Changes to a handful of tasks. Parents and links may be missing or circular. */
export function trackerChanges(text = hostileText) {
  return fc.array(fc.tuple(taskId, taskSketch(text)), { minLength: 1, maxLength: 8 });
}

export function applyChanges(tracker: FakeTracker, changes: [string, TaskSketch][]) {
  for (const [id, sketch] of changes) tracker.set(id, sketch);
  return tracker;
}

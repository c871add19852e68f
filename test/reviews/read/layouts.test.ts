import { expect, it } from "vitest";
import { checkReview } from "../../../src/reviews/evidence/check-review";
import { readReview } from "../../../src/reviews/read/read-review";
import { findingsOf } from "../../../src/reviews/review";
import { severityRank } from "../../../src/tasks/finding";

const read = (body: string) => readReview(`# Review\n\n${body}\n`);

it.each([
  [
    "a severity with a remark above its list",
    "## Findings\n### P0 — Fix before merge\n1. **Gate opens** for any key in `a.ts:1`.\n### P1 — Should fix soon\n1. **No retry** on timeout.\n2. **Leak** of handles.\n### P2 — Polish\n- Rename the variable.",
    [1, 2, 1, 0],
  ],
  [
    "a severity with a remark above headings",
    "## 🔴 CRITICAL: Fix Immediately\n### Gate opens\nText.\n### Key is logged\nText.\n## 🟠 HIGH: Fix This Week\n### No retry\nText.",
    [2, 1, 0, 0],
  ],
  [
    "numbered priorities",
    "## Issues\n### Priority 1 (Critical)\n1. Gate opens for any key\n### Priority 2: High\n1. No retry on timeout\n### Priority 3 - Medium\n1. Slow start of server",
    [1, 1, 1, 0],
  ],
  [
    "topics that hold findings",
    "## Critical Issues\n### 1. Security\n#### Gate opens\n**Issue**: any key\n**Recommendation**: check\n#### Key is logged\n**Issue**: printed\n**Recommendation**: mask\n## Moderate Issues\n### 1. Slow\n**Issue**: slow",
    [2, 0, 1, 0],
  ],
  [
    "a file above its findings",
    "## Major\n### `src/a.ts`\n- No retry\n- Handle leak",
    [0, 2, 0, 0],
  ],
  [
    "tags that open items",
    "## Findings\n1. High: no retry in `a.ts:3`\n2. Medium - slow start\n3. [P0] Gate opens\n4. Low. Typo in the readme",
    [1, 1, 1, 1],
  ],
  [
    "a tag behind the place",
    "## Findings\n- `a.ts:3` — **High** — no retry\n- `b.ts:9` [medium] slow start",
    [0, 1, 1, 0],
  ],
  [
    "a tag among other words in brackets",
    "## Findings\n### 1. No retry (Severity: High, Confidence: 9)\nText\n### 2. Slow start (performance, medium)\nText",
    [0, 1, 1, 0],
  ],
  [
    "fields that share a line",
    "## Findings\n### F1. No retry\n**File:** `a.ts:3` | **Severity:** High | **Effort:** S\n### F2. Slow start\n**Category:** perf · **Severity:** Medium",
    [0, 1, 1, 0],
  ],
  [
    "fields in a table",
    "## Findings\n### F1. No retry\n| Field | Value |\n|---|---|\n| **Severity** | High |\n| **File** | `a.ts:3` |\n\nText\n### F2. Slow start\n| | |\n|---|---|\n| Severity | Medium |\n| Status | Open |",
    [0, 1, 1, 0],
  ],
  [
    "a risk or an impact as the only rating",
    "## Findings\n### 1. No retry\n**Risk:** High\nText\n### 2. Slow start\n**Impact:** Medium - users wait",
    [0, 1, 1, 0],
  ],
  [
    "a score before the severity",
    "## Findings\n### 1. No retry\n**Severity:** 7.5 (High)\n### 2. Slow start\n**Severity Rating**: ⚠️ Medium",
    [0, 1, 1, 0],
  ],
  [
    "letters in ids",
    "## Findings\n### C1. Gate opens\nx\n### H1. No retry\nx\n### M1. Slow\nx\n### L1. Typo\nx",
    [1, 1, 1, 1],
  ],
  [
    "coloured dots",
    "## Findings\n- 🔴 Gate opens for any key\n- 🟠 No retry on timeouts\n- 🟡 Slow start of server\n- 🟢 Typo in readme",
    [1, 1, 1, 1],
  ],
  [
    "letters in cells",
    "## Findings\n| # | Sev | Finding |\n|-|-|-|\n| 1 | H | No retry |\n| 2 | M | Slow start |",
    [0, 1, 1, 0],
  ],
  [
    "ways to say none",
    "## Critical Issues\n_No critical issues were identified in this review of the authentication module and its tests._\n## High\n- No retry\n## Medium\n- None identified. The code handles all the edge cases that were checked in the tests.\n## Low\n- N/A",
    [0, 1, 0, 0],
  ],
  [
    "a heading that says none",
    "## Critical Issues\n### ✅ None found\n## High\n**No high-severity issues found.**\n## Warnings\n- No tests for the parser\n## Low\n- (none)",
    [0, 0, 1, 0],
  ],
  [
    'findings that open with "No"',
    "## Minor\n- No error handling for network issues\n- Nothing validates the port, so it may be negative",
    [0, 0, 2, 0],
  ],
  [
    "bold titles",
    "## Medium Issues\n**Slow start**\nThe server waits.\n\n**Big bundle** — it is 3 MB.\n\n**Fix:** split.",
    [0, 0, 2, 0],
  ],
  [
    "lettered titles",
    "## Major concerns\n**A. No retry**\n\nText\n\n**B. Leak**\n\nText",
    [0, 2, 0, 0],
  ],
  [
    "a heading that is one finding",
    "## Major Issue\nThe retry loop never ends when the server is down.",
    [0, 1, 0, 0],
  ],
  [
    "findings that are only fields",
    "## Findings\n**Issue:** No retry\n**Severity:** High\n\n**Issue:** Slow start\n**Severity:** Medium",
    [0, 1, 1, 0],
  ],
  [
    "bullets that are fields",
    "## High Severity\n- **File:** a.ts:3\n  - **Issue:** No retry\n- **File:** b.ts:3\n  - **Issue:** Leak",
    [0, 2, 0, 0],
  ],
  [
    "key findings before the full ones",
    "## Key Findings\n- **High:** The client gives up\n- **Medium:** Boot is slow\n## Detailed Findings\n### 1. No retry\n**Severity:** High\n### 2. Slow start\n**Severity:** Medium",
    [0, 1, 1, 0],
  ],
  [
    "a register of risks",
    "## High\n- No retry\n## Risk Assessment\n| Risk | Severity | Likelihood | Mitigation |\n|-|-|-|-|\n| Outage | High | Low | Monitor |\n| Churn | Medium | Low | Talk |",
    [0, 1, 0, 0],
  ],
  [
    "the risk of the whole",
    "## Executive Summary\n**Risk Level:** MEDIUM\n## High\n- No retry\n## Security Assessment\n**Risk Level:** Low\nFine.",
    [0, 1, 0, 0],
  ],
  [
    "checks that passed",
    "## OWASP\n| Category | Status | Severity | Notes |\n|-|-|-|-|\n| Injection | ✅ Pass | None | Parameters are bound |\n| Auth | ⚠️ Issue | Medium | No lockout |\n| XSS | ✅ Pass | N/A | Escaped |",
    [0, 0, 1, 0],
  ],
  [
    "other words for a rank",
    "## Significant Issues\n1. No retry\n## Optional Improvements\n1. Add a cache\n## Advisory\n- Rename x",
    [0, 1, 0, 2],
  ],
  ["two words for one section", "## Must Fix (Blocking)\n1. Gate opens in `a.ts:1`", [0, 1, 0, 0]],
  [
    "future work and tests",
    "## Minor\n- Slow start\n## Future Enhancements (Low Priority)\n- Dark mode\n## Test Plan\n| Test | Priority |\n|-|-|\n| Login works | High |",
    [0, 0, 1, 0],
  ],
  [
    'a legend under "Severity"',
    "## Severity\n- **Critical**: exploitable now\n- **High**: exploitable with effort\n- **Low**: hygiene\n## Findings\n### [HIGH] No retry\nx",
    [0, 1, 0, 0],
  ],
  [
    "dismissed findings",
    "## Verified Findings\n### 1. No retry\n**Severity:** High\n## Dismissed Findings\n### 2. SQL injection\n**Severity:** Critical\nFalse positive.",
    [0, 1, 0, 0],
  ],
  [
    "a title that holds a section's word",
    "## Warnings\n### Issue: Slow start\nx\n### Missing summary in output\nx",
    [0, 0, 2, 0],
  ],
  [
    "severity words in plain use",
    "## Critical Path Analysis\n- Step one precedes step two\n## Major Changes\n- Added login\n## High-Level Notes\n- fine\n## Important Notes\n- Run the migration\n## Minor\n- Slow start",
    [0, 0, 1, 0],
  ],
  [
    "bullets below a bullet that names their severity",
    "- **High**\n  - No retry\n  - A leak\n- **Low**\n  - A typo",
    [0, 2, 0, 1],
  ],
  [
    "suggestions that mend rated concerns",
    "### Concerns\n- **HIGH:** No retry\n### Suggestions\n- Add a backoff",
    [0, 1, 0, 0],
  ],
  ["suggested changes", "## Suggested improvements\n1. Rename the gate", [0, 0, 0, 1]],
  [
    "a severity that only a closing list gives",
    "## Design\n### The client never retries\n**Problem:** It gives up.\n## Summary\n- **High:** The client never retries",
    [0, 1, 0, 0],
  ],
  [
    "a task that names its finding",
    "## Issues\n### B1. No retry (high)\n## Task list\n### High\n#### Add a backoff (B1)",
    [0, 1, 0, 0],
  ],
  [
    "a finding that a later round lists again",
    "## Issues\n- NET-1: The start is slow (low)\n## Issues now\n- NET-1: The start is slow (low)",
    [0, 0, 0, 1],
  ],
  [
    "a fence within a fence",
    "## High\n### 1. No retry\n```markdown\n```sh\nrun\n```\n### Example\n```\n### 2. A leak",
    [0, 2, 0, 0],
  ],
  [
    "a check that passed",
    "## Gate 1: tenancy (CRITICAL) → PASS\nIt holds.\n## Gate 2\nNIT — the name is long.",
    [0, 0, 0, 1],
  ],
  [
    "short tags",
    "## Gaps\n1. **CRIT open gate** for any key\n2. **MED slow start** at night\n### INFO-A: Old syntax",
    [1, 0, 1, 1],
  ],
])("counts each rank in %s", (_name, body, counts) => {
  const ranks = findingsOf(read(body)).map(severityRank);
  expect([0, 1, 2, 3, 4].map((rank) => ranks.filter((one) => one === rank).length)).toEqual([
    ...counts,
    0,
  ]);
});

it.each([
  ["**Ready to merge?** Yes", "PASS"],
  ["**Ready to merge?** No", "FAIL"],
  ["| Field | Value |\n|-|-|\n| **Verdict** | ✅ APPROVED |", "PASS"],
  ["## Verdict\nThe plan is **approved** with one change.", "PASS"],
  ["## Verdict\nIt is tidy.\n\n**Approve.**", "PASS"],
  ["## Final verdict\n### ✅ APPROVED", "PASS"],
  ["## Verdict\n```\nAPPROVED\n```", "PASS"],
  ["## Decision\n- [ ] Approve\n- [x] Request changes", "FAIL"],
  ["## Conclusion\nThis should not be merged until the leak is fixed.", "FAIL"],
  ["## Conclusion\nI recommend approving it.", "PASS"],
  ["## Summary\n**Recommendation:**\n- Do not deploy", "FAIL"],
  ["Gate: ~~FAIL~~ → **PASS**", "PASS"],
  ["## Round 1\nVerdict: FAIL\n## Round 2\nVerdict: PASS", "PASS"],
  ["## Conclusion\nWith these fixes, it is ready to merge.", undefined],
  ["## Summary\nLint ran, and the tests: PASS", undefined],
  ["**Verdict:** CONCERNS\n## Tests\n**Status:** PASS", undefined],
  ["## Recommendation\n**Merge with changes**", "PASS"],
  ["## Recommendation\n**Do not release** this build.", "FAIL"],
  ["Verdict: FIX-FIRST", "FAIL"],
  ["**Plan status**: NEEDS_MAJOR_REVISION", "FAIL"],
  ["Ready for release: YES", "PASS"],
  ["**Round:** 1 | **Verdict:** PASS", "PASS"],
  ["## Spec verdict: PASS\nText\n## Code quality verdict: changes needed\nText", "FAIL"],
  ["## Spec verdict: FAIL\nText\n## Verdict\nPASS", "PASS"],
  ["## Initial verdict\nFAIL\n## Final verdict\nPASS", "PASS"],
  ["Status: ready for review", undefined],
  ["Status: ready to build and run", undefined],
])("takes the verdict of %j to be %s", (body, verdict) => {
  expect(read(body).verdict?.value).toBe(verdict);
});

it("reads the verdict in the status property", () => {
  expect(readReview("---\nstatus: clean\n---\n# Review\n").verdict?.value).toBe("PASS");
});

it.each(["\n", "\r\n"])("reads a review that opens with a rule, with %j", (end) => {
  const text = "---\n### Review\n\n## High\n\n- No retry\n\n---\nVerdict: PASS\n";
  expect(findingsOf(readReview(text.replaceAll("\n", end)))).toMatchObject([{ title: "No retry" }]);
});

it("reads a first finding that stands where the properties would", () => {
  const text =
    "---\nISSUE: The gate opens\nSEVERITY: critical\n---\n\n---\nISSUE: A typo\nSEVERITY: low\n---\n";
  expect(findingsOf(readReview(text)).map(({ severity }) => severity)).toEqual(["critical", "low"]);
});

it.each([
  ["### 1. No retry (high)\n**Fix applied:** A backoff.", "addressed"],
  ["### 1. No retry (high)\n**Fix applied:** Not yet.", "open"],
  ["### 1. No retry (high)\n**Resolution:** Fixed in the client.", "addressed"],
  ["## High\n- [x] No retry\n  - Fixed: a backoff", "addressed"],
  ["## High\n- [x] No retry", "open"],
  ["### 1. No retry — HIGH, fixed\nText", "addressed"],
  [
    "### 1. No retry (high)\n**Status:** Fixed, as here:\n```js\nif (not) retry();\n```",
    "addressed",
  ],
  [
    "| # | Severity | Issue | Disposition |\n|-|-|-|-|\n| 1 | High | No retry | fixed |",
    "addressed",
  ],
  ["### High — mend before we call it done\n#### H1. No retry\nText", "open"],
  ["### 1. No retry — **High** — ✅ done (c871419)\nText", "addressed"],
])("takes %j to be %s", (body, status) => {
  expect(findingsOf(read(body))).toMatchObject([{ status }]);
});

it.each([
  ["## Non-blocking\n- Rename the gate", 4, false],
  ["## Low\nThe name is long.", 4, false],
  ["## High-risk areas\n- The gate opens", 3, true],
  ["## High issues\n## 1. No retry", 3, true],
  ["## Issues\n### 1. A leak\nSeverity: high\n\nA typo\nSeverity: low", 8, true],
  [
    "## Issues\n### 1. A leak (high)\n## Actions\n- **Low:** Paint the shed\n- **Low:** Oil the hinge",
    6,
    false,
  ],
])("lists as unread what it cannot place in %j", (body, line, couldBlock) => {
  expect(read(body).unread[0]).toMatchObject({ line, couldBlock });
});

it.each([
  ["a scanner's tally in a fence", "## Scan\n```\n2 high severity vulnerabilities\n```", 5, true],
  ["a tally by severity", "## Scan\n```\n3 vulnerabilities (1 low, 2 moderate)\n```", 5, false],
  ["findings in running text", "## Tests\n**Critical gaps:** a full disk, a lost lock.", 4, true],
  ["an English critique's items", "## Critique\n- It opens the gate", 4, true],
  ["lesser ones in running text", "## Tests\n**Minor issues:** a typo, a long name.", 4, false],
  [
    "an action of a rank that no finding has",
    "## Issues\n### 1. A leak (medium)\n## Actions\n| Priority | Action |\n|-|-|\n| Low | Oil the hinge |",
    8,
    false,
  ],
  ["praise under a severity", "## Low\n- The index is correct\n- A typo", 4, false],
  ["a point that comes to nothing", "## Minor\n- An empty list returns early. No issue.", 4, false],
  ["a risk register", "## Risk assessment\n### High risks\n- The vendor may close", 5, true],
  ["a harm in place of a severity", "## Gate\n**It opens**\nSeverity: Anyone can get in", 4, true],
  [
    "a stray tag beside findings of another form",
    "## Low\n- A typo\n- A long name\n- Dead code\n## Contact\n**HIGH**: write to the team first.",
    8,
    true,
  ],
])("lists as unread %s", (_name, body, line, couldBlock) => {
  expect(read(body).unread).toMatchObject([{ line, couldBlock }]);
});

const again = "A re-review.\n## Required fix — escape the name\n";

it.each([
  ["## 4. Remarks (low)\n| # | What |\n|-|-|\n| 1 | Long name |\n| 2 | Stale link |", "low low"],
  ["## 4. No retry (high)\n| # | File |\n|-|-|\n| 1 | a.ts |\n| 2 | b.ts |", "high"],
  [
    "## Minor issues\n### 1. Shell habits\n- Quote paths\n- Trap exits\n### 2. Testing recommendations\n- Mock the clock\n- Seed the dice",
    "Minor Minor Minor Minor",
  ],
  ["## Minor issues\n### 1. Slow start\n- It reads all files\n- Cache them", "Minor"],
  ["## Gate\n**Minor note**: the flag may go away.", "Minor"],
  ["## Gate\n**Important note**: I read only the diff.", ""],
  ["## G-1: Gate opens\n- Suggested severity: HIGH", "HIGH"],
  ["## Blockers\n### B1. Rows vanish\n**Severity**: Data loss", "Blocker"],
  ["## Nits\n### N1. Rows vanish\n**Severity**: Catastrophic", "Catastrophic"],
  ["## 5. Other sources (High confidence)\nFilings.", ""],
  ["## 5. No retry (High for uploads)\nText.", "High"],
  ["### Critique 1: Is the cache needed?\nText.", ""],
  ["### Critique 1: la clé est dans le journal\nTexte.", "critical"],
  ["## Critical\n- None - this is not a blocker", ""],
  [`${again}PASS. It is escaped.`, ""],
  [`${again}PASS. It is escaped.\n\nThe title is still raw.`, "must-fix"],
  [`${again}FAIL. It is raw.`, "must-fix"],
  ["## Blockers (must fix before merge)\n- The gate opens", "blocker"],
  ["## Must-fix before sprint 3\n- No retry", "must-fix"],
  ["## Required before launch\n- No retry", "must-fix"],
  ["## Style / Minor\n- A typo", "minor"],
  ["## Edge cases & minor notes\n- A typo", "minor"],
  ["## Warnings & suggestions\n- Slow start", "warning"],
  ["## Issues & suggestions\n- Slow start", ""],
  ["## Info and links\n- The manual", ""],
  ["## Lower priority cleanup\n- Dead code", "low"],
  ["## Minor (no action required)\n- A typo", "minor"],
  ["## 🟡 Lesser issues\n- Slow start", "medium"],
  ["## Findings\n**🔴 Broken steps**\n\n1. The gate opens", "critical"],
  ["## Files (major groups)\n- The gate\n- The lock", ""],
  ["## Gate\nThere are two minor points to make:\n- A typo\n- A long name", "minor minor"],
  ["## Gate\n### Important — no retry\nText", "important"],
  ["## Gate\n### P1 -- No retry\nText\n### P2 -- Error text leaks\nText", "P1 P2"],

  ["## Findings\n### L-1: A typo\nText\n### NC-1: A long name\nText", "low info"],
  ["## Findings\n### No retry\n**Severity: High**\n\n- On start\n- On resume", "high"],
  ["## P2\n1. Slow start (non-blocking)", "P2"],
  ["## P1\n1. None related to the gate, which every check has passed.", ""],
  ["## Blocking issues\n### Security\n- [ ] No issues found.", ""],
  ["## High\n### Routing\n| ID | Issue |\n|-|-|\n| R1 | No retry |\n| R2 | A leak |", "high high"],
  ["## Findings\n| Issue | Impact |\n|-|-|\n| No retry | High. An order is lost. |", "high"],
  ["## Minor\n| Issue | Impact |\n|-|-|\n| Slow start | Low |", "minor"],
  ["## Severity ratings\n| Issue | Severity |\n|-|-|\n| No retry | High |", "high"],
  ["## Overall: 7/10\n### High issues\n- No retry\n## Low\n- A typo", "high low"],
  ["## 1. No retry\n**Issue:** It gives up.\n**Impact:** High", "high"],
  ["## High\n### 1. No retry [FALSE POSITIVE]\nText", ""],
  ["## Gate\n### HIGH — FALSE POSITIVE rate is 90%\nText", "high"],
  ["## Findings\n### 1. Keys are hashed\n**Severity:** Info (positive)", ""],
  ["## Informational\n### Queries\n**Status:** Secure", ""],
  [
    "## Low\n- A typo\n## Recommendations\n### No alarm\n**Severity:** Low\n**Where:** The gate",
    "low low",
  ],
  [
    "## Critical\n- The gate opens\n## Road to release\n### P0 fixes\n- Replace the latch\n### P2 fixes\n- Rename the hinge",
    "critical",
  ],
  ["## Critical\n- The gate opens\n## Should fix\n- Add a retry", "critical should-fix"],
  ["## Gate\n- Important: 0 open, as all were mended", ""],
  ["## Issues\n### 1. Lint warnings: an unused import (medium)\nText", "medium"],
  ["## Compliance\n### P2 — A dead class\nText", "P2"],
  ["## Important changes\n- Adds the gate", ""],
  ["## Summary\n- **Low issues:** 0\n- **Risk level:** LOW", ""],
])("reads %j as the severities %j", (body, severities) => {
  const found = findingsOf(read(body)).map(({ severity }) => severity);
  expect(found.join(" ").toLowerCase()).toBe(severities.toLowerCase());
});

it("does not pass a review that has neither a verdict nor a rated finding", async () => {
  expect(await checkReview(read("The gate opens for any key."), {})).toMatchObject({
    verdict: "UNDECIDED",
    reasons: ["It states no verdict, and no finding with a severity was read."],
  });
});

import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { answerQuestion } from "../../src/audits/answer";
import { progressOf } from "../../src/audits/audit";
import { checkAudit } from "../../src/audits/check";
import { importAudit } from "../../src/audits/import/import";
import { keyOf } from "../../src/audits/locate";
import { readAudit } from "../../src/audits/read/read";
import { repairAudit } from "../../src/audits/repair";
import { applyEdits } from "../../src/markdown/edits";
import { hasShared, sharedPath } from "../support/shared";

/** Three questions in a style. Only the first has the reply. */
const three = (write: (n: number, reply: string) => string, top = "", gap = "\n\n") =>
  `${top}${[1, 2, 3].map((n) => write(n, n === 1 ? "Yes, it stays." : "")).join(gap)}\n`;
const table = (columns: string) =>
  three((n, reply) => `| ${n} | Keep gate ${n}? | ${reply} |`, `| ${columns} |\n|-|-|-|\n`, "\n");

const styles = {
  keycaps: three(
    (n, r) => `## ${["9️⃣", "🔟", "1️⃣1️⃣"][n - 1]} Gate\n\nKeep it?\n\n**Answer:** ${r}`,
  ),
  Chinese: three((n, r) => `## 问题 ${n}：大门要保留吗？\n\n回答：${r}`),
  Russian: three((n, r) => `## Вопрос ${n}. Ворота\n\n**Ответ:** ${r}`),
  Spanish: three(
    (n, r) => `### P-00${n}: Portón\n- **Pregunta:** ¿Sí?\n- **Respuesta:** ${r || "_pendiente_"}`,
  ),
  resolution: three((n, r) => `## Q${n} — Keep it?\n\n**Resolution.** ${r || "TBD"}`),
  bracketed: three((n, r) => `## Question ${n}\nKeep it?\n\nA) Yes\nB) No\n\n[Answer]: ${r}`),
  prompted: three(
    (n, r) => `### ${n}. Gate\nKeep it?\n\n**Your answer**: ${r || "[To be filled in by Ann]"}`,
  ),
  dated: three(
    (n, r) => `${n}. **Keep gate ${n}?**${r && `\n   **A (2026-03-01):** ${r}`}`,
    "",
    "\n",
  ),
  inline: three((n, r) => `- Keep gate ${n}?${r && ` **Answer:** ${r}`}`, "", "\n"),
  callouts: three((n, r) => `> [!question] Keep gate ${n}?${r && `\n> **Answer:** ${r}`}`),
  "callouts with ids": three((n, r) => `> [!note]- Q${n}. Gate\n> Keep it?\n> **Answer:** ${r}`),
  quotations: three((n, r) => `> **Q${n}.** Keep it?${r && `\n\n**Answer:** ${r}`}`),
  "quoted headings": three((n, r) => `> ### Q${n}. Gate\n> - **Answer:** ${r}`),
  details: three(
    (n, r) => `<details>\n<summary>Q${n}. Keep it?</summary>\n\n**Answer:** ${r}\n</details>`,
  ),
  "details without ids": three(
    (n, r) => `<details><summary><b>Keep gate ${n}?</b></summary>\n\nAnswer: ${r}\n\n</details>`,
  ),
  "labels alone": three(
    (n, r) => `**Question:** Keep gate ${n}?\n**Answer:** ${r}`,
    "## Gates\n\n",
  ),
  "labelled bullets": three((n, r) => `- **Q:** Keep gate ${n}?\n- **A:** ${r}`, "## Gates\n\n"),
  "Q and A with numbers": three((n, r) => `**Q${n}:** Keep it?\n\n**A${n}:** ${r}`),
  "bold bullets that state": three(
    (n, r) => `- **Gate ${n}.** It rusts.${r && `\n  - Decision: ${r}`}`,
    "# Open questions\n\n",
    "\n",
  ),
  "bullets with ids": three(
    (n, r) => `- **OQ-${n}** Gate. Keep it?${r && `\n  - Answer: ${r}`}`,
    "",
    "\n",
  ),
  "headings that state": three(
    (n, r) => `## ${n}. Gate\nIt rusts.${r && `\n### Answers\n${r}`}`,
    "# Questions\n\n",
  ),
  "headings with no number": three(
    (n, r) => `## Gate ${"abc"[n - 1]}\nIt rusts. Keep it?${r && `\n\n**Decision:** ${r}`}`,
  ),
  "numbered themes": `## 1. Gates\n\n1. Keep it?\n   - Answer: Yes\n2. Paint it?\n\n## 2. Sheds\n\n3. Move it?\n`,
  "two styles": `## Ask Ann\n\n1. Keep it?\n2. Paint it?\n\n## Ask Bo\n\n**Move it?**\n\nAnswer: Yes\n`,
  "headings of the first level": three((n, r) => `# ${n}. Keep the gate?\n\nR: ${r}`),
  "bullets below a theme": `## Gates\n\n* Keep it?\n  - Answer: Yes\n* Paint it?\n\n## Sheds\n\n* Move it?\n`,
  "bold lines below a numbered theme": three(
    (n, r) => `**Keep gate ${n}?**${r && `\n\nAnswer: ${r}`}`,
    "## 1. Gates\n\nThey rust.\n\n",
  ),
  "check boxes that state": three(
    (n, r) => `## Part ${"abc"[n - 1]}\n- [ ] The gate's colour${r && `\n  - **✅ Answer:** ${r}`}`,
    "# Open questions\n\n",
  ),
  "a list beside a table": `## Open\n\n- Paint it?\n- Move it?\n\n## Done\n\n| Question | Decision |\n|-|-|\n| Keep it? | Yes |\n`,
  "plain lines": three((n, r) => `Keep gate ${n}?${r && `\nAnswer: ${r}`}`),
  "a table": table("# | Open question | Answer / notes"),
  "a table with ids under Q": table("Q | Topic | User's answer"),
  "answers that open in bold": three(
    (n, r) => `## Q${n}. Gate\n### Decision\n${r && `**Yes**: it stays.`}`,
  ),
  "a column that asks": table("ID | Open item | Answer"),
  "entries with a status": three(
    (n, r) =>
      `### Gate ${"abc"[n - 1]}\n**Options:**\n- Oak\n- Iron\n\n**Status:** Seen${r && `\n\n**Decision made 2026-03-01:** ${r}`}`,
  ),
  "settled headings beside numbered ones": `## RESOLVED: The gate\n**Decision:** Yes\n\n## 1. Paint it?\n\n## 2. Move it?\n`,
  "ids with no number": `## OQ-1: Keep it?\n### Answer: Yes\n\n## OQ-NEW-A: The paint\n\n## OQ-NEW-B: The shed\n`,
  "bullets after headings": `## Main\n\n### Q1. Keep it?\n**Answer:** Yes\n\n## Small questions\n\n- Paint it?\n- Move it?\n`,
  "headings beside a table": `## Open\n\n### 1. Paint it?\n\n### 2. Move it?\n\n## Answered\n\n| Question | Answer |\n|-|-|\n| Keep it? | Yes |\n`,
  "dotted numbers": three(
    (n, r) => `1.${n} Keep gate ${n}?${r && `\nAnswer: ${r}`}`,
    "## 1. Gates\n\n",
  ),
  "an answer behind a struck title": three(
    (n, r) => `${n}. ~~Keep gate ${n}?~~${r && ` **Resolved** — ${r}`}`,
    "",
    "\n",
  ),
  "first-level headings": three((n, r) => `# Q${n}: Gate\nKeep it?\n\n## Answer\n\n${r}`),
  "a German table": table("Nr. | Frage | Antwort"),
  "a table of decisions": table("# | Decision | Answer"),
  "a table of topics": table("ID | Topic | Decision"),
};

describe.each(Object.entries(styles))("questions written as %s", (_, text) => {
  it("are read, with nothing left over, also after an import", () => {
    for (const audit of [readAudit(text), importAudit(text, { name: "a.md" })]) {
      expect(progressOf(audit.questions)).toMatchObject({ total: 3, answered: 1 });
      expect(audit.unread).toEqual([]);
      expect(repairAudit(audit.text, { fix: true }).fixed).toEqual([]);
    }
  });

  it("each take a verdict", () => {
    let audit = readAudit(text);
    for (const at of [0, 1, 2])
      ({ audit } = answerQuestion(audit, keyOf(audit.questions[at]!), { verdict: "bug" }));
    expect(
      audit.questions.map(({ reason }) => reason.replaceAll("*", "").slice(0, 3)).sort(),
    ).toEqual(["", "", "Yes"]);
    expect(progressOf(audit.questions).decided).toBe(3);
  });
});

it.each([
  ["# Open questions\n\n## The gate\nIt rusts.\n\n## The shed\nIt leans.\n", 2],
  ["## 1) Gates\n- Keep it?\n- Paint it?\n\n## 2) Sheds\n- Move it?\n- Sell it?\n", 4],
  ["# Pending decisions\n\n## The gate\nIt rusts.\n\n## The shed\nIt leans.\n", 2],
  ["# Open questions\n## Now\n1. Keep it?\n2. Paint it?\n## Later\n3. The latch.\n", 3],
  ["# Questions\n## 1. Gate\n* **Solution:** Oil it.\n## 2. Shed\n* **Solution:** Prop it.\n", 2],
  [
    "## Keep it?\nSay.\n## Log\n| Decision | Resolved |\n|-|-|\n| The latch | 2026-03-01 |\n| The post | 2026-03-02 |\n",
    1,
  ],
  ["| Part | Exact question |\n|-|-|\n| Gate | Shall we keep it? |\n", 1],
  ["| ID | Question |\n|-|-|\n| 1 | Keep it? |\n| – | *No open questions.* |\n", 1],
  ["# Questions\n| ID | Question |\n|-|-|\n| 1 | Keep it? |\n## Then\n1. Edit.\n2. Send.\n", 1],
])("finds in %j %i questions", (text, total) => {
  let audit = readAudit(text);
  expect(audit.questions).toHaveLength(total);
  for (const at of audit.questions.keys())
    ({ audit } = answerQuestion(audit, keyOf(audit.questions[at]!), { verdict: "bug" }));
  expect(progressOf(audit.questions)).toMatchObject({ total, decided: total });
});

it.each([
  ["Answer", "TBD — ask Ann"],
  ["Answer", "Colour: ________"],
  ["Decision", "Oak or iron?"],
])("takes %s: %s for no answer, and keeps its words", (label, words) => {
  const audit = readAudit(`### Q1. The gate\n**${label}:** ${words}\n`);
  expect(audit.questions[0]!.answered).toBe(false);
  const change = answerQuestion(audit, keyOf(audit.questions[0]!), { verdict: "bug" });
  expect(change.question.verdict).toBe("bug");
  expect(change.audit.text).toContain(words);
});

describe("what is not read", () => {
  const first = "## Gates\n\n### Q1. Keep it?\n\n**Answer:** bug\n\n";
  const codes = (text: string) =>
    checkAudit(readAudit(text)).map(({ code, line }) => `${code} ${line}`);

  it.each([
    "## Sheds\n\n- Should the shed move?",
    "## Sheds\n\nShould the shed move?",
    "## More questions\n\n- The shed's place",
    "\n\n> [!question] The shed's place",
    "\n\n**Question:** Should the shed move?",
    "\n\n- Q2: The shed's place",
    "\n\n#### Should the shed move?",
  ])("is listed, until a person says what it is: %j", (rest) => {
    const text = `${first}${rest}\n`;
    expect(codes(text)).toEqual(["unread 9"]);
    const [asked, other] = checkAudit(readAudit(text))[0]!.choices!.map(({ edits }) =>
      readAudit(applyEdits(text, edits)),
    );
    expect(asked).toMatchObject({ unread: [], questions: [{ reason: "" }, { id: "Q2", line: 9 }] });
    expect(asked!.questions[1]!.title).toMatch(/^(?:Should the shed move\?|The shed's place)$/);
    expect(other).toMatchObject({ unread: [], questions: [{ id: "Q1" }], setAside: [{ line: 9 }] });
    expect(repairAudit(text, { fix: true }).audit.text).toBe(text);
  });

  it.each([
    ["## Keep it?\nSay.\n## The latch\nIt sticks.\n", [3]],
    [
      "**Keep it?** Say.\n\n**Show me the last five of its repairs, with what each has cost.** All.\n\n**Paint it?**\n",
      [3],
    ],
    [
      "# Questions\n## 1. Gate\n1. **Latch.** Pick.\n2. **Post.** Pick.\n## 2. Shed\nPick.\n",
      [3, 4],
    ],
    ["## 1. Keep it?\n**Decision:** Yes\n\n**Size:** 2\n\n**Decision:** Oak\n", [6]],
    ["## D3 — Keep it?\nSay.\n## Done\n- **D1 — The latch** was oiled.\n", [4]],
    ["Keep the gate?\n\nShould we paint it? It rusts.\n", [3]],
    ["## Q1. Keep it?\n## Summary, in short\n| # | Question |\n|-|-|\n| 1 | Gate |\n", []],
    ["1. Keep it?\n\n## Past\n| Old question | Outcome |\n|-|-|\n| The latch | Oiled |\n", [6]],
  ])("is listed where %j may hide a question", (text, lines) => {
    expect(readAudit(text).unread.map(({ line }) => line)).toEqual(lines);
  });

  it("is set aside where there is a reason", () => {
    const text = `- [Q1. Keep it?](#q1)\n\n${first}#### Q1a. And the latch?\n\n## Summary\n\n- Why now?\n`;
    expect(readAudit(text)).toMatchObject({ unread: [] });
    expect(readAudit(text).setAside.map(({ why }) => why)).toEqual([
      "It refers to a question that was read.",
      "It is a part of Q1.",
      'It stands under "Summary".',
    ]);
  });

  it("draws a warning where a row says that it is settled", () => {
    const text = "| Question |\n|-|\n| ~~Keep it?~~ **RESOLVED → yes** |\n";
    expect(codes(text)).toEqual(["unlabelled-answer 3"]);
  });

  it("shows against the file's own total", () => {
    expect(codes(`Total questions: 2\n\n${first}`)).toEqual(["total 1"]);
    expect(codes(`Total questions: 1\n\n${first}`)).toEqual([]);
  });

  it.each([
    "The neighbours use it, so it stays.",
    "- [ ] No\n- [x] Yes",
    "**Chosen way:** Keep it.",
    "**Status:** Resolved",
    "**Answer:**\n\n**Both**: one of each.",
    "**Context:** It rusts.\n\n→ Keep it.",
  ])("draws a warning where it may be an answer: %j", (reply) => {
    expect(codes(`### 1. Keep the gate?\n${reply}\n`).join()).toMatch(/^unlabelled-answer \d$/);
  });
});

it.each([
  ["Verified — this is a real bug", null],
  ["`verified` — this is a real bug", null],
  ["Verified: it happens on each start", null],
  ["Later, the job retries, so it is fine", null],
  ["Verified", "intended behavior"],
  ["Verified — by design", "intended behavior"],
  ["Verified — bug", "bug"],
  ["Later.", "deferred"],
  ["Later — after the launch", "deferred"],
  ["Intended for admins only, but it leaks", null],
])("reads the answer %j as %s", (answer, verdict) => {
  expect(readAudit(`### Q1. Why?\nAnswer: ${answer}`).questions[0]).toMatchObject({
    answered: true,
    verdict,
  });
});

it.each([" %% ask Ann %%", "\n%% ask Ann %%", "\n%%\nask Ann\n%%"])(
  "takes a verdict beside the comment %j, and keeps that",
  (comment) => {
    const audit = readAudit(`### Q1. Why?\n**Answer:**${comment}\n\n### Q2. How?\n`);
    expect(audit.questions[0]!.answered).toBe(false);
    const change = answerQuestion(audit, keyOf(audit.questions[0]!), { verdict: "bug" });
    expect(change.question).toMatchObject({ verdict: "bug", reason: "" });
    expect(change.audit.text).toContain(comment.trim());
  },
);

it("keeps a verdict that stands below a section headed Answer", () => {
  const text = "# Q1: Gate\nKeep it?\n\n## Answer\n\nYes.\n\n**Answer:** bug — Oil it.\n";
  expect(readAudit(text).questions).toMatchObject([{ verdict: "bug", reason: "Oil it." }]);
});

const themed = (label: string) =>
  `## 1. Gate\n### 1.1 Keep it?\n**${label}**: Yes\n### 1.2 Paint it?\n**${label}**: No\n## 2. Fence\nPick a height.\n\n**${label}**: Low\n`;

it("reads a numbered theme that is itself a question", () => {
  expect(readAudit(themed("Your choice")).questions).toMatchObject(
    ["1.1", "1.2", "2"].map((id) => ({ id, answered: true })),
  );
});

it("lists a numbered theme with no question below it as unread", () => {
  expect(readAudit(themed("Ann says")).unread).toMatchObject([{ line: 6 }]);
});

it.each([
  ["**Port** — pick one", "**Host** — name one", ["Port", "Host", "Port", "Host"]],
  ["**Option A** — keep", "**Option B** — drop", ["Gate", "Fence"]],
])("tells check boxes such as %j from a question's options", (one, two, titles) => {
  const boxes = `- [ ] ${one}\n- [ ] ${two}\n`;
  const { questions } = readAudit(`# Open questions\n## 1. Gate\n${boxes}## 2. Fence\n${boxes}`);
  expect(questions.map(({ title }) => /\w+/.exec(title)?.[0])).toEqual(titles);
});

it("lists check boxes beside questions of another layout as unread", () => {
  const text = "# Open questions\n## Q1. Keep it?\n## Later\n- [ ] **Port** — pick one\n";
  expect(readAudit(text).unread).toMatchObject([{ line: 4 }]);
});

it.skipIf(!hasShared).each([
  ["05-keycap-numbers/questions.md", 13, 13, 0],
  ["08-answers-unseen/resolution.md", 5, 5, 0],
  ["08-answers-unseen/spanish.md", 5, 3, 0],
  ["08-answers-unseen/prose.md", 5, 0, 5],
  ["18-chinese-numbering/questions.md", 5, 0, 5],
])("reads the case %s", (file, total, answered, unlabelled) => {
  const text = readFileSync(sharedPath("cases", file), "utf8");
  const audit = readAudit(text);
  expect(progressOf(audit.questions)).toMatchObject({ total, answered });
  expect(checkAudit(audit).filter(({ code }) => code !== "no-verdict")).toHaveLength(unlabelled);
  const adopted = importAudit(text, { name: "a.md", adoptAnswers: true });
  expect(progressOf(adopted.questions).answered).toBe(answered + unlabelled);
});

const withVerdict = (text: string) => {
  const audit = readAudit(text);
  return answerQuestion(audit, keyOf(audit.questions[0]!), { verdict: "bug" }).audit.text;
};

it("keeps the unticked options of an answer when a verdict is given", () => {
  const options = "- [ ] Oak\n- [ ] Iron\n";
  const text = `### Q1. Which gate?\n**Answer:**\n${options}`;
  expect(readAudit(text).questions).toMatchObject([{ answered: false }]);
  expect(withVerdict(text)).toBe(`### Q1. Which gate?\n**Answer:** bug\n${options}`);
});

it("writes an answer below a label that has no colon", () => {
  expect(withVerdict("## 1) Gate\n**Question**\nKeep it?\n\n**Answer**\n")).toContain(
    "**Answer**\nbug",
  );
});

it("lists a separate section of answers as unread", () => {
  const { unread } = readAudit(
    "# Questions\n1. Keep it?\n2. Paint it?\n# Answers\n1. Yes\n2. No\n",
  );
  expect(unread).toMatchObject([{ line: 4, canAsk: false }]);
});

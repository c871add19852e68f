import { expect, it } from "vitest";
import { readAudit } from "../../src/audits/read/read";
import { addQuestions, newCatalogue } from "../../src/audits/review/catalogue";

const at = (path: string) => ({
  theme: "Input",
  title: "Input is not checked",
  citations: [{ path, line: 2 }],
  why: "It crashes.",
  question: "Is that known?",
});

it("keeps questions that share a title, and drops only a true repeat", () => {
  const proposed = [at("src/a.ts"), at("src/b.ts"), at("src/a.ts")];
  const { questions } = readAudit(addQuestions(newCatalogue("shop", "m"), proposed, []));
  expect(questions.map(({ fields }) => fields[0]!.text)).toEqual(["`src/a.ts:2`", "`src/b.ts:2`"]);
});

import { answerQuestion, type Answer } from "../../src/audits/answer";
import { keyOf, requireById } from "../../src/audits/locate";
import { readAudit } from "../../src/audits/read/read";

export const sample = `---
feature_slug: 001-shop
question_count: 3
answered_count: 1 # kept up by hand
audit_mode: review
---
## Orders

### Q1. Stock can go negative
- **Where:** \`src/stock.ts:2\`
- **Question:** Should a sale wait for the count?
- **Answer:**

### Q2. Refunds skip the ledger
- **Impact:** Totals drift.
- **Answer:** Yes, good idea

## Mail

### Q3. Receipts are sent twice
- **Question:** Is the second one wanted?
`;

export function answered(text: string, id: string, answer: Answer) {
  const audit = readAudit(text);
  return answerQuestion(audit, keyOf(requireById(audit, id)), answer).audit.text;
}

export const wordsIn = (text: string) => text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];

/** The words that stand less often in the output than in the input. */
export function lostWords(input: string, output: string) {
  const left = new Map<string, number>();
  for (const word of wordsIn(output)) left.set(word, (left.get(word) ?? 0) + 1);
  return wordsIn(input).filter((word) => left.set(word, (left.get(word) ?? 0) - 1).get(word)! < 0);
}

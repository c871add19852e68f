import { planAudit } from "../../../src/audits/plan/plan";
import { readAudit } from "../../../src/audits/read/read";

/** An answered audit, and the plan that is made from it: Q1 is WP01 and Q3 is WP02. */
export function auditAndPlan(folder: string, first = "Tickets cannot be checked offline") {
  const audit = `---
feature_slug: 001-${folder.toLowerCase()}
audit_mode: review
question_count: 3
answered_count: 3
---

## Gates

### Q1. ${first}

- **Answer:** bug. Gates must decide alone.

### Q2. Is one tone enough?

- **Answer:** deferred. Until the gates are replaced.

### Q3. ${folder} logs grow for ever

- **Answer:** approved improvement
`;
  const options = { source: "questions.md", name: folder, today: "2026-03-01" };
  const plan = planAudit(readAudit(audit), options);
  if (plan.kind !== "planned") throw new Error(JSON.stringify(plan.problems));
  return { [`${folder}/questions.md`]: audit, [`${folder}/plan.md`]: plan.text };
}
